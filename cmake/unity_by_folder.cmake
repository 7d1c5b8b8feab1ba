# Most of the time that it takes to compile or lint a source file goes to the standard headers. With CMAKE_UNITY_BUILD,
# each folder's files are compiled as one unit. With KILN_LARGE_UNITS each target's are, which is quicker from cold and
# slower after an edit; clang-tidy sees them so too. So private names must differ within a large unit.
# tools/lint checks that files also compile alone.

option(KILN_LARGE_UNITS "With CMAKE_UNITY_BUILD, join whole targets" OFF)

# kiln_split_large_unit(TARGET REGEX...): the folders that match each get a large unit of their own.
function(kiln_split_large_unit target)
  set_property(TARGET ${target} PROPERTY KILN_SPLITS ${ARGN})
endfunction()

# tools/check-units reads the large unit from what precedes the two underscores.
function(kiln_name_unit result target folder)
  set(large all)
  get_property(splits TARGET ${target} PROPERTY KILN_SPLITS)
  foreach(split IN LISTS splits)
    if(folder MATCHES "${split}")
      list(FIND splits "${split}" large)
    endif()
  endforeach()
  string(MAKE_C_IDENTIFIER ${folder} folder)
  if(KILN_LARGE_UNITS)
    set(folder "")
  endif()
  set(${result} ${large}__${folder} PARENT_SCOPE)
endfunction()

function(kiln_group_sources_by_folder directory)
  get_property(targets DIRECTORY ${directory} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory} NORMALIZE)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      kiln_name_unit(group ${target} ${folder})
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
