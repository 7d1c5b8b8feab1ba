target_sources(kiln_baker PRIVATE
  bake.cpp
  cached_run.cpp
  generate.cpp
  last_bake.cpp
  project_run.cpp
  shipment.cpp
  trace.cpp
  unused_patterns.cpp)
