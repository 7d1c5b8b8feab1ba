include_guard(GLOBAL)

find_package(TBB REQUIRED)

target_sources(kiln_baker PRIVATE ${CMAKE_CURRENT_LIST_DIR}/durable_file.cpp ${CMAKE_CURRENT_LIST_DIR}/output_folder.cpp)
target_link_libraries(kiln_baker PRIVATE TBB::tbb)
