# Kiln's own build leaves the user's cache alone. A game would do without --no-cache.
kiln_add_content(wave PROJECT ${kiln_SOURCE_DIR}/content/wave OUTPUT baked ARGS --strict --no-cache)

add_executable(kiln-wave as_objects.cpp as_systems.cpp main.cpp pool.cpp)
add_dependencies(kiln-wave wave)
target_link_libraries(kiln-wave PRIVATE wave::headers)
target_compile_definitions(kiln-wave PRIVATE BAKED_FOLDER="$<TARGET_PROPERTY:wave,KILN_OUTPUT>")
