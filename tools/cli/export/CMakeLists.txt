target_sources(kiln_cli PRIVATE
  export_geometry.cpp
  export_glb.cpp
  glb_file.cpp
  material_exporter.cpp
  mesh_exporter.cpp
  split_matrix.cpp)
