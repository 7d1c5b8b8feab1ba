find_package(PkgConfig QUIET)
pkg_check_modules(view_libraries QUIET IMPORTED_TARGET epoxy libwebp stb)
pkg_check_modules(window_libraries QUIET IMPORTED_TARGET imgui sdl2)
if(NOT view_libraries_FOUND OR NOT window_libraries_FOUND)
  message(NOTICE "kiln-view is not built: `tools/install-packages view` installs SDL2, libepoxy and Dear ImGui.")
  return()
endif()

add_subdirectory(render)

add_executable(
  kiln-view
  main.cpp
  screenshot.cpp
  stage/fly_camera.cpp
  stage/stage.cpp
  stage/streamed_scene.cpp
  stage/world_bounds.cpp
  windowless_context.cpp
  window/cell_map.cpp
  window/controls.cpp
  window/entity_panel.cpp
  window/gui_input.cpp
  window/gui_painter.cpp
  window/scene_panel.cpp
  window/show_window.cpp
  window/system_times.cpp
  window/window.cpp)
target_link_libraries(kiln-view PRIVATE kiln_frontend kiln_view_render kiln_needs::fmt PkgConfig::window_libraries)
