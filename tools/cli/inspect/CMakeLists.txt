target_sources(kiln_cli PRIVATE inspect_command.cpp inventory.cpp inventory_json.cpp inventory_text.cpp)
