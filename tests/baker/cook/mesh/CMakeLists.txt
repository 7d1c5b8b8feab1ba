target_sources(kiln-baker-tests PRIVATE
  layout_test.cpp
  shapes_test.cpp
  test_mesh.cpp)
