// Ties a scene's layers to each other, from their summaries. A layer itself is read only to report an error.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "link/scene_ids.hpp"
#include "resolve/locator.hpp"

namespace kiln::baker {

// The scenes that references may lead into, by path.
class Scenes {
 public:
  virtual ~Scenes() = default;
  virtual const SceneIds& ids(const std::string& scene) = 0;
  virtual const std::vector<std::string>& layer_files(const std::string& scene) = 0;  // the scene's own is first
  virtual const Layer& layer(const std::string& file) = 0;
};

// What an OuterId means. It says nothing of where the entity is, unless that matters to the layer that refers to it.
struct OuterReferent {
  std::string scene;
  std::string id;
  std::uint64_t hash = 0;       // of the entity's own id; zero if there is none
  std::uint32_t id_length = 0;  // its own id is this much of `id`
  std::string tied_layer;       // the file that has it, if the two layers must be placed together
  bool left_out = false;        // of the bake's target, if they need not be
  bool may_be_lost = false;     // through an error that has been reported
};

struct LayerToLink {
  std::shared_ptr<const std::vector<OuterId>> outer_ids;
  std::shared_ptr<const std::vector<FormerIdEntry>> former_ids;
};

struct Linked {
  std::vector<std::vector<OuterReferent>> referents;  // for each layer, for each of its outer ids
  std::vector<std::vector<std::uint32_t>> clusters;   // see Cluster: each one's layers, ascending
};

// Reports each id that is used twice, and any two that have one hash.
Linked link(const std::string& scene, std::span<const LayerToLink> layers, bool has_cells, Scenes& scenes,
            Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
