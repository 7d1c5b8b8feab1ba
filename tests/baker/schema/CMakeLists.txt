target_sources(kiln-baker-tests PRIVATE generate_test.cpp)
set_source_files_properties(generate_test.cpp TARGET_DIRECTORY kiln-baker-tests
                            PROPERTIES COMPILE_DEFINITIONS KILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
