target_sources(kiln_baker PRIVATE cook_material.cpp cook_mesh.cpp cooked_model.cpp node_ids.cpp scale_mesh.cpp unique_names.cpp)
