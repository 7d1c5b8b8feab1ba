#include "export/mesh_exporter.hpp"

#include <algorithm>

#include "kiln/materials.hpp"

namespace kiln::cli {
namespace {

constexpr std::string_view kVariantsExtension = "KHR_materials_variants";

void write_accessors(baker::JsonWriter& json, const ExportedAttributes& attributes) {
  for (const auto& [semantic, accessor] : attributes) json.key(semantic).uint64(accessor);
}

void write_targets(baker::JsonWriter& json, const std::vector<ExportedAttributes>& targets) {
  if (targets.empty()) return;
  json.key("targets").begin_array();
  for (const ExportedAttributes& target : targets) {
    write_accessors(json.begin_object(), target);
    json.end_object();
  }
  json.end_array();
}

void write_target_names_and_weights(baker::JsonWriter& json, Mesh mesh) {
  if (mesh.morph_names().empty()) return;
  json.key("weights").begin_array();
  for (const float weight : mesh.morph_weights()) json.number(weight);
  json.end_array();
  if (std::ranges::all_of(mesh.morph_names(), &std::string_view::empty)) return;
  json.key("extras").begin_object().key("targetNames").begin_array();
  for (const std::string_view name : mesh.morph_names()) json.string(name);
  json.end_array().end_object();
}

}  // namespace

Result<std::uint32_t> MeshExporter::add(const MeshUse& use) {
  if (const auto known = meshes_.find(use); known != meshes_.end()) return known->second;
  const Result<Blob<Mesh>> mesh = content_.blob<Mesh>(use.mesh);
  if (!mesh) return mesh.error();
  const Result<const Geometry*> geometry = geometry_of(use, **mesh);
  if (!geometry) return geometry.error();
  const std::vector<ExportedPrimitive>& primitives = (*geometry)->primitives;
  const Result<std::vector<Look>> looks = looks_of(use, primitives.size());
  if (!looks) return looks.error();

  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("primitives").begin_array();
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    write_accessors(json.begin_object().key("attributes").begin_object(), primitives[i].attributes);
    if (use.skinned) write_accessors(json, (*geometry)->joints_and_weights[i]);
    json.end_object().key("mode").uint64(primitives[i].mode).key("indices").uint64(primitives[i].indices);
    write_targets(json, primitives[i].targets);
    if (const Result<> written = write_look(json, (*looks)[i], primitives[i]); !written) return written.error();
    json.end_object();
  }
  json.end_array();
  write_target_names_and_weights(json, **mesh);
  json.end_object();
  return meshes_[use] = file_.add_once("meshes", text);
}

void MeshExporter::finish() {
  if (variants_.empty()) return;
  std::vector<std::string_view> names(variants_.size());
  for (const auto& [name, index] : variants_) names[index] = name;
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("variants").begin_array();
  for (const std::string_view name : names) json.begin_object().key("name").string(name).end_object();
  json.end_array().end_object();
  file_.set_root_extension(kVariantsExtension, std::move(text));
}

Result<const MeshExporter::Geometry*> MeshExporter::geometry_of(const MeshUse& use, Mesh mesh) {
  const AssetInfo info = *content_.find(use.mesh);
  Geometry& geometry = geometries_[info.file];
  if (geometry.primitives.empty()) {
    Result<std::vector<ExportedPrimitive>> exported = export_geometry(mesh, file_);
    if (!exported) return Error{exported.error().code, std::string(info.path) + ": " + exported.error().message};
    geometry.primitives = *std::move(exported);
  }
  if (use.skinned && geometry.joints_and_weights.empty()) {
    for (const MeshPrimitive primitive : mesh.primitives()) {
      geometry.joints_and_weights.push_back(export_joints_and_weights(primitive, file_));
    }
  }
  return &geometry;
}

// A scene may pair a list with another mesh than its own; primitives past its end get the default material.
Result<std::vector<MeshExporter::Look>> MeshExporter::looks_of(const MeshUse& use, std::size_t primitives) {
  const std::optional<AssetInfo> info = content_.find(use.material);
  if (!info || info->type != BlobTraits<MaterialList>::layout.name) return std::vector(primitives, Look{use.material});

  const Result<Blob<MaterialList>> list = content_.blob<MaterialList>(use.material);
  if (!list) return list.error();
  std::vector<Look> looks(primitives);
  std::span<const Asset> shown = (*list)->materials();
  for (const VariantMaterials variant : (*list)->variants()) {
    const std::span<const Asset> materials = variant.materials();
    if (use.variant && Name::of(variant.name()) == use.variant) shown = materials;
    const std::uint32_t index = variants_.try_emplace(std::string(variant.name()), variants_.size()).first->second;
    for (std::size_t i = 0; i < std::min(materials.size(), primitives); ++i) looks[i].by_variant[index] = materials[i];
  }
  for (std::size_t i = 0; i < std::min(shown.size(), primitives); ++i) looks[i].material = shown[i];
  return looks;
}

Result<> MeshExporter::write_look(baker::JsonWriter& json, const Look& look, const ExportedPrimitive& primitive) {
  const auto add_material = [&](Asset asset) {
    return materials_.add(asset, primitive.uv_sets, primitive.has_tangents);
  };
  if (look.material) {
    const Result<std::uint32_t> index = add_material(look.material);
    if (!index) return index.error();
    json.key("material").uint64(*index);
  }
  std::map<std::uint32_t, std::vector<std::uint32_t>> variants_by_material;
  for (const auto& [variant, material] : look.by_variant) {
    if (material == look.material) continue;
    // A mapping must name a material, so the default one is spelled out.
    const Result<std::uint32_t> index = material ? add_material(material) : file_.add_once("materials", "{}");
    if (!index) return index.error();
    variants_by_material[*index].push_back(variant);
  }
  if (variants_by_material.empty()) return {};

  json.key("extensions").begin_object().key(kVariantsExtension).begin_object().key("mappings").begin_array();
  for (const auto& [material, variants] : variants_by_material) {
    json.begin_object().key("material").uint64(material).key("variants").begin_array();
    for (const std::uint32_t variant : variants) json.uint64(variant);
    json.end_array().end_object();
  }
  json.end_array().end_object().end_object();
  return {};
}

}  // namespace kiln::cli
