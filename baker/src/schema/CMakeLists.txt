# The built-in schemas are compiled in as text. CMake runs again when one changes, comes or goes.
file(GLOB builtin_schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/components/*.fbs)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_schemas})
set(embedded "")
foreach(path IN LISTS builtin_schemas)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND embedded "      {\"${name}\", R\"fbs(${text})fbs\"},\n")
endforeach()
configure_file(parse/builtin_schemas.cpp.in builtin_schemas.cpp @ONLY)

target_sources(kiln_baker PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/builtin_schemas.cpp
  check/attributes.cpp
  check/blobs.cpp
  check/components.cpp
  check/compounds.cpp
  check/defaults.cpp
  check/names.cpp
  check/roles.cpp
  generate/cpp_blobs.cpp
  generate/cpp_components.cpp
  generate/cpp_spelling.cpp
  generate/cpp_text.cpp
  generate/header_plan.cpp
  generate/macro_guards.cpp
  generate_cpp.cpp
  generate_json_schema.cpp
  json_schema/component_schemas.cpp
  json_schema/default_values.cpp
  json_schema/definitions.cpp
  json_schema/field_schemas.cpp
  json_schema/file_schemas.cpp
  json_schema/json_tree.cpp
  json_schema/keywords.cpp
  json_schema/number_schemas.cpp
  json_schema/type_names.cpp
  model.cpp
  name_index.cpp
  parse/load_files.cpp
  parse/outline.cpp
  parse/parse_model.cpp
  parse/parser_error.cpp
  parse/pitfalls.cpp
  parse/schema_text.cpp
  parse/tokens.cpp
  read_blob.cpp
  read_leaf.cpp
  read_value.cpp
  rotation.cpp
  schemas.cpp)

# The one file that calls FlatBuffers' library, and so needs its namespace as it is: see kiln_format.
kiln_compile_alone(kiln_baker parse/parse_model.cpp)
set_source_files_properties(parse/parse_model.cpp TARGET_DIRECTORY kiln_baker PROPERTIES COMPILE_OPTIONS -Uflatbuffers)
