target_sources(kiln_runtime PRIVATE frame.cpp plan.cpp schedule.cpp)
