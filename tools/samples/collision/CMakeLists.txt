# A kiln command with custom bakers. This folder also builds on its own, against an installed Kiln.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET kiln::cli)
  project(kiln_collision CXX)
  find_package(kiln 1.0 REQUIRED COMPONENTS baker)
endif()

add_executable(kiln-collision main.cpp read_obj.cpp weld.cpp)
target_link_libraries(kiln-collision PRIVATE kiln::cli)
kiln_generate_headers(kiln-collision collision.fbs)
