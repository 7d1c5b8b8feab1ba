# kiln_format: the files on disk, as the baker writes them and the runtime reads them. It is not public API.

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
foreach(name catalog section)
  add_custom_command(
    OUTPUT ${generated}/format/${name}_generated.h
    COMMAND ${KILN_FLATC} --cpp --scoped-enums -o ${generated}/format ${CMAKE_CURRENT_SOURCE_DIR}/format/${name}.fbs
    DEPENDS format/${name}.fbs
    VERBATIM)
  list(APPEND headers ${generated}/format/${name}_generated.h)
endforeach()

add_library(kiln_format INTERFACE ${headers})
target_include_directories(kiln_format INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(kiln_format SYSTEM INTERFACE ${generated})
target_link_libraries(kiln_format INTERFACE kiln_needs::flatbuffers)

# Or the linker could swap the code that verifies files for that of a game's own version of FlatBuffers.
target_compile_definitions(kiln_format INTERFACE flatbuffers=kiln_flatbuffers)
