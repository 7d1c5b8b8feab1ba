target_sources(kiln_baker PRIVATE
  cache.cpp
  cache_folder.cpp
  code_identity.cpp
  curl_library.cpp
  entry.cpp
  http_client.cpp
  loaded_objects.cpp
  local_tier.cpp
  server_address.cpp
  server_link.cpp
  shared_tier.cpp
  store.cpp
  upload_queue.cpp
  usage_log.cpp
  whole_file.cpp)

# Without a build-id, program_identity() must hash the whole program.
target_link_options(kiln_baker INTERFACE LINKER:--build-id)

include(source_hash.cmake)
