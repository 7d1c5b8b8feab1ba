#include "farm/shares.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace kiln::baker {
namespace {

// Steps that go to one shard.
struct Batch {
  Workload load;
  std::vector<std::size_t> steps;
};

// A little more than what the busiest shard has to do in any case.
std::uint64_t largest_batch(const std::vector<Workload>& steps, unsigned shard_count) {
  Workload all;
  std::uint64_t largest = 0;
  for (const Workload& step : steps) {
    all.add(step);
    largest = std::max(largest, step.cost);
  }
  return std::max(largest, all.cost / shard_count) / 4 * 5;
}

// The steps that need each texture, for the costliest texture first.
auto users_of_textures(const std::vector<Workload>& steps) {
  std::map<std::pair<std::uint64_t, ContentHash>, std::vector<std::size_t>, std::greater<>> users;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (const auto& [name, cost] : steps[step].textures) users[{cost, name}].push_back(step);
  }
  return users;
}

// Small batches can be dealt evenly, so two are joined only if that saves a good part of their cost.
bool is_worth_joining(const Workload& one, const Workload& other, std::uint64_t limit) {
  constexpr std::uint64_t kCostForEachSaved = 8;
  const std::uint64_t joined = one.cost_with(other);
  return joined <= std::min(limit, kCostForEachSaved * (one.cost + other.cost - joined));
}

std::vector<Batch> batches_of(const std::vector<Workload>& steps, std::uint64_t limit) {
  std::vector<Batch> batches;
  std::vector<std::size_t> batch_of;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    batches.push_back({steps[step], {step}});
    batch_of.push_back(step);
  }
  for (const auto& [texture, users] : users_of_textures(steps)) {
    for (std::size_t user = 1; user < users.size(); ++user) {
      const std::size_t kept = batch_of[users[user - 1]];
      const std::size_t next = batch_of[users[user]];
      if (kept == next || !is_worth_joining(batches[kept].load, batches[next].load, limit)) continue;
      const Batch joining = std::exchange(batches[next], {});
      batches[kept].load.add(joining.load);
      for (const std::size_t step : joining.steps) {
        batches[kept].steps.push_back(step);
        batch_of[step] = kept;
      }
    }
  }
  std::erase_if(batches, [](const Batch& batch) { return batch.steps.empty(); });
  return batches;
}

}  // namespace

void Workload::add_texture(const ContentHash& name, std::uint64_t own_cost) {
  if (textures.emplace(name, own_cost).second) cost += own_cost;
}

void Workload::add(const Workload& other) {
  cost = cost_with(other);
  textures.insert(other.textures.begin(), other.textures.end());
}

std::uint64_t Workload::cost_with(const Workload& other) const {
  std::uint64_t sum = cost + other.cost;
  for (const auto& [name, own_cost] : other.textures) sum -= textures.contains(name) ? own_cost : 0;
  return sum;
}

// Largest first, each to the shard that would then have least to do.
std::vector<unsigned> deal_to_shards(const std::vector<Workload>& steps, unsigned shard_count) {
  std::vector<Batch> batches = batches_of(steps, largest_batch(steps, shard_count));
  std::ranges::stable_sort(batches, std::greater(), [](const Batch& batch) { return batch.load.cost; });
  std::vector<Workload> shards(std::min<std::size_t>(shard_count, batches.size()));
  std::vector<unsigned> shard_of(steps.size());
  for (const Batch& batch : batches) {
    const auto least =
        std::ranges::min_element(shards, {}, [&](const Workload& shard) { return shard.cost_with(batch.load); });
    least->add(batch.load);
    for (const std::size_t step : batch.steps) shard_of[step] = static_cast<unsigned>(least - shards.begin());
  }
  return shard_of;
}

}  // namespace kiln::baker
