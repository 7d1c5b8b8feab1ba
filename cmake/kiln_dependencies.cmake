# Finds the libraries that Kiln links. Kiln's own build and find_package(kiln) both use it. Each macro lists what it
# does not find in kiln_missing.
include_guard(GLOBAL)

# _kiln_import(NAME HEADER [LIBRARY_NAME...]): adds the target kiln_needs::NAME. The variables KILN_NAME_INCLUDE and
# KILN_NAME_LIBRARY say where it is.
function(_kiln_import name header)
  string(TOUPPER ${name} upper)
  find_path(KILN_${upper}_INCLUDE ${header})
  set(library "")
  if(ARGN)
    find_library(KILN_${upper}_LIBRARY NAMES ${ARGN})
    set(library "${KILN_${upper}_LIBRARY}")
  endif()
  mark_as_advanced(KILN_${upper}_INCLUDE KILN_${upper}_LIBRARY)
  if(NOT KILN_${upper}_INCLUDE OR (ARGN AND NOT library))
    set(kiln_missing ${kiln_missing} ${name} PARENT_SCOPE)
  elseif(NOT TARGET kiln_needs::${name})
    add_library(kiln_needs::${name} INTERFACE IMPORTED)
    set_target_properties(kiln_needs::${name} PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${KILN_${upper}_INCLUDE}" INTERFACE_LINK_LIBRARIES "${library}")
  endif()
endfunction()

macro(_kiln_find_packages)
  foreach(kiln_package ${ARGN})
    find_package(${kiln_package} QUIET)
    if(NOT ${kiln_package}_FOUND)
      list(APPEND kiln_missing ${kiln_package})
    endif()
  endforeach()
endmacro()

# KILN_LINKS_XXHASH says whether xxHash is a library, or its header alone.
macro(_kiln_find_runtime_libraries)
  _kiln_find_packages(Threads)
  _kiln_import(zstd zstd.h zstd zstd_static)
  if(KILN_LINKS_XXHASH)
    _kiln_import(xxhash xxhash.h xxhash)
  endif()

  # GLM's types are in the public headers, so a project that has its own must share it.
  if(NOT TARGET glm::glm)
    _kiln_import(glm glm/glm.hpp)
  elseif(NOT TARGET kiln_needs::glm)
    add_library(kiln_needs::glm INTERFACE IMPORTED)
    set_target_properties(kiln_needs::glm PROPERTIES INTERFACE_LINK_LIBRARIES glm::glm)
  endif()
endmacro()

macro(_kiln_find_baker_libraries)
  _kiln_find_packages(astcenc draco FlatBuffers fmt JPEG meshoptimizer PNG TBB ZLIB)
  _kiln_import(utf8proc utf8proc.h utf8proc)
  _kiln_import(webp webp/decode.h webp)
endmacro()
