target_sources(kiln-baker-tests PRIVATE mesh_test.cpp)
