// Finds the assets that a file's fields name, and checks their types.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"
#include "resolve/sources.hpp"

namespace kiln::baker {

// A part of one of the models among `files`. Null if none has it.
const CookedAsset* find_model_part(Asset asset, const AssetSources& files, Sources& sources);

class AssetFinder {
 public:
  struct Named {
    std::string path;
    AssetSource source;
    std::string_view type;  // of the blob; empty for plain bytes
  };

  // The files that the assets are cooked from are added to `files`.
  AssetFinder(Sources& sources, AssetSources& files, Diagnostics& diagnostics)
      : sources_(sources), files_(files), diagnostics_(diagnostics), finder_(sources.inputs()) {}

  // None after an error, and for an image that the rules leave out. `type` is the full name of the blob type that it
  // must have, or empty.
  Asset find(JsonValue text, std::string_view type);

  // Null unless find() gave it.
  const Named* named(Asset asset) const;

  // A mesh that was named, here or in something that was placed. False if it is none, or its file has errors.
  Mesh mesh(Asset asset);

  // The list that came with a placed model's mesh. False for any other material.
  MaterialList material_list(Asset asset);

  // `typed` is all or part of the text of `where`. Null after an error.
  const std::string* find_file(std::string_view typed, JsonValue where);

 private:
  std::optional<Named> look_up(JsonValue text, std::string_view wanted);

  Sources& sources_;
  AssetSources& files_;
  Diagnostics& diagnostics_;
  FileFinder finder_;
  HintBudget hints_;
  std::map<Asset, Named> named_;
  std::map<Asset, Mesh> meshes_;
  std::map<Asset, MaterialList> material_lists_;
};

}  // namespace kiln::baker
