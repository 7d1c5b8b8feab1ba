# These tests may include the baker's private headers.
kiln_add_tests(kiln-baker-tests baker)
target_include_directories(kiln-baker-tests PRIVATE ${PROJECT_SOURCE_DIR}/baker/src)
target_link_libraries(kiln-baker-tests PRIVATE kiln::baker kiln_baker_internal kiln_needs::fmt)

foreach(part source store graph schema import cook write)
  add_subdirectory(${part})
endforeach()
