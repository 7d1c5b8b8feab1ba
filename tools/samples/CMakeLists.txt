add_subdirectory(breakout)
add_subdirectory(collision)
add_subdirectory(game)
add_subdirectory(tour)
