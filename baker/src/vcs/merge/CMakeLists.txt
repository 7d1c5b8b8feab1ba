target_sources(kiln_baker PRIVATE
  absences.cpp
  carried_renames.cpp
  clash_sentence.cpp
  combine.cpp
  consistency.cpp
  entity_list.cpp
  faults.cpp
  list_rows.cpp
  member_rows.cpp
  merge.cpp
  merge_writer.cpp
  static_movers.cpp
  two_texts.cpp
  view.cpp)
