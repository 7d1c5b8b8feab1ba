target_sources(kiln_baker PRIVATE
  cook_clip.cpp cook_nodes.cpp cook_skeleton.cpp cooked_asset.cpp cooked_model.cpp mesh_names.cpp node_ids.cpp unique_names.cpp)
add_subdirectory(material)
add_subdirectory(mesh)
