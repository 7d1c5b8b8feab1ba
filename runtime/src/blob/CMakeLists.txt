target_sources(kiln_runtime PRIVATE blob_building.cpp mesh_reading.cpp walk_blob.cpp)
