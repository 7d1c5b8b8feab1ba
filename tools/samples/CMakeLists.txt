add_subdirectory(breakout)
add_subdirectory(collision)
add_subdirectory(tour)
add_subdirectory(town)
add_subdirectory(wave)

# game/ is a project of its own, which tests/package builds. This is for the linter.
add_library(kiln_game_sample OBJECT game/main.cpp)
kiln_add_content(kiln_game_content PROJECT game/content EXCLUDE_FROM_ALL)
target_link_libraries(kiln_game_sample PRIVATE kiln_game_content::headers)
target_compile_definitions(kiln_game_sample PRIVATE BAKED_FOLDER="")
