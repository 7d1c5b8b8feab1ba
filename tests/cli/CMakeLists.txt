find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_subdirectory(probe)

set(environment KILN=$<TARGET_FILE:kiln> KILN_BUILD_DIR=${PROJECT_BINARY_DIR} KILN_CORPUS=${KILN_CORPUS})

file(GLOB test_files CONFIGURE_DEPENDS test_*.py)
foreach(test_file IN LISTS test_files)
  cmake_path(GET test_file STEM module)
  add_test(NAME cli.${module} COMMAND Python3::Interpreter -B -m unittest --verbose ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  # These are long, so they start first: else a first run ends with one of them on one core.
  set_tests_properties(cli.${module} PROPERTIES COST 100 LABELS cli ENVIRONMENT "${environment}")
endforeach()
