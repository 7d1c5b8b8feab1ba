target_sources(kiln_runtime PRIVATE
  access_checker.cpp commands.cpp editor.cpp editor_queries.cpp editor_ties.cpp inspection.cpp prefab_source.cpp running.cpp
  scenes.cpp world.cpp)
