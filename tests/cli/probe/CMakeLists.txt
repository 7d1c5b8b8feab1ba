# One command with custom bakers, and the two ways in which their code can change: a library that it loads is built
# again, or the command itself is.
add_library(kiln_probe_bakers OBJECT main.cpp)
target_link_libraries(kiln_probe_bakers PUBLIC kiln::cli PRIVATE kiln_baker_internal)
kiln_generate_headers(kiln_probe_bakers probe.fbs)

foreach(revision 1 2)
  add_library(kiln_probe_plugin${revision} SHARED revision.cpp)
  target_compile_definitions(kiln_probe_plugin${revision} PRIVATE PROBE_REVISION=${revision})
  set_target_properties(kiln_probe_plugin${revision} PROPERTIES
    OUTPUT_NAME probe_plugin LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/probe_plugin${revision})
endforeach()

add_executable(kiln-probe)
target_link_libraries(kiln-probe PRIVATE kiln_probe_bakers kiln_probe_plugin1)
# So that LD_LIBRARY_PATH comes before the path in the program.
target_link_options(kiln-probe PRIVATE LINKER:--enable-new-dtags)

add_executable(kiln-probe-rebuilt revision.cpp)
target_compile_definitions(kiln-probe-rebuilt PRIVATE PROBE_REVISION=3)
target_link_libraries(kiln-probe-rebuilt PRIVATE kiln_probe_bakers)
add_dependencies(kiln-probe-rebuilt kiln_probe_plugin2)
