# One program written twice. kiln-bench times the compiler on their sources, and runs these builds for their results.
function(kiln_add_ten_systems side)
  set(program kiln-bench-with-${side})
  add_executable(${program} with_${side}.cpp)
  target_link_libraries(${program} PRIVATE ${ARGN})
  target_compile_options(${program} PRIVATE -O0)  # only to build sooner
  add_dependencies(kiln-bench ${program})

  # The compiler's arguments, as a file that it reads.
  set(includes "$<JOIN:$<TARGET_PROPERTY:${program},INCLUDE_DIRECTORIES>,\" -I\">")
  file(GENERATE OUTPUT $<TARGET_FILE:${program}>.arguments
       CONTENT "-std=c++20 -I\"${includes}\" -c \"${CMAKE_CURRENT_SOURCE_DIR}/with_${side}.cpp\"\n")
  string(TOUPPER ${side} side)
  target_compile_definitions(kiln-bench PRIVATE KILN_WITH_${side}="$<TARGET_FILE:${program}>")
endfunction()

kiln_add_ten_systems(entt EnTT::EnTT kiln_needs::glm)
kiln_add_ten_systems(kiln kiln::runtime)
kiln_generate_headers(kiln-bench-with-kiln skirmish.fbs)
target_compile_definitions(kiln-bench PRIVATE KILN_COMPILER="${CMAKE_CXX_COMPILER}")
