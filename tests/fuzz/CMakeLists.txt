# The dump is compiled again here, so that the fuzzer need not build the rest of the command.
set(cli ${PROJECT_SOURCE_DIR}/tools/cli)
add_library(kiln_fuzz_targets STATIC
  file_map.cpp model.cpp pack_draft.cpp play.cpp repair.cpp sample.cpp targets.cpp
  targets/blob.cpp targets/cache_entry.cpp targets/catalog.cpp targets/gltf.cpp targets/merge.cpp targets/pack.cpp
  targets/patch.cpp targets/save.cpp targets/scene.cpp targets/section.cpp
  ${cli}/dump/entity_lines.cpp ${cli}/dump/sorted_rows.cpp)
kiln_generate_headers(kiln_fuzz_targets program.fbs)
target_include_directories(kiln_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests
                           PRIVATE ${cli} ${PROJECT_SOURCE_DIR}/baker/src)
target_compile_definitions(kiln_fuzz_targets PUBLIC KILN_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(kiln_fuzz_targets
  PUBLIC kiln::baker kiln_format PRIVATE kiln_frontend kiln_needs::fmt kiln_needs::meshoptimizer kiln_needs::zstd)

kiln_add_tests(kiln-fuzz-tests fuzz blob_damage_test.cpp forgery_test.cpp fuzz_test.cpp impostor_test.cpp)
target_include_directories(kiln-fuzz-tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
target_link_libraries(kiln-fuzz-tests PRIVATE kiln_fuzz_targets)

# Other builds compile it too, for the linter.
add_library(kiln_fuzzer OBJECT fuzzer.cpp)
target_link_libraries(kiln_fuzzer PUBLIC kiln_fuzz_targets)
if(KILN_SANITIZE MATCHES fuzzer)
  add_executable(kiln-fuzz)
  target_link_libraries(kiln-fuzz PRIVATE kiln_fuzzer)
  target_link_options(kiln-fuzz PRIVATE -fsanitize=fuzzer)
endif()
