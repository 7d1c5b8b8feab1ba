include_guard(GLOBAL)
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/kiln_generate.cmake)

# kiln_add_content(NAME [PROJECT folder] [OUTPUT folder] [TARGET name] [BAKER command] [EXCLUDE_FROM_ALL] [ARGS ...])
#
# Adds the target NAME, which bakes a project whenever its sources change, and the library NAME::headers, which lets
# what links it include "a/b.hpp" for the project's schema a/b.fbs. docs/pipelines.md has the options.
function(kiln_add_content name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "PROJECT;OUTPUT;TARGET;BAKER" "ARGS")
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES ARGS)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "kiln_add_content(${name}) does not know the arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "kiln_add_content(${name}) lacks a value for: ${arg_KEYWORDS_MISSING_VALUES}")
  endif()

  if(NOT DEFINED arg_PROJECT)
    set(arg_PROJECT ${name})
  endif()
  if(NOT DEFINED arg_OUTPUT)
    set(arg_OUTPUT ${name})
  endif()
  get_filename_component(project "${arg_PROJECT}" ABSOLUTE)
  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  if(NOT IS_DIRECTORY "${project}")
    message(FATAL_ERROR "kiln_add_content(${name}): there is no folder ${project}; name one with PROJECT")
  endif()

  set(baker "${arg_BAKER}")
  if(baker AND NOT TARGET "${baker}")
    cmake_path(ABSOLUTE_PATH baker NORMALIZE)
  endif()
  # The headers come from the plain command if there is one, since a custom baker may itself be compiled from them.
  _kiln_find_command(kiln "${baker}")
  if(NOT baker)
    set(baker "${kiln}")
  endif()
  if(DEFINED arg_TARGET)
    list(PREPEND arg_ARGS --target "${arg_TARGET}")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.kiln")
  _kiln_forget_old_depfile(forget ${name})
  # The catalog keeps its date when a bake changes nothing, so a stamp says when the command last ran.
  add_custom_command(
    OUTPUT "${folder}/bake.stamp"
    BYPRODUCTS "${output}/catalog.kiln"
    COMMAND "${baker}" bake "${project}" -o "${output}" --depfile "${folder}/bake.d" --stamp "${folder}/bake.stamp"
            ${arg_ARGS}
    ${forget}
    DEPENDS "${baker}"
    DEPFILE "${folder}/bake.d"
    COMMENT "Baking ${name}"
    VERBATIM)
  if(NOT arg_EXCLUDE_FROM_ALL)
    set(all ALL)
  else()
    set(all)
  endif()
  add_custom_target(${name} ${all} DEPENDS "${folder}/bake.stamp")
  set_target_properties(${name} PROPERTIES KILN_OUTPUT "${output}")

  _kiln_add_content_headers(${name} "${project}" "${folder}" "${kiln}")
endfunction()

function(_kiln_add_content_headers name project folder kiln)
  _kiln_possible_headers(headers "${project}")
  list(TRANSFORM headers PREPEND "${folder}/include/")
  _kiln_json_schemas(json_schemas "${folder}/include")
  _kiln_forget_old_depfile(forget ${name}_generate)
  add_custom_command(
    OUTPUT "${folder}/generate.stamp"
    BYPRODUCTS ${headers} ${json_schemas}
    COMMAND "${kiln}" generate "${project}" -o "${folder}/include" --depfile "${folder}/generate.d"
            --stamp "${folder}/generate.stamp"
    COMMAND "${CMAKE_COMMAND}" "-DHEADERS=${headers}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kiln_placeholders.cmake"
    ${forget}
    DEPENDS "${kiln}"
    DEPFILE "${folder}/generate.d"
    COMMENT "Generating C++ from the schemas of ${name}"
    VERBATIM)
  add_custom_target(${name}_generate DEPENDS "${folder}/generate.stamp")

  add_library(${name}_headers INTERFACE)
  add_library(${name}::headers ALIAS ${name}_headers)
  add_dependencies(${name}_headers ${name}_generate)
  target_include_directories(${name}_headers SYSTEM INTERFACE "$<BUILD_INTERFACE:${folder}/include>")
  target_link_libraries(${name}_headers INTERFACE $<TARGET_NAME_IF_EXISTS:kiln::runtime>)
endfunction()

# Ninja compiles against a changed header in the same build only if it knows what writes it. Only kiln can say which
# schemas the project uses, and it may not be built yet, so this names a header for every one.
function(_kiln_possible_headers result project)
  string(REGEX REPLACE "([][*?])" "[\\1]" literal "${project}")
  file(GLOB_RECURSE schemas FOLLOW_SYMLINKS RELATIVE "${project}" CONFIGURE_DEPENDS "${literal}/*.fbs")
  list(FILTER schemas EXCLUDE REGEX "(^|/)\\.[^/]*$")
  list(TRANSFORM schemas REPLACE "\\.fbs$" ".hpp")
  set(${result} "${schemas}" PARENT_SCOPE)
endfunction()

# CMake's Makefiles add each new depfile to the former ones. A source that was deleted would stay among them, and
# have the command run in every build.
function(_kiln_forget_old_depfile result target)
  set(command)
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(command COMMAND "${CMAKE_COMMAND}" -E rm -f
                "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()
