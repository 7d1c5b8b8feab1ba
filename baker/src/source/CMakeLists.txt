# Apart, so that a tool can word its messages and write JSON without linking the baker.
add_library(kiln_text STATIC diagnostic.cpp json_writer.cpp spelling.cpp unicode.cpp)
target_include_directories(kiln_text PRIVATE ..)
target_link_libraries(kiln_text PUBLIC $<BUILD_INTERFACE:kiln_baker_internal> PRIVATE kiln_needs::fmt kiln_needs::utf8proc)

target_sources(kiln_baker PRIVATE
  documents.cpp
  file_finder.cpp
  file_kinds.cpp
  folder_inputs.cpp
  glob.cpp
  json.cpp
  json_escapes.cpp
  json_keys.cpp
  json_parser.cpp
  json_syntax.cpp
  json_tape.cpp
  json_values.cpp
  json_wide_object.cpp
  limits.cpp
  moved_paths.cpp
  paths.cpp
  read_file.cpp
  selection.cpp
  source_text.cpp
  stamp.cpp)
