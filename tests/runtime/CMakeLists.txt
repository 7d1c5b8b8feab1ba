add_library(kiln_test_support STATIC ../support/test_project.cpp)
target_include_directories(kiln_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kiln_test_support PUBLIC kiln::baker)
