target_link_libraries(kiln-baker-tests PRIVATE kiln_needs::draco kiln_needs::meshoptimizer)
target_sources(kiln-baker-tests PRIVATE draco_test.cpp meshopt_test.cpp model_faults_test.cpp)
