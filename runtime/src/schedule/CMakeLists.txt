target_sources(kiln_runtime PRIVATE schedule.cpp)
