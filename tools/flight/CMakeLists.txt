# What `kiln run --fly` and kiln-bench share.
add_library(kiln_flight STATIC flight.cpp flight_figures.cpp route.cpp usage.cpp)
target_include_directories(kiln_flight PUBLIC include)
target_link_libraries(kiln_flight PUBLIC kiln::runtime)
