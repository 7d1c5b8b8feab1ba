target_sources(kiln_runtime PRIVATE access.cpp observed.cpp query.cpp query_run.cpp selection.cpp singletons.cpp)
