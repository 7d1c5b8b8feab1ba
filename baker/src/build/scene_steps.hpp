// From a scene's layers to its sections. Only linking sees all the ids, and only their hashes; everything after it
// works on one layer, one cluster of layers or one section, so that an edit reaches as few steps as it can.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "build/step_graph.hpp"
#include "write/catalog_writer.hpp"

namespace kiln::baker {

struct BakeScene {
  struct Output {
    BakedScene scene;  // of no use after an error
    std::set<std::string> asset_files;
  };
  std::string key() const { return step_key({"bake scene", scene}); }
  std::optional<Output> run(StepContext& context) const;

  std::string scene;
};

// Cooks a blob and checks its links. Gives the files that its assets are cooked from.
struct FollowBlob {
  using Output = std::set<std::string>;
  std::string key() const { return step_key({"follow blob", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

}  // namespace kiln::baker
