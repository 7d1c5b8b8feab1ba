#include "steps/scene_steps.hpp"

#include <map>
#include <set>

#include "base/in_parallel.hpp"
#include "graph/step_graph.hpp"
#include "steps/asset_reach.hpp"
#include "steps/asset_steps.hpp"
#include "steps/codecs.hpp"
#include "steps/project_steps.hpp"
#include "steps/step_sources.hpp"

namespace kiln::baker {
namespace {

std::vector<PickReferents> referents_of(const PlaceLayers& step) {
  std::vector<PickReferents> picks;
  picks.reserve(step.layers.size());
  for (const std::string& layer : step.layers) picks.push_back({step.scene, layer});
  return picks;
}

std::vector<Bindings> bind_layers(const PlaceLayers& step, std::span<const Layer* const> layers, StepContext& context) {
  const std::vector<const OuterReferents*> referents = context.need_all(referents_of(step));
  std::vector<Bindings> bindings(layers.size());
  std::vector<Diagnostics> reports(layers.size());
  StepSources sources(context);
  in_parallel(layers.size(), [&](std::size_t member) {
    StepScenes scenes(context);
    bindings[member] = bind({step.scene, layers, static_cast<std::uint32_t>(member), *referents[member]->load()},
                            scenes, sources, reports[member]);
  });
  for (Diagnostics& report : reports) context.diagnostics().merge(std::move(report));
  return bindings;
}

std::vector<WriteSection> sections_of(const std::string& scene, std::span<const PlaceLayers::Output* const> clusters) {
  std::map<std::string_view, std::vector<const SectionShare*>> by_section;
  for (const PlaceLayers::Output* shares : clusters) {
    for (const SectionShare& share : *shares) by_section[share.section].push_back(&share);
  }
  std::vector<WriteSection> sections;
  sections.reserve(by_section.size());
  for (auto& [name, shares] : by_section) sections.push_back({scene, std::move(shares)});
  return sections;
}

}  // namespace

std::string PlaceLayers::subject() const {
  const bool is_alone = layers.size() == 1;
  if (is_alone && layers.front() == scene) return scene;
  return layers.front() + (is_alone ? " in " : " and those tied to it in ") + scene;
}

void PlaceLayers::lead(StepContext& context) const {
  context.watch_all(steps_for<ResolveLayer>(layers));
  context.watch_all(referents_of(*this));
}

std::optional<PlaceLayers::Output> PlaceLayers::run(StepContext& context) const {
  const std::vector<const Layer*> resolved = context.need_all(steps_for<ResolveLayer>(layers));
  const std::vector<Bindings> bindings = bind_layers(*this, resolved, context);
  std::vector<Cluster::Member> members;
  members.reserve(layers.size());
  for (std::size_t member = 0; member < layers.size(); ++member)
    members.push_back({resolved[member], &bindings[member]});
  const Cluster cluster(members);
  StepSources sources(context);
  const PlacedCluster placed = place(cluster, *context.need(SettleScene{scene}), sources, context.diagnostics());
  if (context.diagnostics().error_count() != 0 || std::ranges::any_of(resolved, &Layer::has_errors)) return Output();

  // Custom bakers see the components that the target leaves out.
  const BakeTarget target = *context.need(CheckForEditors{}) ? BakeTarget() : sources.target();
  std::vector<Output> by_member(layers.size());
  in_parallel(layers.size(), [&](std::size_t member) {
    Output& shares = by_member[member];
    const auto expect = [&](std::size_t count) { shares.resize(count); };
    const auto take = [&](std::size_t index, Fragment fragment) {
      shares[index].section = fragment.section.name;
      shares[index].fragment = {std::move(fragment), context};
    };
    cut_fragments(
        {*resolved[member], bindings[member], placed, std::span(placed.entities).subspan(cluster.first_of(member))},
        sources, target, {expect, take});
  });
  Output shares;
  for (Output& some : by_member) std::ranges::move(some, std::back_inserter(shares));
  return shares;
}

void BakeScene::lead(StepContext& context) const {
  if (context.kind_of(file) == FileKind::Model) return context.watch(DescribeModel{file});
  if (context.kind_of(file) == FileKind::Prefab) return context.watch(ResolvePlaceable{{{file}}});
  context.watch_all(steps_for<ResolveLayer>(context.need(ListLayers{file})->files));
}

std::optional<BakeScene::Output> BakeScene::run(StepContext& context) const {
  std::vector<PlaceLayers> clusters;
  for (const std::vector<std::string>& layers : context.need(LinkScene{file})->clusters)
    clusters.push_back({file, layers});
  const std::vector<const PlaceLayers::Output*> placed = context.need_all(clusters);

  Output output{.asset_sources = asset_sources_of(file, context)};
  if (!context.has_errors() && *context.need(CheckForEditors{})) context.watch(IndexSceneAssets{file});
  if (context.has_errors()) return output;
  std::set<std::string_view> made;
  for (const WriteSection::Output* written : context.need_all(sections_of(file, placed))) {
    if (written == nullptr) continue;
    output.sections.push_back(written->section);
    output.asset_sources.insert(written->asset_sources.begin(), written->asset_sources.end());
    for (const auto& [id, asset] : written->made_assets) {
      if (made.insert(asset.path).second) output.made_assets.push_back(asset);
    }
    std::ranges::copy(written->fragments.value, std::back_inserter(output.fragments.value));
  }
  return output;
}

}  // namespace kiln::baker
