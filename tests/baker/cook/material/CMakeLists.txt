target_sources(kiln-baker-tests PRIVATE material_test.cpp)
