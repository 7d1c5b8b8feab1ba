target_sources(kiln_cli PRIVATE
  camera_json.cpp
  clip_casting.cpp
  export_animation.cpp
  export_geometry.cpp
  export_glb.cpp
  float_accessors.cpp
  glb_file.cpp
  light_exporter.cpp
  material_exporter.cpp
  mesh_exporter.cpp
  node_drawing.cpp
  node_tree.cpp
  pose_world.cpp
  rig_nodes.cpp
  skin_exporter.cpp
  split_matrix.cpp
  track_keys.cpp)

target_sources(kiln_cli PRIVATE bc_blocks.cpp texture_exporter.cpp texture_png.cpp)
target_link_libraries(kiln_cli PRIVATE kiln_needs::astcenc kiln_needs::png)
