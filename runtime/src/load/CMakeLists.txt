target_sources(kiln_runtime PRIVATE
  asset_table.cpp baked_layout.cpp blob_store.cpp catalog.cpp content.cpp directory.cpp folder_files.cpp
  loaded_scene.cpp section.cpp section_columns.cpp section_file.cpp text_table.cpp verify.cpp)
