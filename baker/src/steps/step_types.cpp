// The one place that instantiates the steps' codecs.
#include "steps/step_types.hpp"

#include <array>

#include "graph/limits_step.hpp"
#include "graph/step_type.hpp"
#include "steps/asset_reach.hpp"
#include "steps/asset_steps.hpp"
#include "steps/codecs.hpp"
#include "steps/import_step.hpp"
#include "steps/project_steps.hpp"
#include "steps/scene_steps.hpp"
#include "steps/survey_steps.hpp"
#include "steps/texture_steps.hpp"

namespace kiln::baker {

// Whoever needs one of these takes over its dependencies, so no record names it.
template const StepType& type_of<ReadProject>();
template const StepType& type_of<ReadModelJson>();
template const StepType& type_of<ListAssets>();
template const StepType& type_of<OutlinePrefab>();
template const StepType& type_of<ListLayers>();
template const StepType& type_of<ListAssetsOf>();
template const StepType& type_of<NameScene>();
template const StepType& type_of<IndexSceneAssets>();
template const StepType& type_of<KeepDocument>();
template const StepType& type_of<CookTexture>();
template const StepType& type_of<WriteSection>();

// Each of these must be in step_types().
template const StepType& type_of<ReadLimits>();
template const StepType& type_of<ReadImportLimits>();
template const StepType& type_of<ReadSchemas>();
template const StepType& type_of<ReadTarget>();
template const StepType& type_of<MatchCookRules>();
template const StepType& type_of<MatchNodeRules>();
template const StepType& type_of<IdentifyCustomBakers>();
template const StepType& type_of<CheckForEditors>();
template const StepType& type_of<ImportFile>();
template const StepType& type_of<CookModel>();
template const StepType& type_of<DescribeModel>();
template const StepType& type_of<ListNodes>();
template const StepType& type_of<ReadBlobType>();
template const StepType& type_of<CookBlob>();
template const StepType& type_of<CookAssets>();
template const StepType& type_of<NameAssets>();
template const StepType& type_of<PickAsset>();
template const StepType& type_of<CheckNesting>();
template const StepType& type_of<ResolvePlaceable>();
template const StepType& type_of<ResolveLayer>();
template const StepType& type_of<SummarizeLayer>();
template const StepType& type_of<SettleScene>();
template const StepType& type_of<IndexScene>();
template const StepType& type_of<LinkScene>();
template const StepType& type_of<PickReferents>();
template const StepType& type_of<CheckLinks>();
template const StepType& type_of<FindSceneAsset>();
template const StepType& type_of<PlaceLayers>();
template const StepType& type_of<BakeScene>();
template const StepType& type_of<ListNamedFiles>();
template const StepType& type_of<SurveyCook>();

std::span<const StepType* const> step_types() {
  static const std::array types = {&type_of<ReadLimits>(),
                                   &type_of<ReadImportLimits>(),
                                   &type_of<ReadSchemas>(),
                                   &type_of<ReadTarget>(),
                                   &type_of<MatchCookRules>(),
                                   &type_of<MatchNodeRules>(),
                                   &type_of<IdentifyCustomBakers>(),
                                   &type_of<CheckForEditors>(),
                                   &type_of<ImportFile>(),
                                   &type_of<CookModel>(),
                                   &type_of<DescribeModel>(),
                                   &type_of<ListNodes>(),
                                   &type_of<ReadBlobType>(),
                                   &type_of<CookBlob>(),
                                   &type_of<CookAssets>(),
                                   &type_of<NameAssets>(),
                                   &type_of<PickAsset>(),
                                   &type_of<CheckNesting>(),
                                   &type_of<ResolvePlaceable>(),
                                   &type_of<ResolveLayer>(),
                                   &type_of<SummarizeLayer>(),
                                   &type_of<SettleScene>(),
                                   &type_of<IndexScene>(),
                                   &type_of<LinkScene>(),
                                   &type_of<PickReferents>(),
                                   &type_of<CheckLinks>(),
                                   &type_of<FindSceneAsset>(),
                                   &type_of<PlaceLayers>(),
                                   &type_of<BakeScene>(),
                                   &type_of<ListNamedFiles>(),
                                   &type_of<SurveyCook>()};
  return types;
}

}  // namespace kiln::baker
