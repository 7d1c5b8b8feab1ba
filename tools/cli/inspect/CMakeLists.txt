target_sources(kiln_cli PRIVATE
  cell_map.cpp html.cpp inventory.cpp inventory_html.cpp inventory_json.cpp inventory_text.cpp)
