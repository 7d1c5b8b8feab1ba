target_sources(kiln-baker-tests PRIVATE blobs_test.cpp corpus_test.cpp nodes_test.cpp)
