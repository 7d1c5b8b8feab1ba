target_sources(kiln_baker PRIVATE authored_diff.cpp diff.cpp)
