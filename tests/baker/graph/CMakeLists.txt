target_sources(kiln-baker-tests PRIVATE soundness_test.cpp)
