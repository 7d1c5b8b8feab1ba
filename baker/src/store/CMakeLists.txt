pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Only its headers: see curl_library.hpp.
pkg_check_modules(curl REQUIRED libcurl>=7.68)
target_include_directories(kiln_baker SYSTEM PRIVATE ${curl_INCLUDE_DIRS})

target_sources(kiln_baker PRIVATE
  cache.cpp
  cache_folder.cpp
  code_identity.cpp
  curl_library.cpp
  entry.cpp
  http_client.cpp
  loaded_objects.cpp
  local_tier.cpp
  server_address.cpp
  server_link.cpp
  shared_tier.cpp
  store.cpp
  upload_queue.cpp
  usage_log.cpp
  whole_file.cpp)
target_link_libraries(kiln_baker PRIVATE PkgConfig::zstd Threads::Threads ${CMAKE_DL_LIBS})

# Without a build-id, program_identity() must hash the whole program.
target_link_options(kiln_baker INTERFACE LINKER:--build-id)

include(source_hash.cmake)
