#include "cook/cooked_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>
#include <utility>

#include "cook/cook_material.hpp"
#include "cook/cook_mesh.hpp"
#include "cook/node_ids.hpp"
#include "cook/scale_mesh.hpp"
#include "cook/unique_names.hpp"
#include "import/import_model.hpp"
#include "kiln/assets.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

template <class T>
CookedAsset to_asset(const typename T::Draft& draft) {
  CookedAsset asset{.type = &BlobTraits<T>::layout, .bytes = write_blob(draft)};
  asset.needs = assets_in(*asset.type, asset.bytes.span());
  return asset;
}

std::string path_of(const RawImage& image) {
  return image.path.empty() ? "#image:" + hash_content(image.bytes.span()).hex() : image.path;
}

CookedAsset image_asset(const RawImage& image, const std::string& path) {
  CookedAsset asset = to_asset<Image>(cook_image(image));
  asset.path = path;
  return asset;
}

CookedAsset mesh_asset(const RawMesh& mesh, float scale) {
  if (mesh.primitives.empty()) return {};
  return to_asset<Mesh>(scale == 1 ? cook_mesh(mesh) : cook_mesh(scale_mesh(mesh, scale)));
}

bool has_finite_meshes(const CookedModel& model) {
  return std::ranges::all_of(model.assets, [](const CookedAsset& asset) {
    if (asset.type != &BlobTraits<Mesh>::layout) return true;
    const Mesh mesh = Mesh::root(asset.bytes.data());
    const Vec3 size = mesh.bounds_max() - mesh.bounds_min();
    return std::isfinite(size.x + size.y + size.z);
  });
}

template <class Raw>
std::vector<NameRequest> names_of(const std::vector<Raw>& things) {
  std::vector<NameRequest> requests;
  requests.reserve(things.size());
  for (const Raw& thing : things) requests.push_back({.name = thing.name});
  return requests;
}

class ModelCook {
 public:
  ModelCook(const std::string& path, const RawModel& raw, const CookSettings& settings)
      : path_(path), raw_(raw), settings_(settings) {}

  CookedModel cook() && {
    cook_images();
    cook_materials();
    cook_meshes();
    cook_nodes();
    return std::move(cooked_);
  }

 private:
  struct Drawn {
    Asset mesh;
    Asset material;
  };

  Asset add(CookedAsset asset, std::string_view kind, std::string_view name) {
    asset.path = fmt::format("{}#{}:{}", path_, kind, name);
    return Asset::of(cooked_.assets.emplace_back(std::move(asset)).path);
  }

  void cook_images() {
    std::unordered_set<std::string> paths;
    for (const std::optional<RawImage>& image : raw_.images) {
      const std::string path = image ? path_of(*image) : "";
      images_.push_back(Asset::of(path));
      if (image && settings_.keeps_textures && paths.insert(path).second)
        cooked_.assets.push_back(image_asset(*image, path));
    }
  }

  void cook_materials() {
    std::vector<CookedAsset> assets;
    assets.reserve(raw_.materials.size());
    for (const RawMaterial& material : raw_.materials) {
      assets.push_back(to_asset<Material>(cook_material(material, images_)));
    }
    material_names_ = unique_names(names_of(raw_.materials), "material", [&](std::size_t i) {
      return NameHints{.hashes = {checksum(assets[i].bytes.span())}};
    });
    for (std::size_t i = 0; i < assets.size(); ++i) {
      if (!settings_.keeps_textures) assets[i] = to_asset<Material>(raw_.materials[i].settings);
      materials_.push_back(add(std::move(assets[i]), "material", material_names_[i]));
    }
  }

  void cook_meshes() {
    std::vector<CookedAsset> assets;
    assets.reserve(raw_.meshes.size());
    for (const RawMesh& mesh : raw_.meshes) {
      assets.push_back(mesh_asset(mesh, settings_.scale));
    }
    mesh_names_ = unique_names(names_of(raw_.meshes), "mesh", [&](std::size_t i) {
      const Bytes unscaled = settings_.scale == 1 ? assets[i].bytes : mesh_asset(raw_.meshes[i], 1).bytes;
      const std::uint64_t geometry = checksum(unscaled.span());
      return NameHints{.hashes = {geometry, geometry ^ hash_materials(raw_.meshes[i])}};
    });
    meshes_.resize(assets.size());
    for (std::size_t i = 0; i < assets.size(); ++i) {
      if (raw_.meshes[i].primitives.empty()) continue;
      meshes_[i].mesh = add(std::move(assets[i]), "mesh", mesh_names_[i]);
      meshes_[i].material = material_for(raw_.meshes[i], mesh_names_[i]);
    }
  }

  // By name, not by asset: moving the model must not change its ids.
  std::uint64_t hash_materials(const RawMesh& mesh) const {
    std::vector<std::uint64_t> names;
    names.reserve(mesh.primitives.size());
    for (const RawPrimitive& primitive : mesh.primitives) {
      names.push_back(primitive.material < 0 ? 0 : hash_name(material_names_[primitive.material]));
    }
    return checksum(std::as_bytes(std::span(names)));
  }

  Asset material_for(const RawMesh& mesh, std::string_view mesh_name) {
    std::vector<Asset> each;
    each.reserve(mesh.primitives.size());
    for (const RawPrimitive& primitive : mesh.primitives) {
      each.push_back(primitive.material < 0 ? Asset() : materials_[primitive.material]);
    }
    if (std::ranges::count(each, each[0]) == std::ssize(each)) return each[0];
    return add(to_asset<MaterialList>({.materials = each}), "materials", mesh_name);
  }

  void cook_nodes() {
    std::vector<std::string> ids = node_ids(raw_, mesh_names_);
    cooked_.nodes.reserve(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const RawNode& node = raw_.nodes[i];
      const Drawn drawn = node.mesh < 0 ? Drawn() : meshes_[node.mesh];
      cooked_.nodes.push_back({.id = std::move(ids[i]),
                               .name = node.name,
                               .parent = node.parent,
                               .in_scene = node.in_scene,
                               .position = node.transform.position * settings_.scale,
                               .rotation = node.transform.rotation,
                               .scale = node.transform.scale,
                               .mesh = drawn.mesh,
                               .material = drawn.material,
                               .index = node.index,
                               .has_extras = node.has_extras});
      cooked_.by_id.push_back(static_cast<std::uint32_t>(i));
    }
    std::ranges::sort(cooked_.by_id, {}, [&](std::uint32_t i) -> std::string_view { return cooked_.nodes[i].id; });
  }

  const std::string& path_;
  const RawModel& raw_;
  const CookSettings& settings_;
  CookedModel cooked_;

  // By position in the file.
  std::vector<Asset> images_;
  std::vector<Asset> materials_;
  std::vector<std::string> material_names_;
  std::vector<Drawn> meshes_;
  std::vector<std::string> mesh_names_;
};

}  // namespace

std::optional<CookedModel> cook_model(const std::string& path, const CookSettings& settings, Inputs& inputs,
                                      Diagnostics& diagnostics) {
  const std::optional<RawModel> raw = import_model(path, inputs, diagnostics);
  if (!raw) return std::nullopt;
  CookedModel model = ModelCook(path, *raw, settings).cook();
  if (settings.scale == 1 || has_finite_meshes(model)) return model;
  diagnostics.error({.file = path}, fmt::format("at a scale of {}, a mesh is too large for floats", settings.scale));
  return std::nullopt;
}

LocalBounds bounds_of_mesh(const CookedAsset& mesh) {
  const Mesh view = Mesh::root(mesh.bytes.data());
  return {view.bounds_min(), view.bounds_max()};
}

std::optional<CookedAsset> cook_image(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<RawImage> raw = import_image_file(path, inputs, diagnostics);
  if (!raw) return std::nullopt;
  return image_asset(*raw, path);
}

}  // namespace kiln::baker
