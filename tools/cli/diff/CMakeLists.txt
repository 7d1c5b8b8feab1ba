target_sources(kiln_cli PRIVATE diff_command.cpp)
