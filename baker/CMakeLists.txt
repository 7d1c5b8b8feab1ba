# What Kiln's own tools need of the baker beyond its public headers. These are not installed.
add_library(kiln_baker_internal INTERFACE)
target_include_directories(kiln_baker_internal INTERFACE include internal)

add_library(kiln_baker STATIC)
add_library(kiln::baker ALIAS kiln_baker)
target_include_directories(kiln_baker PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(kiln_baker PUBLIC kiln::runtime PRIVATE kiln_text Threads::Threads ${CMAKE_DL_LIBS})
foreach(library astcenc draco flatbuffers_parser fmt jpeg meshoptimizer png tbb utf8proc webp zlib zstd)
  target_link_libraries(kiln_baker PRIVATE kiln_needs::${library})
endforeach()

# What an installed library's users need not have. The runtime brings xxHash's library, if there is one.
foreach(headers kiln_baker_internal kiln_format kiln_runtime_internal
                kiln_needs::curl kiln_needs::rapidjson kiln_needs::stb kiln_needs::tinygltf kiln_needs::xxhash)
  target_link_libraries(kiln_baker PRIVATE $<BUILD_INTERFACE:${headers}>)
endforeach()

# Each part may use only those before it.
foreach(part base source store graph schema import cook resolve link place custom write pack steps farm build vcs)
  add_subdirectory(src/${part})
endforeach()
kiln_split_large_unit(kiln_baker "src/(base|source|store|graph|schema)" src/import src/cook src/vcs)
