target_sources(kiln_baker PRIVATE
  bake.cpp file_steps.cpp generate.cpp project.cpp project_run.cpp scene_steps.cpp selection.cpp shipped_assets.cpp step_graph.cpp)
