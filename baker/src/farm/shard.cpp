#include "farm/shard.hpp"

#include <map>
#include <set>

#include "base/in_parallel.hpp"
#include "farm/heavy_work.hpp"
#include "farm/shares.hpp"
#include "steps/scene_reach.hpp"

namespace kiln::baker {
namespace {

std::vector<HeavyStep> share_of(const Shard& shard, const std::vector<HeavyStep>& steps, StepContext& context) {
  const std::vector<const SurveyCook::Output*> surveys = survey_steps(steps, context);
  std::vector<Workload> loads(steps.size());
  for (std::size_t step = 0; step < steps.size(); ++step) {
    loads[step].cost = cost_of(steps[step], *surveys[step]);
    for (const SurveyedTexture& texture : surveys[step]->textures)
      loads[step].add_texture(name_of_texture(texture), cost_of(texture));
  }
  const std::vector<unsigned> shards = deal_to_shards(loads, shard.count);
  std::vector<HeavyStep> share;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (shards[step] == shard.index) share.push_back(steps[step]);
  }
  return share;
}

// The steps' own files, and all that name one of them, directly or not.
std::set<std::string> files_that_need(const std::vector<HeavyStep>& steps, const HeavyWork& work) {
  std::multimap<std::string_view, std::string_view> namers;
  for (const auto& [file, named] : work.naming) {
    for (const std::string& other : named) namers.emplace(other, file);
  }
  std::vector<std::string_view> waiting;
  waiting.reserve(steps.size());
  for (const HeavyStep& step : steps) waiting.emplace_back(step.file());
  std::set<std::string> files;
  while (!waiting.empty()) {
    const std::string_view file = waiting.back();
    waiting.pop_back();
    if (!files.emplace(file).second) continue;
    for (auto [at, end] = namers.equal_range(file); at != end; ++at) waiting.push_back(at->second);
  }
  return files;
}

}  // namespace

void bake_shard(const Shard& shard, const std::vector<std::string>& scenes, StepGraph& graph, StepContext& context) {
  Store& store = *graph.caching().store;
  const bool has_server = store.can_write(Tier::Shared);
  const auto is_in_vain = [&] {
    store.flush();
    graph.check();
    return has_server && !store.can_write(Tier::Shared);
  };
  StepGraph aside = graph.beside();
  StepContext survey(aside);
  const HeavyWork work = find_heavy_work(scenes, survey);
  const std::vector<HeavyStep> share = share_of(shard, work.steps, survey);
  if (is_in_vain()) return;
  uncached_steps(share, graph);  // asks the server about all of them at once
  in_parallel(share.size(), [&](std::size_t index) { share[index].run(context); });

  // Each shard uploads before it looks, so the last to look finds all that the others have done.
  if (is_in_vain()) return;
  const std::set<std::string> held_up = files_that_need(uncached_steps(work.steps, aside), work);
  const std::set<std::string> heavy = files_that_need(work.steps, work);
  std::vector<BakeScene> ready;
  std::size_t dealt = 0;
  for (const std::string& scene : scenes) {
    if (heavy.contains(scene) ? !held_up.contains(scene) : dealt++ % shard.count == shard.index)
      ready.push_back({scene});
  }
  AssetSources named;
  bake_with_all_named(std::move(ready), named, context);
}

}  // namespace kiln::baker
