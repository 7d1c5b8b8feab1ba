target_link_libraries(kiln-baker-tests PRIVATE kiln_needs::png)
target_sources(kiln-baker-tests PRIVATE image_file_test.cpp material_test.cpp mip_chain_test.cpp texture_test.cpp)
