target_sources(kiln_runtime PRIVATE
  asset_table.cpp baked_layout.cpp blob_store.cpp catalog.cpp content.cpp directory.cpp folder_files.cpp
  loaded_scene.cpp section.cpp section_columns.cpp section_file.cpp text_table.cpp verify.cpp)

target_sources(kiln_runtime PRIVATE
  decompressor.cpp pack.cpp pack_source.cpp pack_stack.cpp pack_together.cpp shared_mapping.cpp)
