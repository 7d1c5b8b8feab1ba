#include "cook/cooked_model.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base/soundness.hpp"
#include "cook/cook_clip.hpp"
#include "cook/cook_nodes.hpp"
#include "cook/cook_skeleton.hpp"
#include "cook/material/cook_material.hpp"
#include "cook/mesh/cook_mesh.hpp"
#include "cook/mesh_names.hpp"
#include "cook/node_ids.hpp"
#include "cook/unique_names.hpp"
#include "import/import_model.hpp"
#include "kiln/hash.hpp"
#include "kiln/materials.hpp"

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
    if (!add_materials(textures) || !add_meshes()) return std::nullopt;
    const Skeleton::Draft skeleton = cook_skeleton(raw_, node_ids(raw_, mesh_names_), settings_);
    cooked_.skeleton = add(to_asset(skeleton), "skeleton");
    if (!add_clips(skeleton)) return std::nullopt;
    cook_nodes(raw_, skeleton, meshes_, settings_.mesh.scale, cooked_);
    return std::move(cooked_);
  }

 private:
  Asset add(CookedAsset asset, std::string_view kind, std::string_view name = "") {
    asset.path = fmt::format("{}#{}{}", path_, kind, name);
    return Asset::of(cooked_.assets.emplace_back(std::move(asset)).path);
  }

  // Cooks the elements of one of the file's arrays, in parallel. Nothing if there was an error.
  template <class Raw, class Cook>
  std::optional<std::vector<CookedAsset>> cook_each(const std::vector<Raw>& things, std::string_view array, Cook cook) {
    std::vector<CookedAsset> assets(things.size());
    std::vector<std::string> faults(things.size());
    tbb::parallel_for(std::size_t{0}, things.size(), [&](std::size_t i) {
      Result<CookedAsset> asset = cook(things[i]);
      if (asset) {
        assets[i] = *std::move(asset);
      } else {
        faults[i] = asset.error().message;
      }
    });
    const std::size_t errors = diagnostics_.error_count();
    for (std::size_t i = 0; i < faults.size(); ++i) {
      if (!faults[i].empty()) diagnostics_.error({.file = path_}, fmt::format("{}[{}]: {}", array, i, faults[i]));
    }
    return diagnostics_.error_count() == errors ? std::optional(std::move(assets)) : std::nullopt;
  }

  bool add_materials(TextureCache* textures) {
    std::optional<CookedMaterials> cooked = cook_materials(path_, raw_.materials, raw_.images, settings_.textures,
                                                           settings_.mesh.scale, textures, diagnostics_);
    if (!cooked) return false;
    cooked_.assets = std::move(cooked->images);
    material_names_ = unique_names(names_of(raw_.materials), "material",
                                   [&](std::size_t i) { return NameHints{.hashes = {cooked->identities[i]}}; });
    for (std::size_t i = 0; i < material_names_.size(); ++i) {
      materials_.push_back(add(std::move(cooked->materials[i]), "material:", material_names_[i]));
    }
    std::vector<NameRequest> variants;
    variants.reserve(raw_.variants.size());
    for (const std::string& name : raw_.variants) variants.push_back({.name = name});
    cooked_.variants =
        unique_names(variants, "variant", [](std::size_t /*variant*/) { return NameHints{.hashes = {0}}; });
    return true;
  }

  bool add_meshes() {
    auto assets = cook_each(raw_.meshes, "meshes", [&](const RawMesh& raw) -> Result<CookedAsset> {
      if (raw.primitives.empty() || raw.same_as >= 0) return CookedAsset();
      const Result<Mesh::Draft> mesh = cook_mesh(raw, settings_.mesh);
      if (!mesh) return mesh.error();
      CookedAsset asset = to_asset(*mesh);
      if (asset.bytes.size() == 0) return Error{ErrorCode::Limit, "it is too large for a blob"};
      return asset;
    });
    if (!assets) return false;
    const auto shape_of = [&](std::size_t i) {
      return raw_.meshes[i].same_as >= 0 ? static_cast<std::size_t>(raw_.meshes[i].same_as) : i;
    };
    mesh_names_ = mesh_names(raw_.meshes, names_of(raw_.meshes), material_names_);
    meshes_.resize(assets->size());
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
      if (raw_.meshes[i].primitives.empty()) continue;
      meshes_[i].blob = Mesh::root((*assets)[shape_of(i)].bytes.data());
      meshes_[i].instance.mesh = add((*assets)[shape_of(i)], "mesh:", mesh_names_[i]);
      meshes_[i].instance.material = material_for(raw_.meshes[i], mesh_names_[i]);
    }
    return true;
  }

  Asset material_for(const RawMesh& mesh, std::string_view mesh_name) {
    MaterialList::Draft list;
    for (const RawPrimitive& primitive : mesh.primitives) {
      list.materials.push_back(primitive.material < 0 ? Asset() : materials_[primitive.material]);
    }
    std::map<std::int32_t, std::vector<Asset>> variants;
    for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
      for (const auto& [variant, material] : mesh.primitives[i].variants) {
        variants.try_emplace(variant, list.materials).first->second[i] = materials_[material];
      }
    }
    for (auto& [variant, materials] : variants)
      list.variants.push_back({cooked_.variants[variant], std::move(materials)});
    const Asset first = list.materials[0];
    if (variants.empty() && std::ranges::count(list.materials, first) == std::ssize(list.materials)) return first;
    return add(to_asset(list), "materials:", mesh_name);
  }

  bool add_clips(const Skeleton::Draft& skeleton) {
    if (raw_.clips.empty()) return true;
    std::vector<std::uint64_t> keys;
    keys.reserve(skeleton.nodes.size());
    for (const SkeletonNode& node : skeleton.nodes) keys.push_back(node.key);
    auto assets = cook_each(raw_.clips, "animations", [&](const RawClip& raw) -> Result<CookedAsset> {
      const std::optional<Clip::Draft> clip = cook_clip(raw, keys, settings_.mesh.scale);
      if (!clip) return Error{ErrorCode::Limit, "at this scale it is too large for floats"};
      return to_asset(*clip);
    });
    if (!assets) return false;
    ClipList::Draft list{.names = unique_names(names_of(raw_.clips), "clip", [&](std::size_t i) {
                           const Bytes unscaled = write_blob(cook_clip(raw_.clips[i], keys, 1).value());
                           return NameHints{.hashes = {checksum(unscaled.span())}};
                         })};
    for (std::size_t i = 0; i < assets->size(); ++i)
      list.clips.push_back(add(std::move((*assets)[i]), "clip:", list.names[i]));
    cooked_.clips = add(to_asset(list), "clips");
    return true;
  }

  const std::string& path_;
  const RawModel& raw_;
  const CookSettings& settings_;
  Diagnostics& diagnostics_;
  CookedModel cooked_;

  // By position in the file.
  std::vector<Asset> materials_;
  std::vector<std::string> material_names_;
  std::vector<DrawnMesh> meshes_;
  std::vector<std::string> mesh_names_;
};

}  // namespace

const CookedNode* CookedModel::find(std::string_view id) const {
  const auto found =
      std::ranges::lower_bound(by_id, id, {}, [&](std::uint32_t node) -> std::string_view { return nodes[node].id; });
  return found != by_id.end() && nodes[*found].id == id ? &nodes[*found] : nullptr;
}

bool CookedModel::is_sound() const {
  std::vector<std::int32_t> ancestors = {-1};
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    while (!ancestors.empty() && ancestors.back() != nodes[index].parent) ancestors.pop_back();
    if (ancestors.empty() || nodes[index].id.empty()) return false;
    ancestors.push_back(static_cast<std::int32_t>(index));
  }
  const auto are_nodes = [&](const std::vector<std::uint32_t>& positions) {
    return std::ranges::all_of(positions, [&](std::uint32_t position) { return position < nodes.size(); });
  };
  return std::ranges::all_of(scenes, are_nodes, &CookedScene::roots) && by_id.size() == nodes.size() &&
         are_nodes(by_id) && ascends(by_id, [&](std::uint32_t node) -> std::string_view { return nodes[node].id; });
}

std::optional<CookedModel> cook_model(const std::string& path, const CookSettings& settings, Inputs& inputs,
                                      Diagnostics& diagnostics, TextureCache* textures) {
  const std::optional<RawModel> raw = import_model(path, inputs, diagnostics);
  if (!raw) return std::nullopt;
  return ModelCook(path, *raw, settings, diagnostics).cook(textures);
}

}  // namespace kiln::baker
