target_sources(kiln-baker-tests PRIVATE blobs_test.cpp corpus_test.cpp nodes_test.cpp)
add_subdirectory(material)
add_subdirectory(mesh)
