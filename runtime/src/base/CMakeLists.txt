target_sources(kiln_runtime PRIVATE bytes.cpp hash.cpp layout.cpp pool.cpp thread_pool.cpp)
