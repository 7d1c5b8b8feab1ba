# A game whose content is baked by its build. Copy this folder to start your own.
cmake_minimum_required(VERSION 3.25)
project(game CXX)

set(KILN_GIT "" CACHE STRING "A git URL to build Kiln from; if empty, an installed Kiln is used")
if(KILN_GIT)
  include(FetchContent)
  FetchContent_Declare(kiln GIT_REPOSITORY "${KILN_GIT}" GIT_TAG main)  # better, a commit
  FetchContent_MakeAvailable(kiln)
else()
  find_package(kiln 1.0 REQUIRED)
endif()

kiln_add_content(content)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE kiln::runtime content::headers)
add_dependencies(game content)  # so that building only the game bakes too
target_compile_definitions(game PRIVATE BAKED_FOLDER="$<TARGET_PROPERTY:content,KILN_OUTPUT>")
