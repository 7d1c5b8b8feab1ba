find_package(GTest REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

if(NOT EXISTS ${KILN_CORPUS}/expected.json)
  message(WARNING "KILN_CORPUS does not name the glTF corpus, so the tests that need real models will skip.")
endif()

# Optimising test code only costs build time. The libraries under test keep their flags.
add_compile_options($<$<CONFIG:Release>:-O0>)

# kiln_add_tests(NAME LABEL SOURCE...): one GoogleTest program.
function(kiln_add_tests name label)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${label} ENVIRONMENT KILN_CORPUS=${KILN_CORPUS})
endfunction()

add_subdirectory(runtime)
add_subdirectory(baker)
add_subdirectory(cli)
add_subdirectory(fixtures)
add_subdirectory(fuzz)
if(KILN_INSTALL AND NOT KILN_SANITIZE)
  add_subdirectory(package)
endif()
