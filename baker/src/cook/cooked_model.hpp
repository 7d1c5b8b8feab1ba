// A model as the rest of the baker sees it: a tree of nodes, and blobs. The blobs' paths are `MODEL#mesh:NAME`,
// `MODEL#material:NAME`, `MODEL#materials:MESH`, `MODEL#clip:NAME`, `MODEL#clips` and `MODEL#skeleton`. An image's path
// does not name the model, so that models share it and the materials that name it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cook/cook_settings.hpp"
#include "cook/cooked_asset.hpp"
#include "kiln/components.hpp"
#include "kiln/field_types.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

class TextureCache;

struct CookedNode {
  std::string id;            // unique in the model, not empty, without "/"
  std::string name;          // as written; may repeat or be empty
  std::int32_t parent = -1;  // always an earlier node
  bool in_scene = false;     // whether the default scene has it; if so, it has the parent too
  Transform transform;
  MeshInstance drawn;  // of no mesh, if it has none
  LocalBounds bounds;
  std::vector<MorphWeight> weights;
  std::optional<Skinned> skin;  // but for its rig
  std::optional<Camera> camera;
  std::optional<Light> light;
  std::uint32_t index = 0;        // in the file
  std::int32_t in_skeleton = -1;  // -1 for a GPU instance
  bool has_extras = false;        // besides kiln_id
  bool hidden = false;            // a joint that gets no entity
  bool is_animated = false;       // by one of the model's clips
  bool moves = false;             // and not only in its morph weights
};

struct CookedScene {
  std::string name;                  // unique
  std::vector<std::uint32_t> roots;  // ascending
};

struct CookedModel {
  // By id. Null if there is none.
  const CookedNode* find(std::string_view id) const;

  bool is_sound() const;

  std::vector<CookedNode> nodes;     // depth first, in file order, the default scene's first
  std::vector<std::uint32_t> by_id;  // the nodes' positions, sorted by their ids
  std::vector<CookedScene> scenes;
  std::vector<std::string> variants;  // unique
  Asset skeleton;
  Asset clips;                      // none if it has none
  std::vector<CookedAsset> assets;  // each path once
};

// Imports and cooks a .gltf or .glb. Nothing if there was an error.
std::optional<CookedModel> cook_model(const std::string& path, const CookSettings& settings, Inputs& inputs,
                                      Diagnostics& diagnostics, TextureCache* textures = nullptr);

}  // namespace kiln::baker
