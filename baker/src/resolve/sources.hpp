// What resolving one file needs from the others. Each is worked out once in a bake, whoever asks.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "cook/cooked_model.hpp"
#include "import/import_model.hpp"
#include "resolve/history.hpp"
#include "resolve/id_index.hpp"
#include "resolve/import_rules.hpp"
#include "resolve/target.hpp"
#include "resolve/vocabulary.hpp"
#include "source/documents.hpp"

namespace kiln::baker {

struct ModelOrPrefab {
  std::string file;
  std::string node;  // of a model; empty for its default scene

  friend auto operator<=>(const ModelOrPrefab&, const ModelOrPrefab&) = default;
};

// The "$from" of overrides, by the relative id of the entity whose "from" each replaces.
using Substitutions = std::map<std::string, ModelOrPrefab, std::less<>>;

struct PlaceableName {
  ModelOrPrefab source;
  Substitutions substitutions;

  friend auto operator<=>(const PlaceableName&, const PlaceableName&) = default;
};

// What a "from" brings. The first row is the instance itself, with an empty id; the other ids are relative to it.
struct Placeable {
  Resolved entities;
  IdIndex ids;
  bool lacks_node = false;       // it is a part that its model does not have: to be reported where that is named
  std::size_t nesting = 0;       // how deep prefabs and substitutions go in it, at most
  std::uint64_t bytes = 0;       // about what an instance takes, but for its own id
  bool has_diagnostics = false;  // in its file, or in one that it places

  // Once its entities are all there.
  void finish() {
    ids = {std::span(&entities, 1), !entities.placings[0].incomplete};
    bytes = entities.size_in_bytes();
  }
};

// All that is cooked from one file.
using AssetSet = std::map<Asset, CookedAsset>;

// An asset, but for its content.
struct AssetName {
  std::string path;
  std::string_view type;  // of the blob; empty for plain bytes
};
using AssetNames = std::map<Asset, AssetName>;

// Each answers as little as it can, so that few edits change an answer.
// Safe to use from several threads. A null result means that the file has errors, which have been reported.
class Sources {
 public:
  virtual ~Sources() = default;

  virtual Inputs& inputs() = 0;
  virtual const Vocabulary& vocabulary() = 0;
  virtual const BakeTarget& target() = 0;
  virtual Histories* histories() = 0;  // null unless the bake is for a trace
  virtual const CookSettings& cook_settings(const std::string& file) = 0;
  virtual const NodeRules& node_rules(const std::string& file) = 0;
  virtual const CookedModel* model(const std::string& file) = 0;  // without its assets
  virtual const ModelJson* model_json(const std::string& file) = 0;
  virtual const Placeable* placeable(const PlaceableName& name) = 0;
  virtual std::vector<const Placeable*> placeables(const std::vector<PlaceableName>& names) = 0;  // in parallel
  virtual const BlobSchema* blob_type(const std::string& file) = 0;
  virtual const AssetNames* asset_names(const std::string& file) = 0;
  virtual const CookedAsset* asset(const std::string& file, Asset asset) = 0;  // null if the file has none
};

}  // namespace kiln::baker
