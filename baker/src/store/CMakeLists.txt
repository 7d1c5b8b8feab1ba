pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

target_sources(kiln_baker PRIVATE
  cache.cpp
  cache_folder.cpp
  code_identity.cpp
  entry.cpp
  loaded_objects.cpp
  local_tier.cpp
  store.cpp
  usage_log.cpp
  whole_file.cpp)
target_link_libraries(kiln_baker PRIVATE PkgConfig::zstd ${CMAKE_DL_LIBS})

# Without a build-id, program_identity() must hash the whole program.
target_link_options(kiln_baker INTERFACE LINKER:--build-id)

include(source_hash.cmake)
