find_package(glm REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# Highway's headers alone: vector_targets.cpp has the rest. Its namespace is renamed, so that a game can link its own.
find_path(KILN_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
add_library(kiln_highway INTERFACE)
target_include_directories(kiln_highway SYSTEM INTERFACE ${KILN_HIGHWAY_INCLUDE})
target_compile_definitions(kiln_highway INTERFACE hwy=kiln_hwy)

add_library(kiln_runtime STATIC src/systems/vector_targets.cpp)
add_library(kiln::runtime ALIAS kiln_runtime)
target_compile_features(kiln_runtime PUBLIC cxx_std_20)
target_compile_options(kiln_runtime PRIVATE -fno-exceptions -fno-rtti)
target_include_directories(kiln_runtime PUBLIC include PRIVATE src)
target_link_libraries(kiln_runtime PUBLIC glm::glm PRIVATE kiln_format kiln_highway PkgConfig::xxhash Threads::Threads)

# Each part may use only those before it.
foreach(part base blob ecs query load journal world persist schedule systems worksheet stream bridge)
  add_subdirectory(src/${part})
endforeach()
