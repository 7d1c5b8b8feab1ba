# A library, so that a project can link a command of its own.
add_library(
  kiln_cli STATIC
  arguments/bake_arguments.cpp
  arguments/baked_output_arguments.cpp
  arguments/command_line.cpp
  arguments/completion_arguments.cpp
  arguments/diff_arguments.cpp
  arguments/farm_arguments.cpp
  arguments/flight_arguments.cpp
  arguments/merge_arguments.cpp
  arguments/option_kinds.cpp
  arguments/rewrite_arguments.cpp
  arguments/view_arguments.cpp
  bake/division.cpp
  bake/explanation.cpp
  bake/interruption.cpp
  bake/progress_bar.cpp
  bake/report_json.cpp
  bake/step_timeline.cpp
  cache_choice.cpp
  commands/bake.cpp
  commands/cache.cpp
  commands/completion.cpp
  commands/diff.cpp
  commands/dump.cpp
  commands/export.cpp
  commands/generate.cpp
  commands/init.cpp
  commands/inspect.cpp
  commands/merge.cpp
  commands/pack.cpp
  commands/rewrite.cpp
  commands/run.cpp
  commands/trace.cpp
  commands/verify.cpp
  commands/view.cpp
  commands/work.cpp
  completion/bash_script.cpp
  completion/fish_script.cpp
  completion/zsh_script.cpp
  diagnostics_json.cpp
  dump/entity_lines.cpp
  dump/sorted_rows.cpp
  init/git_attributes.cpp
  init/git_setup.cpp
  init/new_files.cpp
  init/starter_files.cpp
  init/survey.cpp
  parse_size.cpp
  project_folder.cpp
  read_file.cpp
  rebake/dependencies.cpp
  rebake/depfile.cpp
  rebake/folder_events.cpp
  rebake/make_syntax.cpp
  rebake/own_files.cpp
  rebake/snapshot.cpp
  rebake/watcher.cpp
  run/flight_report.cpp
  run/fly.cpp
  run/stop_request.cpp
  run/watch.cpp
  run_git.cpp
  version_text.cpp)
add_library(kiln::cli ALIAS kiln_cli)
target_include_directories(kiln_cli PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(kiln_cli PUBLIC kiln::baker PRIVATE
  kiln_flight kiln_frontend kiln_needs::fmt $<BUILD_INTERFACE:kiln_format> $<BUILD_INTERFACE:kiln_needs::cli11>)
target_compile_definitions(kiln_cli PRIVATE KILN_VERSION="${PROJECT_VERSION}")
foreach(part diff export inspect)
  add_subdirectory(${part})
endforeach()

add_executable(kiln main.cpp)
add_executable(kiln::kiln ALIAS kiln)
target_link_libraries(kiln PRIVATE kiln::cli)

if(KILN_INSTALL)
  foreach(shell bash fish zsh)
    add_custom_command(TARGET kiln POST_BUILD COMMAND kiln completion ${shell} > completion.${shell}
                       BYPRODUCTS completion.${shell} VERBATIM)
  endforeach()
endif()
