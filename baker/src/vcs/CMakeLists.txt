target_sources(kiln_baker PRIVATE
  authored_file.cpp
  canonical_form.cpp
  list_edits.cpp
  loose_json.cpp
  matching.cpp
  meaning.cpp
  renames.cpp
  roles.cpp
  splices.cpp
  spot.cpp
  syntax.cpp
  text_edit.cpp
  text_style.cpp)
add_subdirectory(diff)
add_subdirectory(merge)
add_subdirectory(rewrite)
