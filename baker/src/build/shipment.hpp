// What a bake ships: the scenes that were asked for, and the assets and further scenes that those reach.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "steps/scene_steps.hpp"
#include "write/catalog_writer.hpp"

namespace kiln::baker {

struct Shipment {
  std::vector<BakedScene> scenes;
  std::vector<const CookedAsset*> assets;
};

// Bakes all of it. Nothing if there was an error.
std::optional<Shipment> bake_shipment(const std::vector<std::string>& scenes, StepContext& context);

}  // namespace kiln::baker
