find_package(simdjson REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

target_sources(
  kiln_baker
  PRIVATE diagnostic.cpp
          file_finder.cpp
          file_kinds.cpp
          folder_inputs.cpp
          glob.cpp
          huge_pages.cpp
          json.cpp
          json_keys.cpp
          json_syntax.cpp
          json_tape.cpp
          json_values.cpp
          json_writer.cpp
          paths.cpp
          payload.cpp
          selection.cpp
          source_text.cpp
          spelling.cpp
          stamp.cpp
          unicode.cpp)
target_link_libraries(kiln_baker PRIVATE simdjson::simdjson PkgConfig::utf8proc)
