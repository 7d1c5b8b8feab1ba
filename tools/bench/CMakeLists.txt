find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(EnTT 3.16 QUIET HINTS ${PROJECT_SOURCE_DIR}/build/peers)

add_executable(kiln-bench
  bakery.cpp crowd.cpp entt_peer.cpp huge_pages.cpp main.cpp measure.cpp report.cpp
  topics/access.cpp topics/bake.cpp topics/events.cpp topics/iteration.cpp topics/layout.cpp topics/load.cpp
  topics/spawn.cpp topics/structure.cpp topics/systems.cpp topics/threads.cpp)
kiln_generate_headers(kiln-bench crowd_components.fbs layout_components.fbs plain_components.fbs)
target_include_directories(kiln-bench PRIVATE .)
target_link_libraries(kiln-bench PRIVATE kiln::baker CLI11::CLI11 fmt::fmt)
set_source_files_properties(crowd.cpp PROPERTIES
  COMPILE_DEFINITIONS KILN_CROWD_SCHEMA="${CMAKE_CURRENT_SOURCE_DIR}/crowd_components.fbs")

# The cold bake runs the kiln command, and reads gltfpack's output.
find_package(meshoptimizer REQUIRED)
find_package(simdjson REQUIRED)
target_sources(kiln-bench PRIVATE cache_misses.cpp programs.cpp topics/kits.cpp topics/packs.cpp
  topics/version_control.cpp)
target_link_libraries(kiln-bench PRIVATE meshoptimizer::meshoptimizer simdjson::simdjson)
target_compile_definitions(kiln-bench PRIVATE KILN_COMMAND="$<TARGET_FILE:kiln>" KILN_DEFAULT_CORPUS="${KILN_CORPUS}")
add_dependencies(kiln-bench kiln)

# Incremental bakes are of generated projects, which have images.
find_package(PNG REQUIRED)
target_sources(kiln-bench PRIVATE
  folder_state.cpp projects/layered_world.cpp projects/many_files.cpp projects/source_files.cpp topics/incremental.cpp)
target_link_libraries(kiln-bench PRIVATE PNG::PNG)

# The bake of a large scene stands beside two parsers, whose headers are slow to compile.
find_package(nlohmann_json REQUIRED)
target_sources(kiln-bench PRIVATE json_peers.cpp projects/plain_scene.cpp topics/scene_bake.cpp)
target_link_libraries(kiln-bench PRIVATE nlohmann_json::nlohmann_json)
kiln_compile_alone(kiln-bench json_peers.cpp)
target_compile_definitions(kiln-bench PRIVATE KILN_PLAIN_SCHEMA="${CMAKE_CURRENT_SOURCE_DIR}/plain_components.fbs")

# Flights count the runtime's calls on files: see file_calls.hpp.
target_sources(kiln-bench PRIVATE file_calls.cpp flights.cpp page_cache.cpp projects/open_world.cpp topics/flight.cpp)
target_link_libraries(kiln-bench PRIVATE kiln_flight)
target_link_options(kiln-bench PRIVATE LINKER:--wrap=close,--wrap=fstat,--wrap=madvise,--wrap=mmap,--wrap=munmap)

pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
target_sources(kiln-bench PRIVATE bare_loading.cpp loading.cpp)
target_link_libraries(kiln-bench PRIVATE PkgConfig::zstd)

if(EnTT_FOUND)
  target_link_libraries(kiln-bench PRIVATE EnTT::EnTT)
  set_source_files_properties(entt_peer.cpp PROPERTIES COMPILE_DEFINITIONS KILN_HAS_ENTT)
else()
  message(STATUS "EnTT 3.16 was not found: kiln-bench leaves out its comparisons with it")
endif()

# The knights also run with Highway held to its scalar target.
find_package(hwy REQUIRED)
target_sources(kiln-bench PRIVATE knights.cpp knights_by_track.cpp topics/animation.cpp topics/culling.cpp)
target_link_libraries(kiln-bench PRIVATE hwy::hwy)
