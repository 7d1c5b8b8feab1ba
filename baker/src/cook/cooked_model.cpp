#include "cook/cooked_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>
#include <utility>

#include "cook/material/cook_material.hpp"
#include "cook/mesh/cook_mesh.hpp"
#include "cook/node_ids.hpp"
#include "cook/unique_names.hpp"
#include "import/import_model.hpp"
#include "kiln/hash.hpp"
#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"

namespace kiln::baker {
namespace {

template <class Raw>
std::vector<NameRequest> names_of(const std::vector<Raw>& things) {
  std::vector<NameRequest> requests;
  requests.reserve(things.size());
  for (const Raw& thing : things) requests.push_back({.name = thing.name});
  return requests;
}

class ModelCook {
 public:
  ModelCook(const std::string& path, const RawModel& raw, const CookSettings& settings, Diagnostics& diagnostics)
      : path_(path), raw_(raw), settings_(settings), diagnostics_(diagnostics) {}

  std::optional<CookedModel> cook(TextureCache* textures) && {
    if (!add_materials(textures) || !cook_meshes()) return std::nullopt;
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

  bool add_materials(TextureCache* textures) {
    std::optional<CookedMaterials> cooked =
        cook_materials(path_, raw_.materials, raw_.images, settings_.textures, textures, diagnostics_);
    if (!cooked) return false;
    cooked_.assets = std::move(cooked->images);
    material_names_ = unique_names(names_of(raw_.materials), "material",
                                   [&](std::size_t i) { return NameHints{.hashes = {cooked->identities[i]}}; });
    for (std::size_t i = 0; i < material_names_.size(); ++i) {
      materials_.push_back(add(std::move(cooked->materials[i]), "material", material_names_[i]));
    }
    return true;
  }

  bool cook_meshes() {
    std::vector<CookedAsset> assets(raw_.meshes.size());
    for (std::size_t i = 0; i < assets.size(); ++i) {
      if (raw_.meshes[i].primitives.empty()) continue;
      const Result<Mesh::Draft> mesh = cook_mesh(raw_.meshes[i], settings_.mesh);
      if (!mesh) {
        diagnostics_.error({.file = path_}, fmt::format("meshes[{}]: {}", i, mesh.error().message));
        return false;
      }
      assets[i] = to_asset(*mesh);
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
    return true;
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
    return add(to_asset(MaterialList::Draft{.materials = each}), "materials", mesh_name);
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
                               .position = node.transform.position * settings_.mesh.scale,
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
  Diagnostics& diagnostics_;
  CookedModel cooked_;

  // By position in the file.
  std::vector<Asset> materials_;
  std::vector<std::string> material_names_;
  std::vector<Drawn> meshes_;
  std::vector<std::string> mesh_names_;
};

}  // namespace

std::optional<CookedModel> cook_model(const std::string& path, const CookSettings& settings, Inputs& inputs,
                                      Diagnostics& diagnostics, TextureCache* textures) {
  const std::optional<RawModel> raw = import_model(path, inputs, diagnostics);
  if (!raw) return std::nullopt;
  return ModelCook(path, *raw, settings, diagnostics).cook(textures);
}

LocalBounds bounds_of_mesh(const CookedAsset& mesh) {
  const Mesh view = Mesh::root(mesh.bytes.data());
  return {view.bounds_min(), view.bounds_max()};
}

}  // namespace kiln::baker
