add_executable(kiln-generate-fixtures generate_fixtures.cpp)
target_include_directories(kiln-generate-fixtures PRIVATE ${PROJECT_SOURCE_DIR}/baker/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kiln-generate-fixtures PRIVATE kiln::baker)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
foreach(name every_field parts/awkward parts/shapes)
  list(APPEND schemas fixtures/${name}.fbs)
  list(APPEND headers ${generated}/${name}.hpp)
endforeach()
add_custom_command(
  OUTPUT ${headers}
  COMMAND kiln-generate-fixtures ${CMAKE_CURRENT_SOURCE_DIR}/fixtures ${generated}
  DEPENDS kiln-generate-fixtures ${schemas}
  VERBATIM)
add_custom_target(kiln-fixture-headers DEPENDS ${headers})

add_dependencies(kiln-baker-tests kiln-fixture-headers)
target_include_directories(kiln-baker-tests PRIVATE ${generated})
target_compile_definitions(kiln-baker-tests PRIVATE KILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_sources(kiln-baker-tests PRIVATE blob_test.cpp generate_test.cpp read_value_test.cpp schemas_test.cpp)
