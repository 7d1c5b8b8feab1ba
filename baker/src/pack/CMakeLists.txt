pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

target_sources(kiln_baker PRIVATE compressor.cpp destination.cpp dictionary.cpp pack.cpp pack_file.cpp packing_list.cpp)
target_link_libraries(kiln_baker PRIVATE PkgConfig::zstd)
