target_sources(kiln_baker PRIVATE
  asset_reach.cpp
  asset_steps.cpp
  baker_context.cpp
  codecs.cpp
  import_step.cpp
  layer_steps.cpp
  link_steps.cpp
  project_steps.cpp
  scene_reach.cpp
  scene_steps.cpp
  section_step.cpp
  step_sources.cpp
  step_types.cpp
  survey_steps.cpp
  texture_steps.cpp)
