# Highway's headers alone: vector_targets.cpp has the rest. Its namespace is renamed, so that a game can link its own.
add_library(kiln_highway INTERFACE)
target_link_libraries(kiln_highway INTERFACE kiln_needs::highway)
target_compile_definitions(kiln_highway INTERFACE hwy=kiln_hwy)

# What the baker needs of the runtime beyond its public headers. These are not installed.
add_library(kiln_runtime_internal INTERFACE)
target_include_directories(kiln_runtime_internal INTERFACE internal)

add_library(kiln_runtime STATIC src/systems/vector_targets.cpp)
add_library(kiln::runtime ALIAS kiln_runtime)
target_compile_features(kiln_runtime PUBLIC cxx_std_20)
target_compile_options(kiln_runtime PRIVATE -fno-exceptions -fno-rtti)
target_include_directories(kiln_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(kiln_runtime
  PUBLIC kiln_needs::glm
  PRIVATE $<BUILD_INTERFACE:kiln_format> $<BUILD_INTERFACE:kiln_highway> $<BUILD_INTERFACE:kiln_runtime_internal>
          kiln_needs::zstd Threads::Threads)
if(KILN_LINKS_XXHASH)
  target_link_libraries(kiln_runtime PRIVATE kiln_needs::xxhash)
else()
  target_link_libraries(kiln_runtime PRIVATE $<BUILD_INTERFACE:kiln_needs::xxhash>)
endif()

# An engine may be a shared library.
if(NOT WIN32)
  set_target_properties(kiln_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(kiln_runtime PRIVATE -fno-semantic-interposition)
endif()

# Each part may use only those before it.
foreach(part platform base blob ecs query load journal world persist schedule systems worksheet stream bridge)
  add_subdirectory(src/${part})
endforeach()
