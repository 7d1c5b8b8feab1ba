target_sources(kiln_baker PRIVATE cook_material.cpp)
