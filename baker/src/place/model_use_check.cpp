#include "place/model_use_check.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "base/soundness.hpp"
#include "kiln/baker/spelling.hpp"
#include "kiln/clips.hpp"
#include "resolve/asset_finder.hpp"

namespace kiln::baker {
namespace {

bool binds_any(Clip clip, Skeleton skeleton) {
  return std::ranges::any_of(
      skeleton.nodes(), [&](const SkeletonNode& node) { return std::ranges::binary_search(clip.targets(), node.key); });
}

}  // namespace

void ModelUseCheck::check(const Resolved& entities, std::uint32_t row) {
  const std::uint32_t placed = entities.placings[row].model;
  const ModelInstance* model = placed != kNone ? &entities.models[placed] : nullptr;
  if (const auto animator = entities.table.get<Animator>(row, vocabulary_.animator); animator && animator->clip) {
    check_clip(entities, row, model, animator->clip);
  }
  const auto variant =
      model != nullptr ? entities.table.get<MaterialVariant>(row, vocabulary_.material_variant) : std::nullopt;
  if (variant && variant->name) check_variant(entities, row, *model, variant->name);
}

void ModelUseCheck::check_clip(const Resolved& entities, std::uint32_t row, const ModelInstance* placed, Asset clip) {
  const auto warn = [&](std::string_view why) {
    diagnostics_.warning(locator_.locate_row(entities, row),
                         fmt::format("the Animator of {} moves nothing: {}", in_quotes(entities.table.id(row)), why));
  };
  if (placed == nullptr) {
    // A rule gives its components to each root of a model that is baked as a scene, and the first plays for all.
    const bool is_other_root =
        std::ranges::any_of(entities.models, &ModelInstance::is_scene) && entities.placings[row].parent_row == kNone;
    if (!is_other_root && !entities.placings[row].incomplete) warn("it belongs on a model's instance");
    return;
  }
  if (!checked_.emplace(placed->file, clip.id).second) return;
  const CookedModel& model = require_present(sources_.model(placed->file));
  const auto skeleton = require_present(sources_.asset(placed->file, model.skeleton)).as<Skeleton>();
  const CookedAsset* found = find_model_part(clip, entities.asset_sources, sources_);
  if (found == nullptr || binds_any(found->as<Clip>(), skeleton)) return;
  warn(fmt::format("its model has none of the nodes that {} names", in_quotes(found->path)));
}

void ModelUseCheck::check_variant(const Resolved& entities, std::uint32_t row, const ModelInstance& placed,
                                  Name variant) {
  if (!checked_.emplace(placed.file, variant.hash).second) return;
  const CookedModel& model = require_present(sources_.model(placed.file));
  // A model that has none may pass the variant on to its children.
  if (model.variants.empty()) return;
  const std::string& name = entities.text_of(variant);
  const std::vector<std::string_view> known(model.variants.begin(), model.variants.end());
  if (std::ranges::count(known, name) != 0) return;
  diagnostics_.warning(locator_.locate_row(entities, row),
                       fmt::format("the model of {} has no variant {}{}", in_quotes(entities.table.id(row)),
                                   in_quotes(name), suggestion(name, known)));
}

}  // namespace kiln::baker
