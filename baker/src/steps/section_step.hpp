// Writes one section, after the custom entity bakers and section passes have edited it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graph/stowed.hpp"
#include "steps/layer_steps.hpp"
#include "write/section_writer.hpp"

namespace kiln::baker {

struct SectionShare {
  std::string section;
  Stowed<Fragment> fragment;
};

struct WriteSection {
  struct Output {
    BakedSection section;
    AssetSet made_assets;                                               // by custom bakers
    AssetSources asset_sources;                                         // that they have named
    Transient<std::vector<std::shared_ptr<const Fragment>>> fragments;  // for a trace
  };
  static constexpr StepKind kKind{"write section", Keep::Output, "its entities changed"};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, scene, inputs); }
  void key(Encoder& out) const;
  std::string subject() const;
  std::optional<Output> run(StepContext& context) const;

  std::string scene;
  std::vector<const SectionShare*> shares;
};

// One file may have entities in thousands of sections, each with something to report.
struct KeepDocument {
  using Output = std::optional<JsonDocument>;
  static constexpr StepKind kKind{"keep document"};
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

}  // namespace kiln::baker
