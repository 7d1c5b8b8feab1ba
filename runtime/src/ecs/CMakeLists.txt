target_sources(kiln_runtime PRIVATE archetype.cpp chunk.cpp entity_table.cpp query.cpp query_runner.cpp store.cpp)
