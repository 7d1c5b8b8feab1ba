target_sources(kiln_baker PRIVATE
  carried_renames.cpp
  combine.cpp
  consistency.cpp
  entity_list.cpp
  faults.cpp
  list_rows.cpp
  member_rows.cpp
  merge.cpp
  merge_writer.cpp
  two_texts.cpp
  view.cpp)
