target_sources(kiln-baker-tests PRIVATE diagnostics_test.cpp json_test.cpp json_values_test.cpp json_writer_test.cpp
                                        paths_test.cpp source_text_test.cpp)
