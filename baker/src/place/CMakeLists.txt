target_sources(kiln_baker PRIVATE
  cells.cpp
  cluster.cpp
  fragment.cpp
  model_use_check.cpp
  place.cpp
  rigs.cpp
  scene_settings.cpp)
