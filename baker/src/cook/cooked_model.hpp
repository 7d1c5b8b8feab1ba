// A model as the rest of the baker sees it: a tree of nodes, and blobs. The blobs' paths are `MODEL#mesh:NAME`,
// `MODEL#material:NAME` and `MODEL#materials:MESH`. An image has its file's path or, if it is embedded,
// `#image:CONTENT_HASH`, so that models that embed the same one share it and the materials that name it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cook/cook_settings.hpp"
#include "cook/cooked_asset.hpp"
#include "kiln/components.hpp"
#include "kiln/field_types.hpp"
#include "kiln/math.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

class TextureCache;

struct CookedNode {
  std::string id;            // unique in the model, not empty, without "/"
  std::string name;          // as written; may repeat or be empty
  std::int32_t parent = -1;  // always an earlier node
  bool in_scene = false;     // whether the default scene has it; if so, it has the parent too
  Vec3 position{0, 0, 0};
  Quat rotation;  // of unit length
  Vec3 scale{1, 1, 1};
  Asset mesh;               // or none
  Asset material;           // a Material, a MaterialList, or none
  std::uint32_t index = 0;  // in the file
  bool has_extras = false;  // besides kiln_id
};

struct CookedModel {
  std::vector<CookedNode> nodes;     // depth first, in file order, the default scene's first
  std::vector<std::uint32_t> by_id;  // the nodes' positions, sorted by their ids
  std::vector<CookedAsset> assets;   // each path once
};

// Imports and cooks a .gltf or .glb. Nothing if there was an error.
std::optional<CookedModel> cook_model(const std::string& path, const CookSettings& settings, Inputs& inputs,
                                      Diagnostics& diagnostics, TextureCache* textures = nullptr);

LocalBounds bounds_of_mesh(const CookedAsset& mesh);

}  // namespace kiln::baker
