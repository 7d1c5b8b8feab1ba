find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(EnTT 3.16 QUIET HINTS ${PROJECT_SOURCE_DIR}/build/peers)

add_executable(kiln-bench
  bakery.cpp bare_loading.cpp cache_misses.cpp crowd.cpp entt_peer.cpp file_calls.cpp flights.cpp folder_state.cpp
  huge_pages.cpp json_peers.cpp knights.cpp knights_by_track.cpp loading.cpp main.cpp measure.cpp memory.cpp
  page_cache.cpp plain_dump.cpp programs.cpp report.cpp
  projects/kit_copies.cpp projects/layered_world.cpp projects/many_files.cpp projects/open_world.cpp
  projects/plain_scene.cpp projects/source_files.cpp
  topics/access.cpp topics/animation.cpp topics/bake.cpp topics/commands.cpp topics/compile.cpp topics/culling.cpp
  topics/events.cpp topics/flight.cpp topics/incremental.cpp topics/iteration.cpp topics/kits.cpp topics/layout.cpp
  topics/load.cpp topics/packs.cpp topics/scene_bake.cpp topics/spawn.cpp topics/structure.cpp topics/systems.cpp
  topics/tenfold.cpp topics/threads.cpp topics/version_control.cpp)
kiln_compile_alone(kiln-bench json_peers.cpp)
kiln_generate_headers(kiln-bench crowd_components.fbs layout_components.fbs plain_components.fbs)
target_include_directories(kiln-bench PRIVATE .)
target_link_libraries(kiln-bench PRIVATE
  kiln::baker kiln_baker_internal kiln_flight kiln_highway kiln_needs::cli11 kiln_needs::fmt
  kiln_needs::meshoptimizer nlohmann_json::nlohmann_json
  kiln_needs::rapidjson kiln_needs::zstd kiln_needs::png simdjson::simdjson kiln_needs::zlib)

# Flights count the runtime's calls on files: see file_calls.hpp.
target_link_options(kiln-bench PRIVATE LINKER:--wrap=close,--wrap=fstat,--wrap=madvise,--wrap=mmap,--wrap=munmap)

add_executable(kiln-bench-echo echo.cpp)
add_dependencies(kiln-bench kiln kiln-bench-echo)
target_compile_definitions(kiln-bench PRIVATE
  KILN_COMMAND="$<TARGET_FILE:kiln>"
  KILN_CROWD_SCHEMA="${CMAKE_CURRENT_SOURCE_DIR}/crowd_components.fbs"
  KILN_DEFAULT_CORPUS="${KILN_CORPUS}"
  KILN_ECHO="$<TARGET_FILE:kiln-bench-echo>"
  KILN_PLAIN_SCHEMA="${CMAKE_CURRENT_SOURCE_DIR}/plain_components.fbs"
  KILN_VERSION="${PROJECT_VERSION}")

if(EnTT_FOUND)
  target_link_libraries(kiln-bench PRIVATE EnTT::EnTT)
  set_source_files_properties(entt_peer.cpp PROPERTIES COMPILE_DEFINITIONS KILN_HAS_ENTT)
  add_subdirectory(compile)
else()
  message(STATUS "EnTT 3.16 was not found: kiln-bench leaves out its comparisons with it")
endif()
