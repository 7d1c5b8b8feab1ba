# What `kiln run --fly` and kiln-bench share.
add_library(kiln_flight STATIC flight.cpp flight_figures.cpp route.cpp usage.cpp)
target_include_directories(kiln_flight PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(kiln_flight PUBLIC kiln::runtime)
