target_sources(kiln_runtime PRIVATE
  change_values.cpp comparer.cpp difference.cpp journal.cpp known_layout.cpp recall.cpp remember.cpp)
