#include "steps/step_sources.hpp"

#include "base/soundness.hpp"
#include "graph/step_graph.hpp"
#include "steps/asset_steps.hpp"
#include "steps/layer_steps.hpp"
#include "steps/project_steps.hpp"
#include "steps/step_settings.hpp"

namespace kiln::baker {

StepSources::StepSources(StepContext& context)
    : context_(context), vocabulary_(require_present(context.need(ReadSchemas{}))) {}

const BakeTarget& StepSources::target() {
  return *context_.need(ReadTarget{});
}

Histories* StepSources::histories() {
  return step_settings(context_).histories;
}

const CookSettings& StepSources::cook_settings(const std::string& file) {
  return *context_.need(MatchCookRules{file});
}

const NodeRules& StepSources::node_rules(const std::string& file) {
  return *context_.need(MatchNodeRules{file});
}

const CookedModel* StepSources::model(const std::string& file) {
  const DescribeModel::Output* model = context_.need(DescribeModel{file});
  return model != nullptr ? *model : nullptr;
}

const ModelJson* StepSources::model_json(const std::string& file) {
  return context_.need(ReadModelJson{file});
}

const Placeable* StepSources::placeable(const PlaceableName& name) {
  return context_.need(ResolvePlaceable{name});
}

std::vector<const Placeable*> StepSources::placeables(const std::vector<PlaceableName>& names) {
  std::vector<ResolvePlaceable> steps;
  steps.reserve(names.size());
  for (const PlaceableName& name : names) steps.push_back({name});
  return context_.need_all(steps);
}

const BlobSchema* StepSources::blob_type(const std::string& file) {
  return *context_.need(ReadBlobType{file});
}

const AssetNames* StepSources::asset_names(const std::string& file) {
  return context_.need(NameAssets{file});
}

const CookedAsset* StepSources::asset(const std::string& file, Asset asset) {
  return context_.need(PickAsset{file, asset});
}

}  // namespace kiln::baker
