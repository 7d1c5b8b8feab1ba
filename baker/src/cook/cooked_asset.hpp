// One blob, or one file's plain bytes, ready to ship.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/payload.hpp"
#include "base/soundness.hpp"
#include "kiln/blob_layout.hpp"
#include "kiln/blob_writer.hpp"
#include "kiln/field_types.hpp"

namespace kiln::baker {

struct CookedAsset {
  bool is_sound() const { return type == nullptr || bytes.size() != 0; }

  // For reading a blob, which may have come from a cache. Like as(), it throws Undecodable if that is unsafe.
  const Bytes& checked_bytes() const;
  Bytes load_checked() const;  // leaves them out of memory if they are

  template <class View>
  bool is() const {
    return type != nullptr && type->name == BlobTraits<View>::layout.name;
  }

  template <class View>
  View as() const {
    require_sound(is<View>());
    return View::root(checked_bytes().data());
  }

  std::string path;                  // "kit.glb#mesh:Door"; its hash is the asset's id
  const BlobLayout* type = nullptr;  // null for plain bytes
  Payload bytes;
  std::vector<Asset> needs;       // the assets that load with it, ascending
  std::vector<Asset> lazy_needs;  // those that only its (lazy) fields name
};

// Of a valid blob, or of no bytes.
inline CookedAsset to_asset(std::string path, const BlobLayout& type, const Bytes& blob) {
  if (blob.empty()) return {std::move(path), &type};
  return {std::move(path), &type, blob, kiln::detail::assets_in(type, blob.span()),
          kiln::detail::lazy_assets_in(type, blob.span())};
}

// It has no path yet, and no bytes if it would be larger than kMaxBlobSize.
template <class Draft>
CookedAsset to_asset(const Draft& draft) {
  return to_asset("", BlobTraits<typename Draft::View>::layout, write_blob(draft));
}

}  // namespace kiln::baker
