target_sources(kiln_runtime PRIVATE
  access.cpp commands.cpp observed.cpp query.cpp query_run.cpp selection.cpp singletons.cpp)
