target_sources(kiln_baker PRIVATE
  cook_mesh.cpp
  geometry.cpp
  joined_surface.cpp
  joint_weights.cpp
  lods.cpp
  mesh_bounds.cpp
  normals.cpp
  pack_primitive.cpp
  quantize.cpp
  read_geometry.cpp
  surface_distance.cpp
  tangents.cpp
  triangle_tree.cpp
  vertex_order.cpp)
