// Answers what resolving asks with steps. The schemas must have been read without errors.
#pragma once

#include "graph/step_context.hpp"
#include "resolve/sources.hpp"

namespace kiln::baker {

class StepSources final : public Sources {
 public:
  explicit StepSources(StepContext& context);

  Inputs& inputs() override { return context_; }
  const Vocabulary& vocabulary() override { return vocabulary_; }
  const BakeTarget& target() override;
  Histories* histories() override;
  const CookSettings& cook_settings(const std::string& file) override;
  const NodeRules& node_rules(const std::string& file) override;
  const CookedModel* model(const std::string& file) override;
  const ModelJson* model_json(const std::string& file) override;
  const Placeable* placeable(const PlaceableName& name) override;
  std::vector<const Placeable*> placeables(const std::vector<PlaceableName>& names) override;
  const BlobSchema* blob_type(const std::string& file) override;
  const AssetNames* asset_names(const std::string& file) override;
  const CookedAsset* asset(const std::string& file, Asset asset) override;

 private:
  StepContext& context_;
  const Vocabulary& vocabulary_;
};

}  // namespace kiln::baker
