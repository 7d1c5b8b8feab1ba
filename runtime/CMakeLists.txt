find_package(glm REQUIRED)
find_package(hwy REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(kiln_runtime STATIC)
add_library(kiln::runtime ALIAS kiln_runtime)
target_compile_features(kiln_runtime PUBLIC cxx_std_20)
target_compile_options(kiln_runtime PRIVATE -fno-exceptions -fno-rtti)
target_include_directories(kiln_runtime PUBLIC include PRIVATE src)
target_link_libraries(kiln_runtime PUBLIC glm::glm PRIVATE kiln_format hwy::hwy PkgConfig::xxhash Threads::Threads)

# Each part may use only those before it.
foreach(part base blob ecs query load journal world persist schedule systems worksheet stream bridge)
  add_subdirectory(src/${part})
endforeach()
