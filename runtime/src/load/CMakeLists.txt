target_sources(kiln_runtime PRIVATE
  baked_layout.cpp catalog.cpp content.cpp conversion.cpp directory.cpp folder_files.cpp loaded_scene.cpp section.cpp
  section_file.cpp text_table.cpp verify.cpp)
