target_sources(kiln_baker PRIVATE
  asset_steps.cpp
  bake.cpp
  baker_context.cpp
  edit_step.cpp
  file_steps.cpp
  generate.cpp
  import_step.cpp
  link_steps.cpp
  project.cpp
  project_run.cpp
  scene_steps.cpp
  selection.cpp
  shipment.cpp
  step_graph.cpp
  texture_steps.cpp
  trace.cpp
  unused_patterns.cpp)
