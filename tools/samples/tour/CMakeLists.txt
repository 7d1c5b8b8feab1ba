add_executable(kiln-tour
  animation.cpp bridge.cpp components.cpp main.cpp runtime.cpp streaming.cpp systems.cpp worksheet.cpp)
target_link_libraries(kiln-tour PRIVATE kiln::runtime)
kiln_generate_headers(kiln-tour game.fbs)
