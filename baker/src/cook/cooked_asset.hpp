// One blob, or one file's plain bytes, ready to ship.
#pragma once

#include <string>
#include <vector>

#include "kiln/blob_layout.hpp"
#include "kiln/blob_writer.hpp"
#include "kiln/bytes.hpp"
#include "kiln/field_types.hpp"

namespace kiln::baker {

struct CookedAsset {
  std::string path;                  // "kit.glb#mesh:Door"; its hash is the asset's id
  const BlobLayout* type = nullptr;  // null for plain bytes
  Bytes bytes;
  std::vector<Asset> needs;  // the assets that it names, ascending
};

// It has no path yet, and no bytes if it would be larger than kMaxBlobSize.
template <class Draft>
CookedAsset to_asset(const Draft& draft) {
  CookedAsset asset{.type = &BlobTraits<typename Draft::View>::layout, .bytes = write_blob(draft)};
  if (asset.bytes.size() != 0) asset.needs = assets_in(*asset.type, asset.bytes.span());
  return asset;
}

}  // namespace kiln::baker
