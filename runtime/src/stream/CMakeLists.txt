target_sources(kiln_runtime PRIVATE
  foresight.cpp loader.cpp mailbox.cpp planner.cpp section_map.cpp streamer.cpp task.cpp wish_list.cpp)
