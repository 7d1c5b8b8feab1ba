target_sources(kiln_baker PRIVATE
  baked_file.cpp
  catalog_writer.cpp
  chunk_plan.cpp
  durable_file.cpp
  output_folder.cpp
  section_writer.cpp
  text_table.cpp)
