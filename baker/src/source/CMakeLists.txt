target_sources(kiln_baker PRIVATE diagnostic.cpp)
