target_sources(kiln_baker PRIVATE cook_mesh.cpp scale_mesh.cpp)
