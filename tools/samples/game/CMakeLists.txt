# A program whose content is baked by its build. This folder also builds on its own:
# cmake -S . -B build -DKILN_DIR=<Kiln's folder>
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET kiln::runtime)
  project(kiln_game CXX)
  add_subdirectory(${KILN_DIR} kiln EXCLUDE_FROM_ALL)
endif()

# Kiln's own build leaves the user's cache alone. A game would do without these ARGS.
kiln_add_content(courtyard PROJECT ${kiln_SOURCE_DIR}/content/courtyard ARGS --no-cache)

add_executable(kiln-game main.cpp)
target_link_libraries(kiln-game PRIVATE courtyard::headers)
target_compile_definitions(kiln-game PRIVATE BAKED_FOLDER="$<TARGET_PROPERTY:courtyard,KILN_OUTPUT>")
