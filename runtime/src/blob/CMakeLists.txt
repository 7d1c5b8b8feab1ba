target_sources(kiln_runtime PRIVATE blob_writer.cpp mesh_reading.cpp walk_blob.cpp)
