# All that the runtime, the baker and the kiln command are built from, so that one message names all that is missing.
include(CheckLibraryExists)
include(${CMAKE_CURRENT_LIST_DIR}/kiln_dependencies.cmake)
set(kiln_missing)

# xxHash's library is worth linking only if it picks the widest vectors that the CPU has.
find_library(KILN_XXHASH_LIBRARY xxhash)
if(KILN_XXHASH_LIBRARY)
  check_library_exists("${KILN_XXHASH_LIBRARY}" XXH3_64bits_dispatch "" KILN_LINKS_XXHASH)
endif()
if(NOT KILN_LINKS_XXHASH)
  _kiln_import(xxhash xxhash.h)
endif()

_kiln_find_runtime_libraries()
_kiln_import(flatbuffers flatbuffers/flatbuffers.h)
_kiln_import(highway hwy/highway.h)
find_program(KILN_FLATC flatc DOC "FlatBuffers' compiler, for this machine, and of the same version as its headers")
if(NOT KILN_FLATC)
  list(APPEND kiln_missing flatc)
endif()

if(KILN_BUILD_BAKER)
  _kiln_find_baker_libraries()
  # Headers alone. Debian's build of tinygltf decodes images and has the slower JSON parser; stb must be compiled without
  # fused multiply-add; and for libcurl see curl_library.hpp.
  _kiln_import(cli11 CLI/CLI.hpp)
  _kiln_import(curl curl/curl.h)
  _kiln_import(rapidjson rapidjson/document.h)
  _kiln_import(stb stb/stb_dxt.h)
  _kiln_import(tinygltf tiny_gltf.h)
endif()

if(kiln_missing)
  list(JOIN kiln_missing ", " kiln_missing)
  set(remedy "tools/install-packages build")
  if(CMAKE_CROSSCOMPILING)
    set(remedy tools/cross-libraries)
  endif()
  message(FATAL_ERROR "Kiln needs these, which were not found: ${kiln_missing}. "
                      "On Debian 12, ${PROJECT_SOURCE_DIR}/${remedy} provides them.")
endif()
if(NOT KILN_LINKS_XXHASH)
  target_compile_definitions(kiln_needs::xxhash INTERFACE XXH_INLINE_ALL)
endif()
if(KILN_BUILD_BAKER AND NOT KILN_ASTCENC_LIBRARY MATCHES "\\.a$")
  target_compile_definitions(kiln_needs::astcenc INTERFACE ASTCENC_DYNAMIC_LIBRARY)  # its functions are then C's
endif()
