# Both are used as headers alone: Debian's build of tinygltf decodes images, and has the slower JSON parser.
find_path(KILN_TINYGLTF_INCLUDE tiny_gltf.h REQUIRED)
find_path(KILN_RAPIDJSON_INCLUDE rapidjson/document.h REQUIRED)
target_include_directories(kiln_baker SYSTEM PRIVATE ${KILN_TINYGLTF_INCLUDE} ${KILN_RAPIDJSON_INCLUDE})

find_package(draco REQUIRED)
target_link_libraries(kiln_baker PRIVATE draco::draco)

target_sources(kiln_baker PRIVATE
  attribute_rules.cpp
  draco.cpp
  glb.cpp
  gltf_accessors.cpp
  gltf_animations.cpp
  gltf_check.cpp
  gltf_data.cpp
  gltf_document.cpp
  gltf_extensions.cpp
  gltf_json.cpp
  gltf_material.cpp
  gltf_material_rules.cpp
  gltf_optics.cpp
  gltf_report.cpp
  gltf_rules.cpp
  import_image.cpp
  import_images.cpp
  import_instances.cpp
  import_meshes.cpp
  import_model.cpp
  import_motion.cpp
  import_nodes.cpp
  meshopt.cpp
  meshopt_v1.cpp
  node_transform.cpp
  raw_mesh.cpp
  uri.cpp)

set(tinygltf_options
  TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_USE_RAPIDJSON TINYGLTF_NO_INCLUDE_RAPIDJSON)
set_source_files_properties(gltf_document.cpp gltf_material.cpp TARGET_DIRECTORY kiln_baker
                            PROPERTIES COMPILE_DEFINITIONS "${tinygltf_options}")
kiln_compile_alone(kiln_baker draco.cpp gltf_document.cpp gltf_material.cpp)
