#include "import/json/gltf_extensions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/gltf_rules.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

using rapidjson::Value;

constexpr std::string_view kKnownExtensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
};

const Value* meshopt_of(const Value& object) {
  const Value* older = extension_of(object, "EXT_meshopt_compression");
  return older != nullptr ? older : extension_of(object, "KHR_meshopt_compression");
}

GltfAttributes attributes_of(const Value* object) {
  GltfAttributes attributes;
  if (const Value* map = find_member(object, "attributes")) {
    for (const auto& member : map->GetObject()) attributes[std::string(text_of(member.name))] = member.value.GetInt();
  }
  return attributes;
}

void parse_meshopt(const Value& root, GltfDocument& document) {
  const std::span<const Value> buffers = elements_at(&root, "buffers");
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    document.buffers[i].is_fallback = value_at(meshopt_of(buffers[i]), "fallback", false);
  }
  const std::span<const Value> views = elements_at(&root, "bufferViews");
  for (std::size_t i = 0; i < views.size(); ++i) {
    const Value* meshopt = meshopt_of(views[i]);
    if (meshopt == nullptr) continue;
    GltfView& view = document.views[i];
    GltfBuffer& unpacked = document.buffers[view.buffer];
    unpacked.is_fallback = unpacked.is_fallback || (view.buffer != 0 && !unpacked.uri);
    view.buffer = value_at(meshopt, "buffer", 0);
    view.offset = value_at<std::uint64_t>(meshopt, "byteOffset", 0);
    view.length = value_at<std::uint64_t>(meshopt, "byteLength", 0);
    view.meshopt = {.count = value_at(meshopt, "count", 0U),
                    .stride = value_at(meshopt, "byteStride", 0U),
                    .mode = choice_at(meshopt, "mode", kMeshoptModes, GltfMeshopt::Mode::Attributes),
                    .filter = choice_at(meshopt, "filter", kMeshoptFilters, GltfMeshopt::Filter::None)};
  }
}

void extend_primitive(const Value& written, GltfPrimitive& primitive) {
  if (const Value* draco = extension_of(written, "KHR_draco_mesh_compression")) {
    primitive.draco = {value_at(draco, "bufferView", 0), attributes_of(draco)};
  }
  std::map<std::int32_t, std::int32_t> materials;
  for (const Value& mapping : elements_at(extension_of(written, "KHR_materials_variants"), "mappings")) {
    for (const Value& variant : elements_at(&mapping, "variants")) {
      materials.emplace(variant.GetInt(), value_at(&mapping, "material", 0));
    }
  }
  for (const auto& [variant, material] : materials) primitive.variants.push_back({variant, material});
}

void extend_mesh(const Value& written, GltfMesh& mesh) {
  const std::span<const Value> primitives = elements_at(&written, "primitives");
  for (std::size_t i = 0; i < mesh.primitives.size(); ++i) extend_primitive(primitives[i], mesh.primitives[i]);

  // Only a custom, so nothing has checked it.
  const Value* names = find_member(find_member(&written, "extras"), "targetNames");
  if (names == nullptr || !names->IsArray()) return;
  for (const Value& name : names->GetArray()) mesh.target_names.emplace_back(name.IsString() ? text_of(name) : "");
}

}  // namespace

void check_required_extensions(std::span<const std::string_view> names, GltfReport& report) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(kKnownExtensions, names[i]) != 0) continue;
    report.error(fmt::format("extensionsRequired[{}]", i),
                 fmt::format("the model requires {}, an extension that Kiln does not know", in_quotes(names[i])));
  }
}

void parse_extensions(const Value& root, GltfDocument& document) {
  parse_meshopt(root, document);
  const std::span<const Value> meshes = elements_at(&root, "meshes");
  for (std::size_t i = 0; i < meshes.size(); ++i) extend_mesh(meshes[i], document.meshes[i]);
  const std::span<const Value> nodes = elements_at(&root, "nodes");
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    document.nodes[i].light = value_at(extension_of(nodes[i], "KHR_lights_punctual"), "light", -1);
    document.nodes[i].instances = attributes_of(extension_of(nodes[i], "EXT_mesh_gpu_instancing"));
  }
  for (const Value& variant : elements_at(extension_of(root, "KHR_materials_variants"), "variants")) {
    document.variants.push_back(name_of(variant));
  }
}

}  // namespace kiln::baker
