add_library(kiln_test_support STATIC ../support/test_project.cpp)
target_include_directories(kiln_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kiln_test_support PUBLIC kiln::baker)

kiln_add_tests(kiln-runtime-tests runtime
  allocations.cpp authored_blob_test.cpp content_test.cpp conversion_test.cpp custom_baker_test.cpp damage_test.cpp
  game_project.cpp hierarchy_test.cpp lifetime_test.cpp mapping_test.cpp motion_test.cpp
  process.cpp query_test.cpp read_ahead_test.cpp relative_cells_test.cpp renames_test.cpp section_assets_test.cpp
  shader_math_test.cpp transform_test.cpp

  animation/bounds_test.cpp animation/culling_test.cpp animation/fade_test.cpp animation/frames_test.cpp
  animation/model_draft.cpp animation/reference_pose.cpp animation/rig_test.cpp animation/sampling_test.cpp
  animation/stage.cpp

  data_model/aliasing_test.cpp
  data_model/aspect_test.cpp data_model/backed_world.cpp data_model/change_filter_test.cpp data_model/cleanup_test.cpp
  data_model/commands_test.cpp data_model/component_kinds_test.cpp data_model/conditions_test.cpp
  data_model/entities_test.cpp data_model/family_test.cpp data_model/identity_test.cpp
  data_model/plain_component_test.cpp data_model/prefab_test.cpp data_model/soa_inlined_test.cpp
  data_model/soa_test.cpp data_model/whole_query_test.cpp

  property/blueprint.cpp property/comparison.cpp property/kinds.cpp property/model.cpp property/operations.cpp
  property/property_test.cpp

  streaming/forgetting_nothing_test.cpp streaming/open_world.cpp streaming/placement_test.cpp streaming/reload_test.cpp
  streaming/remembering_test.cpp streaming/saves_test.cpp streaming/streamer_test.cpp streaming/trouble_test.cpp

  systems/access_test.cpp systems/conflict_test.cpp systems/containers_test.cpp systems/embedding_test.cpp
  systems/job_test.cpp systems/long_run_test.cpp systems/playback_test.cpp systems/schedule_test.cpp
  systems/simulation.cpp systems/simulation_test.cpp systems/thread_pool_test.cpp systems/timeline_test.cpp

  worksheet/advice_test.cpp worksheet/measuring_test.cpp worksheet/recorder_test.cpp)
target_sources(kiln-runtime-tests PRIVATE
  packs/pack_damage_test.cpp packs/pack_test.cpp packs/patch_test.cpp packs/refresh_test.cpp)
add_subdirectory(bridge)
kiln_generate_headers(kiln-runtime-tests game.fbs)
target_compile_definitions(kiln-runtime-tests PRIVATE KILN_GAME_SCHEMA="${CMAKE_CURRENT_SOURCE_DIR}/game.fbs")

# What it tests is the optimiser's work.
kiln_compile_alone(kiln-runtime-tests data_model/soa_inlined_test.cpp)
set_source_files_properties(data_model/soa_inlined_test.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

target_link_libraries(kiln-runtime-tests PRIVATE
  kiln_test_support kiln_baker_internal kiln_format kiln_needs::fmt kiln_highway kiln_needs::zstd)

# It fails where two sides of a comparison disagree, never for a time.
if(TARGET kiln-bench)
  add_test(NAME Bench.SidesGiveEqualResults COMMAND kiln-bench --entities 5000 --repetitions 1)
  set_tests_properties(Bench.SidesGiveEqualResults PROPERTIES LABELS bench)
endif()
