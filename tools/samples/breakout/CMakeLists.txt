kiln_add_content(breakout_content PROJECT ${PROJECT_SOURCE_DIR}/content/breakout ARGS --no-cache)

add_library(
  breakout STATIC
  bridge/game.cpp bridge/modules.cpp ordinary/game_flow.cpp ordinary/scripted_player.cpp
  simulation/ball.cpp simulation/bricks.cpp simulation/paddle.cpp)
target_include_directories(breakout PUBLIC .)
target_link_libraries(breakout PUBLIC breakout_content::headers)
target_compile_definitions(breakout PRIVATE BAKED_FOLDER="$<TARGET_PROPERTY:breakout_content,KILN_OUTPUT>")
add_dependencies(breakout breakout_content)

add_executable(kiln-breakout-scripted scripted_main.cpp)
target_link_libraries(kiln-breakout-scripted PRIVATE breakout)

find_package(SDL2 QUIET)
if(SDL2_FOUND AND KILN_BUILD_VIEWER)
  add_executable(kiln-breakout ordinary/speaker.cpp ordinary/window.cpp window_main.cpp)
  target_link_libraries(kiln-breakout PRIVATE breakout SDL2::SDL2)
endif()
