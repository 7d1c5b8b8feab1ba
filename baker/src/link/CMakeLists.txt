target_sources(kiln_baker PRIVATE
  bind.cpp
  blob_links.cpp
  layer_summary.cpp
  link.cpp
  scene_ids.cpp)
