#include "build/shipment.hpp"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "base/soundness.hpp"
#include "build/unused_patterns.hpp"
#include "custom/custom_bakers.hpp"
#include "graph/step_graph.hpp"
#include "kiln/baker/spelling.hpp"
#include "steps/asset_reach.hpp"
#include "steps/project_steps.hpp"
#include "steps/scene_reach.hpp"
#include "steps/step_settings.hpp"

namespace kiln::baker {
namespace {

class Shipper {
 public:
  explicit Shipper(StepContext& context) : context_(context) {}

  // All that is named is baked, so that its errors show, even if it turns out that nothing reaches it.
  void bake_all_named(const std::vector<std::string>& scenes) {
    baked_ = bake_with_all_named(steps_for<BakeScene>(scenes), sources_, context_);
    report_unused_patterns(sources_, context_);
  }

  Shipment ship(const std::vector<std::string>& scenes) {
    std::vector<ListAssetsOf> lists;
    for (const AssetSource& source : sources_) lists.push_back({source});
    auto list = lists.begin();
    for (const AssetIndex* assets : context_.need_all(lists)) {
      for (const auto& [id, asset] : require_present(assets)) offer(id, *asset, list->source.file);
      ++list;
    }
    for (const auto& [name, output] : baked_) {
      for (const CookedAsset& made : output->made_assets) offer(Asset::of(made.path), made, name);
    }
    for (const std::string& scene : scenes) ship_scene(scene);
    while (!wanted_.empty()) {
      const auto found = unshipped_.extract(wanted_.back().id);
      wanted_.pop_back();
      if (!found.empty()) ship_asset(*found.mapped());
    }
    return std::move(shipment_);
  }

 private:
  void offer(Asset id, const CookedAsset& asset, const std::string& file) {
    const CookedAsset& first = *unshipped_.try_emplace(id.id, &asset).first->second;
    if (first.path == asset.path) return;
    context_.diagnostics().error({.file = file}, fmt::format("the assets {} and {} have the same hash; rename one",
                                                             in_quotes(first.path), in_quotes(asset.path)));
  }

  void ship_scene(const std::string& name) {
    const auto found = baked_.extract(name);
    if (found.empty()) return;
    BakedScene& scene = shipment_.scenes.emplace_back(BakedScene{name});
    for (const BakedSection& section : found.mapped()->sections) {
      scene.sections.push_back(&section);
      wanted_.insert(wanted_.end(), section.assets.begin(), section.assets.end());
    }
  }

  void ship_asset(const CookedAsset& asset) {
    shipment_.assets.push_back(&asset);
    wanted_.insert(wanted_.end(), asset.needs.begin(), asset.needs.end());
    if (sources_.contains({asset.path, true})) ship_scene(asset.path);
    wanted_.insert(wanted_.end(), asset.lazy_needs.begin(), asset.lazy_needs.end());
  }

  StepContext& context_;
  BakedScenes baked_;  // and not yet shipped
  AssetSources sources_;
  std::unordered_map<std::uint64_t, const CookedAsset*> unshipped_;
  std::vector<Asset> wanted_;
  Shipment shipment_;
};

}  // namespace

std::optional<Shipment> bake_shipment(const std::vector<std::string>& scenes, StepContext& context) {
  check_bakers(step_settings(context).custom, context.need(ReadProject{})->bakers, context.need(ReadSchemas{})->schemas,
               context.diagnostics());
  Shipper shipper(context);
  shipper.bake_all_named(scenes);
  return context.has_errors() ? std::nullopt : std::optional(shipper.ship(scenes));
}

}  // namespace kiln::baker
