#include "export/mesh_exporter.hpp"

#include <algorithm>

#include "kiln/materials.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {

Result<std::uint32_t> MeshExporter::add(Asset mesh, Asset material) {
  if (const auto known = meshes_.find({mesh, material}); known != meshes_.end()) return known->second;
  const Result<const Geometry*> geometry = geometry_of(mesh);
  if (!geometry) return geometry.error();
  const Geometry& primitives = **geometry;
  const Result<std::vector<Asset>> materials = material_of_each(material, primitives.size());
  if (!materials) return materials.error();

  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("primitives").begin_array();
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    json.begin_object().key("attributes").raw(primitives[i].attributes);
    json.key("mode").uint64(static_cast<std::uint64_t>(primitives[i].topology));
    if (primitives[i].indices) json.key("indices").uint64(*primitives[i].indices);
    if ((*materials)[i]) {
      const Result<std::uint32_t> index = materials_.add((*materials)[i]);
      if (!index) return index.error();
      json.key("material").uint64(*index);
    }
    json.end_object();
  }
  json.end_array().end_object();
  return meshes_[{mesh, material}] = file_.add_once("meshes", text);
}

Result<const MeshExporter::Geometry*> MeshExporter::geometry_of(Asset mesh) {
  const Result<Blob<Mesh>> blob = content_.blob<Mesh>(mesh);
  if (!blob) return blob.error();
  const AssetInfo info = *content_.find(mesh);
  if (const auto known = geometries_.find(info.file); known != geometries_.end()) return &known->second;

  Result<Geometry> geometry = export_geometry(**blob, file_);
  if (!geometry) return Error{geometry.error().code, std::string(info.path) + ": " + geometry.error().message};
  return &(geometries_[info.file] = *std::move(geometry));
}

// A scene may pair a list with another mesh than its own; primitives past its end get the default material.
Result<std::vector<Asset>> MeshExporter::material_of_each(Asset material, std::size_t primitives) const {
  const std::optional<AssetInfo> info = content_.find(material);
  if (!info || info->type != BlobTraits<MaterialList>::layout.name) return std::vector<Asset>(primitives, material);

  const Result<Blob<MaterialList>> list = content_.blob<MaterialList>(material);
  if (!list) return list.error();
  const std::span<const Asset> listed = (*list)->materials();
  std::vector<Asset> each(primitives);
  std::copy_n(listed.begin(), std::min(listed.size(), primitives), each.begin());
  return each;
}

}  // namespace kiln::cli
