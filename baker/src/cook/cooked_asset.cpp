#include "cook/cooked_asset.hpp"

namespace kiln::baker {
namespace {

void check_blob_of(const CookedAsset& asset, const Bytes& blob) {
  if (asset.type == nullptr) return;
  asset.bytes.check([&] { return static_cast<bool>(verify_blob(*asset.type, blob.span())); });
}

}  // namespace

const Bytes& CookedAsset::checked_bytes() const {
  const Bytes& blob = bytes.bytes();
  check_blob_of(*this, blob);
  return blob;
}

Bytes CookedAsset::load_checked() const {
  Bytes blob = bytes.load();
  check_blob_of(*this, blob);
  return blob;
}

}  // namespace kiln::baker
