target_sources(kiln_runtime PRIVATE
  bridge.cpp command_queue.cpp copied_rows.cpp inputs.cpp module_order.cpp port.cpp subscribers.cpp watch.cpp)
