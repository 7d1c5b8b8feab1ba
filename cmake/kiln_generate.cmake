include_guard(GLOBAL)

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
  set(json_schemas)
  foreach(kind blob kiln layer prefab scene)
    list(APPEND json_schemas ${folder}/include/${kind}.schema.json)
  endforeach()

  # The stamp says when the command last ran. A header that is already right keeps its date, so relinking kiln
  # compiles nothing again.
  add_custom_command(
    OUTPUT ${folder}/stamp
    BYPRODUCTS ${headers} ${json_schemas}
    COMMAND kiln generate ${schemas} --root ${CMAKE_CURRENT_SOURCE_DIR} -o ${folder}/include
    COMMAND ${CMAKE_COMMAND} -E touch ${folder}/stamp
    DEPENDS kiln ${schemas}
    COMMENT "Generating C++ from the schemas of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/stamp)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${folder}/include>)
endfunction()
