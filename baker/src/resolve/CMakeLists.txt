target_sources(kiln_baker PRIVATE
  asset_finder.cpp bind.cpp blob_file.cpp cells.cpp cluster.cpp component_reader.cpp documents.cpp entity_draft.cpp
  entity_reader.cpp entity_table.cpp file_kinds.cpp fragment.cpp id_index.cpp instancer.cpp layer.cpp link.cpp
  locator.cpp model_entities.cpp place.cpp placeables.cpp prefab.cpp prefab_nesting.cpp vocabulary.cpp)
