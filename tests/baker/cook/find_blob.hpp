// Reads a cooked model's blobs as a game would.
#pragma once

#include <stdexcept>

#include "cook/cooked_model.hpp"
#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"

namespace kiln::test {

inline const baker::CookedAsset& find_asset(const baker::CookedModel& model, Asset id) {
  for (const baker::CookedAsset& asset : model.assets) {
    if (Asset::of(asset.path) == id) return asset;
  }
  throw std::runtime_error("the model has no such asset");
}

template <class T>
T find_blob(const baker::CookedModel& model, Asset id) {
  const baker::CookedAsset& asset = find_asset(model, id);
  if (asset.type != &BlobTraits<T>::layout || !verify_blob(*asset.type, asset.bytes.span())) {
    throw std::runtime_error(asset.path + " is not a valid blob of that type");
  }
  return T::root(asset.bytes.data());
}

}  // namespace kiln::test
