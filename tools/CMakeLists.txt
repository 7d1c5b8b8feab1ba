add_subdirectory(cli)
if(KILN_BUILD_BENCH)
  add_subdirectory(bench)
endif()
