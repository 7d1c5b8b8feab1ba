// The steps that each resolve one file's entities.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/step_context.hpp"
#include "graph/stowed.hpp"
#include "link/layer_summary.hpp"
#include "resolve/prefab_nesting.hpp"

namespace kiln::baker {

// A prefab or a model that is baked as a scene has one layer, so no edit leaves a part of its bake as it was. Its steps
// are all parts of BakeScene, which spares the cache half a dozen records for each.
inline Keep kept_for_layers(const StepKind& kind, const std::string& file, const Inputs& inputs) {
  const FileKind of_file = inputs.kind_of(file);
  return of_file == FileKind::Scene || of_file == FileKind::Layer ? kind.keep : Keep::Nothing;
}

struct OutlinePrefab {
  using Output = PrefabOutline;
  static constexpr StepKind kKind{"outline prefab"};
  std::optional<Output> run(StepContext& context) const { return outline_prefab(file, context); }

  std::string file;
};

struct CheckNesting {
  using Output = Nesting;
  static constexpr StepKind kKind{"check nesting", Keep::Output};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct ResolvePlaceable {
  using Output = Placeable;
  static constexpr StepKind kKind{"resolve placeable", Keep::Output};
  std::string subject() const;
  void lead(StepContext& context) const;
  std::optional<Output> run(StepContext& context) const;

  PlaceableName name;
};

// Of a scene's own file, a layer, or a model or prefab that is baked as a scene. Always gives a layer.
struct ResolveLayer {
  using Output = Layer;
  static constexpr StepKind kKind{"resolve layer", Keep::Fingerprint};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, file, inputs); }
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct LayerSummary {
  LayerSettings settings;
  AssetSources asset_sources;
  bool complete = true;  // false if entities may be missing because of an error
  Stowed<BulkArray<std::uint64_t>> id_hashes;
  Stowed<IdDetails> id_details;
  Stowed<std::vector<OuterId>> outer_ids;
  Stowed<std::vector<FormerIdEntry>> former_ids;
};

struct SummarizeLayer {
  using Output = LayerSummary;
  static constexpr StepKind kKind{"summarize layer", Keep::Output};
  Keep keep(const Inputs& inputs) const { return kept_for_layers(kKind, file, inputs); }
  void lead(StepContext& context) const { context.watch(ResolveLayer{file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

template <class Step>
std::vector<Step> steps_for(const std::vector<std::string>& files) {
  std::vector<Step> steps;
  steps.reserve(files.size());
  for (const std::string& file : files) steps.push_back({file});
  return steps;
}

}  // namespace kiln::baker
