# Most of the time that it takes to compile or lint a source file goes to the standard headers. With CMAKE_UNITY_BUILD,
# each folder's files are compiled as one, so their private names must differ. tools/lint checks that they also
# compile alone.

function(kiln_group_sources_by_folder directory)
  get_property(targets DIRECTORY ${directory} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory} NORMALIZE)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
      set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
    endforeach()
  endforeach()

  get_property(inner DIRECTORY ${directory} PROPERTY SUBDIRECTORIES)
  foreach(subdirectory IN LISTS inner)
    kiln_group_sources_by_folder(${subdirectory})
  endforeach()
endfunction()

# kiln_compile_alone(TARGET SOURCE...): for files that set a library's macros, or that include themselves.
function(kiln_compile_alone target)
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
