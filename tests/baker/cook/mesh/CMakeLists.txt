target_sources(kiln-baker-tests PRIVATE
  deformation_test.cpp
  layout_test.cpp
  lods_test.cpp
  quantize_test.cpp
  shading_test.cpp
  shapes_test.cpp
  test_mesh.cpp)
