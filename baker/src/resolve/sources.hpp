// What resolving one file needs from the others. Each is worked out once in a bake, whoever asks.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "cook/cooked_model.hpp"
#include "resolve/documents.hpp"
#include "resolve/resolved.hpp"
#include "resolve/vocabulary.hpp"

namespace kiln::baker {

// What a "from" brings. The first row is the instance itself, with an empty id; the other ids are relative to it.
struct Placeable {
  Resolved entities;
  const CookedModel* lacking = nullptr;  // a model that has no such node: to be reported where that is named
};

// All that is cooked from one file.
using AssetSet = std::map<Asset, CookedAsset>;

// Safe to use from several threads. A null result means that the file has errors, which have been reported.
class Sources {
 public:
  virtual ~Sources() = default;

  virtual Inputs& inputs() = 0;
  virtual const Vocabulary& vocabulary() = 0;
  virtual const Placeable* placeable(const std::string& file, const std::string& part) = 0;
  virtual const AssetSet* assets(const std::string& file) = 0;
};

}  // namespace kiln::baker
