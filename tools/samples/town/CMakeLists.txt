# Kiln's own build leaves the user's cache alone. A game would do without --no-cache.
kiln_add_content(town PROJECT ${kiln_SOURCE_DIR}/content/town OUTPUT baked ARGS --strict --no-cache)

add_executable(kiln-town main.cpp options.cpp
  bridge/modules.cpp bridge/streaming.cpp bridge/world_sights.cpp
  simulation/daylight.cpp simulation/doors.cpp simulation/patrols.cpp simulation/player.cpp
  ordinary/narrator.cpp ordinary/walk.cpp)
add_dependencies(kiln-town town)
target_link_libraries(kiln-town PRIVATE town::headers)
target_include_directories(kiln-town PRIVATE .)
target_compile_definitions(kiln-town PRIVATE BAKED_FOLDER="$<TARGET_PROPERTY:town,KILN_OUTPUT>")
