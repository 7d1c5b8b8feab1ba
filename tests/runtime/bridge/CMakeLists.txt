target_sources(kiln-runtime-tests PRIVATE
  emitted_events_test.cpp modules_test.cpp paths_test.cpp watched_events_test.cpp watched_property_test.cpp)
