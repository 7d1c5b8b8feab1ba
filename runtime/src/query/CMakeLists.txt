target_sources(kiln_runtime PRIVATE access.cpp query.cpp query_run.cpp selection.cpp singletons.cpp)
