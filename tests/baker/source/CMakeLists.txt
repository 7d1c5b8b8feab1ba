target_sources(kiln-baker-tests PRIVATE
  bulk_test.cpp diagnostics_test.cpp json_test.cpp json_values_test.cpp json_wide_object_test.cpp json_writer_test.cpp
  paths_test.cpp source_text_test.cpp)
