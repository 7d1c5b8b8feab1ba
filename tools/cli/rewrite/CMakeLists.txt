target_sources(kiln_cli PRIVATE rewrite_commands.cpp)
