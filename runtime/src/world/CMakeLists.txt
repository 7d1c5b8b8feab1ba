target_sources(kiln_runtime PRIVATE
  access_checker.cpp detaching.cpp editor.cpp editor_queries.cpp editor_ties.cpp inspection.cpp parameters.cpp
  playback.cpp prefab_source.cpp references.cpp replay.cpp running.cpp scenes.cpp traffic.cpp world.cpp)
