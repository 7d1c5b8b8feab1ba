target_sources(kiln_cli PRIVATE merge_command.cpp)
