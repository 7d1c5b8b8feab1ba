// Finds the entity that each of a layer's references means. Most are in the layer itself; only the others need the
// scene.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "resolve/link.hpp"

namespace kiln::baker {

struct Target {
  std::uint64_t hash = 0;   // of its id; zero if the reference is dangling or no longer used
  std::uint32_t layer = 0;  // in its scene
  LayerRow at;
  std::uint32_t id_length = 0;  // its own id is this much of the reference's
};

struct Bindings {
  std::vector<std::vector<Target>> targets;  // for each piece, for each reference
  std::set<std::uint32_t> tied_layers;       // the other layers that parents and hard references lead into
};

// The scenes that references may lead into, by path.
class Scenes {
 public:
  virtual ~Scenes() = default;
  virtual const IdIndex& ids(const std::string& scene) = 0;
  virtual std::vector<const Layer*> layers(const std::string& scene) = 0;
};

struct LayerInScene {
  const std::string& scene;
  std::uint32_t position;  // among the scene's layers
  const Layer& layer;
  const IdIndex& summary;
};

// Reports the dangling ones.
Bindings bind(const LayerInScene& layer, Scenes& scenes, Sources& sources, Diagnostics& diagnostics);

}  // namespace kiln::baker
