find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(TBB REQUIRED)

add_library(kiln_baker STATIC)
add_library(kiln::baker ALIAS kiln_baker)
target_include_directories(kiln_baker PUBLIC include PRIVATE src)
target_link_libraries(kiln_baker PUBLIC kiln::runtime PRIVATE kiln_format fmt::fmt meshoptimizer::meshoptimizer TBB::tbb)

# Each part may use only those before it.
foreach(part source store graph schema import cook resolve custom write pack steps farm build vcs)
  add_subdirectory(src/${part})
endforeach()
kiln_split_large_unit(kiln_baker "src/(source|store|graph|schema)" src/import src/cook src/vcs)
