target_sources(kiln_baker PRIVATE
  cook_mesh.cpp
  geometry.cpp
  joint_weights.cpp
  mesh_bounds.cpp
  normals.cpp
  pack_primitive.cpp
  quantize.cpp
  read_geometry.cpp
  tangents.cpp
  vertex_order.cpp)
