target_sources(kiln_baker PRIVATE compressor.cpp destination.cpp dictionary.cpp pack.cpp pack_file.cpp packing_list.cpp)
