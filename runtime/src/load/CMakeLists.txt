target_sources(kiln_runtime PRIVATE
  asset_table.cpp baked_layout.cpp blob_store.cpp catalog.cpp content.cpp directory.cpp folder_files.cpp
  loaded_scene.cpp section.cpp section_columns.cpp section_file.cpp text_table.cpp verify.cpp)

pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
target_sources(kiln_runtime PRIVATE
  decompressor.cpp disk_file.cpp pack.cpp pack_source.cpp pack_stack.cpp pack_together.cpp shared_mapping.cpp)
target_link_libraries(kiln_runtime PRIVATE PkgConfig::zstd)
