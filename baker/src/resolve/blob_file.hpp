// A .blob.json: a type, and a value of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolve/sources.hpp"

namespace kiln::baker {

struct CookedBlob {
  struct LinkUse {
    std::string scene;
    std::string id;
    Location location;
  };

  CookedAsset asset;
  AssetSources asset_sources;  // of the assets that it names
  std::vector<LinkUse> links;  // unchecked, because their scenes may be waiting for this blob
};

// Reads no further than the type. Null after an error.
const BlobSchema* read_blob_type(const std::string& path, Sources& sources, Diagnostics& diagnostics);

// What can be made of a file with errors is still returned, so that the files which it names are checked too.
std::optional<CookedBlob> cook_blob(const std::string& path, Sources& sources, Diagnostics& diagnostics);

}  // namespace kiln::baker
