add_subdirectory(probe)

set(environment KILN=$<TARGET_FILE:kiln> KILN_BUILD_DIR=${PROJECT_BINARY_DIR} KILN_CORPUS=${KILN_CORPUS})

# The viewer's tests read pictures with Pillow, which Debian installs for its own Python alone.
function(kiln_check_for_pillow result python)
  execute_process(COMMAND ${python} -c "import PIL" RESULT_VARIABLE status ERROR_QUIET)
  if(status)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(KILN_PYTHON_WITH_PILLOW python3 VALIDATOR kiln_check_for_pillow)

file(GLOB test_files CONFIGURE_DEPENDS test_*.py)
foreach(test_file IN LISTS test_files)
  cmake_path(GET test_file STEM module)
  set(python ${Python3_EXECUTABLE})
  if(module MATCHES "^test_view" AND KILN_PYTHON_WITH_PILLOW)
    set(python ${KILN_PYTHON_WITH_PILLOW})
  endif()
  add_test(NAME cli.${module} COMMAND ${python} -B -m unittest --verbose ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  # These are long, so they start first: else a first run ends with one of them on one core.
  set_tests_properties(cli.${module} PROPERTIES COST 100 LABELS cli ENVIRONMENT "${environment}")
endforeach()
set_tests_properties(cli.test_corpus cli.test_diff_corpus PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
