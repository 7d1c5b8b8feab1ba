// The steps that see a whole scene's layers, and only their summaries.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/soundness.hpp"
#include "link/link.hpp"
#include "place/place.hpp"
#include "steps/layer_steps.hpp"

namespace kiln::baker {

// In these, `file` is the scene.
struct ListLayers {
  struct Output {
    std::vector<std::string> files;  // the scene's own, then those that it includes
    std::vector<const LayerSummary*> summaries;
  };
  static constexpr StepKind kKind{"list layers"};
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct SettleScene {
  using Output = SceneSettings;
  static constexpr StepKind kKind{"the settings of", Keep::Fact};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, file, inputs); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// A step that has asked for an id depends on this. The index itself is built only if one of those runs.
struct IndexScene {
  class Index;
  using Output = std::shared_ptr<Index>;
  static constexpr StepKind kKind{"the ids of", Keep::Fact};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, file, inputs); }
  static void fingerprint(const Output& index, Encoder& out);
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

using OuterReferents = Stowed<std::vector<OuterReferent>>;

struct LinkScene {
  struct Output {
    bool is_sound() const;

    std::map<std::string, OuterReferents> referents;  // by layer
    std::vector<std::vector<std::string>> clusters;   // each one's layers, sorted
  };
  static constexpr StepKind kKind{"link scene", Keep::Output};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, file, inputs); }
  void lead(StepContext& context) const { context.watch(ListLayers{file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// One layer's share of a link, which an edit to another layer seldom changes.
struct PickReferents {
  using Output = OuterReferents;
  static constexpr StepKind kKind{"the entities outside", Keep::Fact};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, file, inputs); }
  std::string subject() const { return layer + " that it names in " + file; }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
  std::string layer;
};

class StepScenes final : public Scenes {
 public:
  explicit StepScenes(StepContext& context) : context_(context) {}

  const SceneIds& ids(const std::string& scene) override;
  const std::vector<std::string>& layer_files(const std::string& scene) override;
  const Layer& layer(const std::string& file) override { return *context_.need(ResolveLayer{file}); }

  // Where an entity is written, or else the scene as a whole.
  Location locate(const std::string& scene, std::string_view id, Locator& locator);

 private:
  StepContext& context_;
  std::map<std::string, const SceneIds*> ids_;
};

}  // namespace kiln::baker
