# The shaders are built in, as the strings of a generated header.
foreach(shader blocks.glsl identify.frag material.glsl mesh.vert shade.frag)
  string(MAKE_C_IDENTIFIER ${shader} variable)
  file(READ shaders/${shader} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader})
endforeach()
configure_file(shader_texts.hpp.in generated/shader_texts.hpp @ONLY)

# Of Kiln it links only the runtime, as a game's renderer would.
add_library(
  kiln_view_render STATIC
  draw_list.cpp
  gl_program.cpp
  gpu_assets.cpp
  gpu_material.cpp
  gpu_mesh.cpp
  gpu_texture.cpp
  image_file.cpp
  lighting.cpp
  render_target.cpp
  renderer.cpp
  shader_variants.cpp
  viewpoint.cpp)
target_include_directories(kiln_view_render PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(kiln_view_render PUBLIC kiln::runtime PkgConfig::view_libraries)
