# These build Kiln again, in other ways and for other systems. `tools/test packages` runs them.
foreach(module test_fetch_content test_install test_platforms)
  add_test(NAME package.${module} COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(package.${module} PROPERTIES LABELS package TIMEOUT 3000 SKIP_REGULAR_EXPRESSION "OK \\(skipped="
                       ENVIRONMENT "KILN_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endforeach()
