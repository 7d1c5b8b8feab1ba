# A kiln command with custom bakers. It uses only Kiln's public headers, so this folder also builds on its own:
# cmake -S . -B build -DKILN_DIR=<Kiln's folder>
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET kiln::cli)
  project(kiln_collision CXX)
  add_subdirectory(${KILN_DIR} kiln EXCLUDE_FROM_ALL)
endif()

add_executable(kiln-collision main.cpp read_obj.cpp weld.cpp)
target_link_libraries(kiln-collision PRIVATE kiln::cli)
kiln_generate_headers(kiln-collision collision.fbs)
