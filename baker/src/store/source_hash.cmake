# Defines source_hash(): a hash of all that is compiled into the baker and can change baked bytes. It holds no folder's
# name and nothing of the compiler, so that builds from the same sources share their caches.

set(hashed_paths)
set(hashed_names)

# hash_files(FOLDER PATTERN...): the files at any depth, under their names within FOLDER.
macro(hash_files folder)
  set(patterns ${ARGN})
  list(TRANSFORM patterns PREPEND ${folder}/)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
  list(FILTER names EXCLUDE REGEX "(^|/)\\.") # editors' locks and backups
  list(APPEND hashed_names ${names})
  list(TRANSFORM names PREPEND ${folder}/)
  list(APPEND hashed_paths ${names})
endmacro()

foreach(part baker runtime schemas)
  hash_files(${PROJECT_SOURCE_DIR}/${part} *.cpp *.hpp *.in *.py *.fbs *.cmake CMakeLists.txt)
endforeach()

# Libraries with code in their headers. The other headers stand for a library's version where it is linked statically.
foreach(header
    flatbuffers/flatbuffers.h fmt/format.h glm/glm.hpp rapidjson/document.h stb/stb_dxt.h tiny_gltf.h
    astcenc.h draco/core/draco_version.h jconfig.h meshoptimizer.h png.h utf8proc.h webp/decode.h zlib.h)
  string(MAKE_C_IDENTIFIER KILN_FOLDER_OF_${header} found)
  find_path(${found} ${header})
  mark_as_advanced(${found})
  if(NOT ${found})
    continue()
  elseif(header MATCHES "^(flatbuffers|fmt|glm|rapidjson)/")
    hash_files(${${found}}/${CMAKE_MATCH_1} *.h *.hpp *.inl)
  else()
    list(APPEND hashed_names ${header})
    list(APPEND hashed_paths ${${found}}/${header})
  endif()
endforeach()

# Such as -ffast-math, wherever it was given. Those that are known to change no result are left out.
string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
separate_arguments(hashed_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}}")
get_directory_property(inherited_flags COMPILE_OPTIONS)
list(APPEND hashed_flags ${inherited_flags})
list(FILTER hashed_flags EXCLUDE REGEX
     "^-(O[0-3sgz]?$|g|W[^lp]|Wpedantic|DNDEBUG$|D_GLIBCXX_ASSERTIONS$|f(no-)?(sanitize|omit-frame)|f[a-z]+-prefix-map)")

set(inputs ${CMAKE_CURRENT_BINARY_DIR}/source_hash_inputs.cmake)
set(output ${CMAKE_CURRENT_BINARY_DIR}/source_hash.cpp)
file(CONFIGURE OUTPUT ${inputs} @ONLY CONTENT [[
set(names [=[@hashed_names@]=])
set(paths [=[@hashed_paths@]=])
set(flags [=[@hashed_flags@]=])
]])
add_custom_command(
  OUTPUT ${output}
  COMMAND ${CMAKE_COMMAND} -DINPUTS=${inputs} -DOUTPUT=${output} -P ${CMAKE_CURRENT_SOURCE_DIR}/write_source_hash.cmake
  DEPENDS ${inputs} ${hashed_paths}
  COMMENT "Hashing Kiln's sources"
  VERBATIM)

# A target of its own, since only one in this folder can use the command above.
add_library(kiln_source_hash OBJECT ${output})
kiln_compile_alone(kiln_source_hash ${output})
target_sources(kiln_baker PRIVATE $<TARGET_OBJECTS:kiln_source_hash>)
