target_sources(kiln-baker-tests PRIVATE
  code_identity_test.cpp
  entry_test.cpp
  fake_server.cpp
  local_tier_test.cpp
  patience_test.cpp
  server_address_test.cpp
  shared_tier_test.cpp)

# Stand-ins for a library of custom bakers: two with a build-id, and two without.
foreach(version 1 2 3 4)
  add_library(kiln-plugin-${version} MODULE plugin.cpp)
  target_compile_definitions(kiln-plugin-${version} PRIVATE KILN_PLUGIN_VERSION=${version})
  target_link_options(kiln-plugin-${version} PRIVATE LINKER:--build-id=$<IF:$<IN_LIST:${version},1$<SEMICOLON>2>,sha1,none>)
  set_target_properties(kiln-plugin-${version} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(kiln-baker-tests kiln-plugin-${version})
endforeach()
