target_sources(kiln_runtime PRIVATE
  arena.cpp bytes.cpp conversion.cpp copy_bytes.cpp event_log.cpp hash.cpp json_string.cpp layout.cpp pool.cpp space.cpp
  thread_pool.cpp timeline.cpp transform.cpp)
