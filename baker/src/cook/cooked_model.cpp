#include "cook/cooked_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <unordered_set>
#include <utility>

#include "cook/cook_material.hpp"
#include "cook/cook_mesh.hpp"
#include "cook/node_ids.hpp"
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

template <class Raw>
std::vector<NameRequest> names_of(const std::vector<Raw>& things) {
  std::vector<NameRequest> requests;
  requests.reserve(things.size());
  for (const Raw& thing : things) requests.push_back({.name = thing.name});
  return requests;
}

class ModelCook {
 public:
  ModelCook(const std::string& path, const RawModel& raw) : path_(path), raw_(raw) {}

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
      if (image && paths.insert(path).second) cooked_.assets.push_back(image_asset(*image, path));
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
      materials_.push_back(add(std::move(assets[i]), "material", material_names_[i]));
    }
  }

  void cook_meshes() {
    std::vector<CookedAsset> assets;
    assets.reserve(raw_.meshes.size());
    for (const RawMesh& mesh : raw_.meshes) {
      assets.push_back(mesh.primitives.empty() ? CookedAsset() : to_asset<Mesh>(cook_mesh(mesh)));
    }
    mesh_names_ = unique_names(names_of(raw_.meshes), "mesh", [&](std::size_t i) {
      const std::uint64_t geometry = checksum(assets[i].bytes.span());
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
                               .position = node.transform.position,
                               .rotation = node.transform.rotation,
                               .scale = node.transform.scale,
                               .mesh = drawn.mesh,
                               .material = drawn.material});
      cooked_.by_id.push_back(static_cast<std::uint32_t>(i));
    }
    std::ranges::sort(cooked_.by_id, {}, [&](std::uint32_t i) -> std::string_view { return cooked_.nodes[i].id; });
  }

  const std::string& path_;
  const RawModel& raw_;
  CookedModel cooked_;

  // By position in the file.
  std::vector<Asset> images_;
  std::vector<Asset> materials_;
  std::vector<std::string> material_names_;
  std::vector<Drawn> meshes_;
  std::vector<std::string> mesh_names_;
};

}  // namespace

std::optional<CookedModel> cook_model(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<RawModel> raw = import_model(path, inputs, diagnostics);
  if (!raw) return std::nullopt;
  return ModelCook(path, *raw).cook();
}

std::optional<CookedAsset> cook_image(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<RawImage> raw = import_image_file(path, inputs, diagnostics);
  if (!raw) return std::nullopt;
  return image_asset(*raw, path);
}

}  // namespace kiln::baker
