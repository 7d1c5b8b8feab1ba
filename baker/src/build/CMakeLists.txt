target_sources(kiln_baker PRIVATE
  bake.cpp
  cached_run.cpp
  generate.cpp
  last_bake.cpp
  project_run.cpp
  scene_choice.cpp
  shipment.cpp
  sights.cpp
  trace.cpp
  unused_patterns.cpp)
