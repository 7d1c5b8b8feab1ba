target_sources(kiln_runtime PRIVATE
  archetype.cpp cells.cpp chunk.cpp chunk_rows.cpp component_type.cpp entity_table.cpp invariants.cpp page_ranges.cpp
  recipe.cpp slot.cpp store.cpp tables.cpp ties.cpp)
