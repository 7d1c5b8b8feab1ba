target_sources(kiln-baker-tests PRIVATE output_folder_test.cpp)
