# All that the runtime asks of the operating system. A port adds a folder with these files.
set(sources disk_file.cpp disk_folder.cpp handle.cpp pages.cpp replace_file.cpp threads.cpp)
if(WIN32)
  list(APPEND sources win32.cpp)
  list(TRANSFORM sources PREPEND windows/)
  kiln_compile_alone(kiln_runtime ${sources})  # <windows.h> has macros such as `far`
else()
  list(APPEND sources system_error.cpp)
  list(TRANSFORM sources PREPEND posix/)
endif()
target_sources(kiln_runtime PRIVATE ${sources})
