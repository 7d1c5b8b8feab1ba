target_sources(kiln-baker-tests PRIVATE model_faults_test.cpp)
