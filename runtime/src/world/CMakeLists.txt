target_sources(kiln_runtime PRIVATE world.cpp)
