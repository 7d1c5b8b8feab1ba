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
  std::string problem;  // if the file is sound but has no such part: to be reported where it is named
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

// Looks up the paths that people typed, each once.
class FileFinder {
 public:
  explicit FileFinder(Inputs& inputs) : inputs_(inputs) {}

  // `typed` is all or part of the text of `where`, at which any problem is reported. Null if there is no such file.
  const std::string* find(std::string_view typed, JsonValue where, Diagnostics& diagnostics);

 private:
  Inputs& inputs_;
  std::map<std::string, FoundFile, std::less<>> found_;
};

}  // namespace kiln::baker
