target_sources(kiln_runtime PRIVATE blob_writer.cpp walk_blob.cpp)
