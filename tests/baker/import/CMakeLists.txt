target_link_libraries(kiln-baker-tests PRIVATE draco::draco meshoptimizer::meshoptimizer)
target_sources(kiln-baker-tests PRIVATE draco_test.cpp meshopt_test.cpp model_faults_test.cpp)
