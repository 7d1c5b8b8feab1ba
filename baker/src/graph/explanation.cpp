#include "graph/explanation.hpp"

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <iterator>
#include <string>

#include "graph/recording.hpp"

namespace kiln::baker {
namespace {

using PastEntry = PastBakes::Entry;

PastEntry entry_of(const StepNode& node) {
  return {hash_name(node.type->kind.name) ^ hash_name(node.subject) * 3,
          static_cast<std::uint32_t>(hash_name(node.key)), static_cast<std::uint32_t>(node.fingerprint.low), 0,
          node.has_errors};
}

PastEntry entry_of(const Sight& sight) {
  return {hash_name(sight.path) + static_cast<std::uint64_t>(sight.look), 0,
          static_cast<std::uint32_t>(sight.fingerprint.low), 0, !sight.found};
}

const PastEntry* find_earlier(const PastBakes& past, const PastEntry& now) {
  const auto found = std::ranges::lower_bound(past.entries, now.name, {}, &PastEntry::name);
  return found != past.entries.end() && found->name == now.name ? &*found : nullptr;
}

std::string name_in_reason(const StepNode& node) {
  return fmt::format("{}{}{}{}", node.is_step() ? "the result of " : "", node.type->kind.name,
                     node.subject.empty() ? "" : " ", node.subject);
}

std::string change_in(const Sight& sight, const PastEntry& earlier) {
  if (sight.look == Look::Matches) return fmt::format("the files that match {} changed", sight.path);
  if (sight.look == Look::Listing)
    return fmt::format("the files in {}/ changed", sight.path.empty() ? "." : sight.path);
  return sight.path + (!sight.found ? " was removed" : earlier.is_faulty ? " was created" : " changed");
}

std::string listed(std::vector<std::string> reasons) {
  constexpr std::size_t kMostListed = 3;
  reasons.erase(std::unique(reasons.begin(), reasons.end()), reasons.end());
  const std::size_t more = reasons.size() - std::min(reasons.size(), kMostListed);
  reasons.resize(reasons.size() - more);
  return fmt::format("{}{}", fmt::join(reasons, "; "), more != 0 ? fmt::format("; and {} more", more) : "");
}

std::string reason_for(const StepNode& node, const PastBakes& past, const Caching& caching) {
  if (!caching.believes_records) return "a cached result failed its checks";
  if (node.was_cached) return "another step needs its output, which is not kept";
  if (past.entries.empty()) return "it is not in the cache, which has no earlier bake of this folder";
  if (past.identity != caching.identity) return "the baker changed";
  const PastEntry now = entry_of(node);
  const PastEntry* before = find_earlier(past, now);
  if (before == nullptr) return "it is new";

  std::vector<std::string> changed;
  std::vector<std::string> added;
  for (const StepUse& use : flatten(node.uses).uses) {
    const PastEntry used = use.node != nullptr ? entry_of(*use.node) : entry_of(*use.sight);
    const PastEntry* earlier = find_earlier(past, used);
    if (earlier == nullptr) {
      added.push_back("it now needs " + (use.node != nullptr ? name_in_reason(*use.node) : use.sight->path));
    } else if (earlier->fingerprint != used.fingerprint) {
      changed.push_back(use.node != nullptr ? name_in_reason(*use.node) + " changed" : change_in(*use.sight, *earlier));
    }
  }
  std::ranges::sort(changed);
  std::ranges::sort(added);
  if (before->key != now.key) changed.emplace(changed.begin(), node.type->kind.new_key);
  if (!changed.empty()) return listed(std::move(changed));
  if (before->is_faulty) return "it had errors, which are not cached";
  if (node.has_errors) return "it, or a step that it needs, has errors";
  return !added.empty() ? listed(std::move(added)) : "its result is no longer in the cache";
}

}  // namespace

PastBakes with_run(const PastBakes& past, const ContentHash& identity, std::span<const StepNode* const> nodes,
                   std::span<const Sight* const> sights) {
  // A step inside a cached one is not seen, however long it stays in use. So entries go only to make room.
  constexpr std::size_t kSpareEntries = 10'000;
  std::vector<PastEntry> present;
  present.reserve(nodes.size() + sights.size());
  for (const StepNode* node : nodes) {
    if (node->keep != Keep::Nothing) present.push_back(entry_of(*node));
  }
  for (const Sight* sight : sights) present.push_back(entry_of(*sight));
  tbb::parallel_sort(present, [](const PastEntry& a, const PastEntry& b) { return a.name < b.name; });

  std::vector<PastEntry> older = past.identity == identity ? past.entries : std::vector<PastEntry>();
  for (PastEntry& entry : older) entry.age = static_cast<std::uint8_t>(std::min(entry.age + 1, UINT8_MAX));
  if (older.size() > 4 * present.size() + kSpareEntries)
    std::erase_if(older, [](const PastEntry& entry) { return entry.age == UINT8_MAX; });
  PastBakes merged{identity};
  std::ranges::set_union(present, older, std::back_inserter(merged.entries), {}, &PastEntry::name, &PastEntry::name);
  return merged;
}

std::vector<StepReport> report_steps(std::span<const StepNode* const> nodes, const PastBakes* past,
                                     const Caching& caching) {
  std::vector<StepReport> steps;
  for (const StepNode* node : nodes) {
    if (!node->is_step()) continue;
    const auto [start, end, thread] = node->span;
    std::string reason = !node->has_run    ? ""
                         : past != nullptr ? reason_for(*node, *past, caching)
                                           : "there is no cache";
    steps.push_back({std::string(node->type->kind.name), node->subject, node->has_run, std::move(reason), start,
                     end - start, thread, node->worker});
  }
  std::ranges::sort(steps, {}, &StepReport::start);
  return steps;
}

}  // namespace kiln::baker
