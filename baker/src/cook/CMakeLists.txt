target_sources(kiln_baker PRIVATE cooked_model.cpp node_ids.cpp unique_names.cpp)
add_subdirectory(material)
add_subdirectory(mesh)
