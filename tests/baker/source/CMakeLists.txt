target_sources(kiln-baker-tests PRIVATE diagnostics_test.cpp)
