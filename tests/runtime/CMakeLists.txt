add_library(kiln_test_support STATIC ../support/test_project.cpp)
target_include_directories(kiln_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kiln_test_support PUBLIC kiln::baker)

kiln_add_tests(kiln-runtime-tests runtime
  allocations.cpp authored_blob_test.cpp content_test.cpp conversion_test.cpp custom_baker_test.cpp damage_test.cpp
  game_project.cpp hierarchy_test.cpp lifetime_test.cpp mapping_test.cpp motion_test.cpp process.cpp query_test.cpp
  renames_test.cpp section_assets_test.cpp schedule_test.cpp)
kiln_generate_headers(kiln-runtime-tests game.fbs)
target_compile_definitions(kiln-runtime-tests PRIVATE KILN_GAME_SCHEMA="${CMAKE_CURRENT_SOURCE_DIR}/game.fbs")

find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
target_link_libraries(kiln-runtime-tests PRIVATE kiln_test_support kiln_format fmt::fmt hwy::hwy)

# It fails where two sides of a comparison disagree, never for a time.
if(TARGET kiln-bench)
  add_test(NAME Bench.SidesGiveEqualResults COMMAND kiln-bench --entities 5000 --repetitions 1)
  set_tests_properties(Bench.SidesGiveEqualResults PROPERTIES LABELS bench)
endif()
