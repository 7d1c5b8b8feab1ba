include_guard(GLOBAL)
cmake_policy(VERSION 3.25)

# kiln_generate_headers(TARGET SCHEMA...): lets TARGET, and what links it, include "a/b.hpp" for the schema a/b.fbs.
# Paths count from the current source folder. List the schemas that these include too. Call it once for a target, in
# the folder that defines the target.
function(kiln_generate_headers target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.kiln)
  set(schemas)
  set(headers)
  foreach(schema IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH schema NORMALIZE)
    cmake_path(RELATIVE_PATH schema OUTPUT_VARIABLE header)
    cmake_path(REPLACE_EXTENSION header LAST_ONLY .hpp)
    list(APPEND schemas ${schema})
    list(APPEND headers ${folder}/include/${header})
  endforeach()
  _kiln_json_schemas(json_schemas ${folder}/include)
  _kiln_find_command(kiln "")

  # The stamp says when the command last ran. A header that is already right keeps its date, so relinking kiln
  # compiles nothing again.
  add_custom_command(
    OUTPUT ${folder}/stamp
    BYPRODUCTS ${headers} ${json_schemas}
    COMMAND ${kiln} generate ${schemas} --root ${CMAKE_CURRENT_SOURCE_DIR} -o ${folder}/include
    COMMAND ${CMAKE_COMMAND} -E touch ${folder}/stamp
    DEPENDS ${kiln} ${schemas}
    COMMENT "Generating C++ from the schemas of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/stamp)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${folder}/include>)
endfunction()

# The kiln to run: KILN_EXECUTABLE if that is set, or else the one in this build or package, FALLBACK, or the one on the PATH.
function(_kiln_find_command result fallback)
  # A package's targets are seen only in the folder that found it.
  get_property(of_package GLOBAL PROPERTY _KILN_COMMAND)
  if(KILN_EXECUTABLE)
    set(command "${KILN_EXECUTABLE}")
  elseif(TARGET kiln::kiln)
    set(command kiln::kiln)
  elseif(of_package)
    set(command "${of_package}")
  elseif(fallback)
    set(command "${fallback}")
  else()
    find_program(KILN_ON_PATH kiln)
    mark_as_advanced(KILN_ON_PATH)
    if(NOT KILN_ON_PATH)
      message(FATAL_ERROR "There is no kiln command: put one on the PATH, or set KILN_EXECUTABLE")
    endif()
    set(command "${KILN_ON_PATH}")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

# What `kiln generate` writes into FOLDER beside the headers.
function(_kiln_json_schemas result folder)
  set(files)
  foreach(kind blob kiln layer prefab scene)
    list(APPEND files "${folder}/${kind}.schema.json")
  endforeach()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()
