target_sources(kiln_baker PRIVATE
  blocks.cpp
  bulk_memory.cpp
  huge_pages.cpp
  in_parallel.cpp
  payload.cpp
  threads.cpp)
