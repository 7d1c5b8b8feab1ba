# Finds the libraries that Kiln links. Kiln's own build and find_package(kiln) both use it. Each macro lists what it
# does not find in kiln_missing. Their own CMake packages are not used: those would take names, such as fmt::fmt, that a
# game may want for its own copies.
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

# KILN_LINKS_XXHASH says whether xxHash is a library, or its header alone.
macro(_kiln_find_runtime_libraries)
  find_package(Threads QUIET)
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
  _kiln_import(astcenc astcenc.h astcenc)
  _kiln_import(draco draco/core/draco_version.h draco)
  _kiln_import(flatbuffers_parser flatbuffers/idl.h libflatbuffers.a flatbuffers)
  _kiln_import(fmt fmt/core.h fmt)
  _kiln_import(jpeg jpeglib.h jpeg)
  _kiln_import(meshoptimizer meshoptimizer.h meshoptimizer)
  _kiln_import(png png.h png)
  _kiln_import(tbb tbb/task_arena.h tbb)
  _kiln_import(utf8proc utf8proc.h utf8proc)
  _kiln_import(webp webp/decode.h webp)
  _kiln_import(zlib zlib.h z)
endmacro()
