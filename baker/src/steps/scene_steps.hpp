// From a scene's layers to its sections. Only linking sees all the ids, and only their hashes; everything after it
// works on one cluster of layers or one section, so that an edit reaches as few steps as it can.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/soundness.hpp"
#include "steps/layer_steps.hpp"
#include "steps/section_step.hpp"

namespace kiln::baker {

// Binds and places a cluster's layers, and cuts them into fragments. None after an error.
struct PlaceLayers {
  using Output = std::vector<SectionShare>;
  static constexpr StepKind kKind{"place layers", Keep::Output, "the layers that are tied to it changed"};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, scene, inputs); }
  bool is_sound() const { return !layers.empty() && ascends(layers); }
  std::string subject() const;
  void lead(StepContext& context) const;
  std::optional<Output> run(StepContext& context) const;

  std::string scene;
  std::vector<std::string> layers;  // sorted
};

struct BakeScene {
  struct Output {
    std::vector<BakedSection> sections;  // none after an error
    AssetSources asset_sources;
    std::vector<CookedAsset> made_assets;                               // by custom bakers
    Transient<std::vector<std::shared_ptr<const Fragment>>> fragments;  // for a trace
  };
  static constexpr StepKind kKind{"bake scene", Keep::Output};
  void lead(StepContext& context) const;
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

}  // namespace kiln::baker
