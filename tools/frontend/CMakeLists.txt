# What `kiln` and `kiln-view` share, so that they choose, print and fail alike. It does not link the baker.
add_library(
  kiln_frontend STATIC
  baked_output.cpp
  clip_choice.cpp
  component_printer.cpp
  exit_status.cpp
  new_bakes.cpp
  scene_choice.cpp
  source_kind.cpp
  streams.cpp
  view_options.cpp
  wording.cpp
  write_file.cpp)
target_include_directories(kiln_frontend PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(kiln_frontend PUBLIC kiln::runtime kiln_text PRIVATE kiln_needs::fmt)
