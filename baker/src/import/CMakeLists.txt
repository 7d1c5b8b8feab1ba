target_sources(kiln_baker PRIVATE
  attribute_rules.cpp
  draco.cpp
  glb.cpp
  gltf_data.cpp
  gltf_material.cpp
  gltf_material_rules.cpp
  gltf_report.cpp
  gltf_rules.cpp
  import_image.cpp
  import_instances.cpp
  import_meshes.cpp
  import_model.cpp
  import_motion.cpp
  import_nodes.cpp
  json/gltf_accessors.cpp
  json/gltf_animations.cpp
  json/gltf_check.cpp
  json/gltf_extensions.cpp
  json/gltf_json.cpp
  json/gltf_optics.cpp
  json/parse_gltf.cpp
  meshopt.cpp
  meshopt_v1.cpp
  model_images.cpp
  node_transform.cpp
  raw_mesh.cpp
  uri.cpp)

set(tinygltf_options
  TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_USE_RAPIDJSON TINYGLTF_NO_INCLUDE_RAPIDJSON)
set_source_files_properties(json/parse_gltf.cpp gltf_material.cpp TARGET_DIRECTORY kiln_baker
                            PROPERTIES COMPILE_DEFINITIONS "${tinygltf_options}")
kiln_compile_alone(kiln_baker draco.cpp gltf_material.cpp json/parse_gltf.cpp)
