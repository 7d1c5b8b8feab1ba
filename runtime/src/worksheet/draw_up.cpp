#include "worksheet/draw_up.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "worksheet/advice.hpp"
#include "worksheet/census.hpp"

namespace kiln::detail {
namespace {

// Without the components that no entity has, and that were only asked for.
std::vector<std::uint64_t> ids_by_bytes(const Ledger& ledger, Census& census) {
  const auto got_any = [](const auto& entry) {
    const Worksheet::Use& use = entry.second.use;
    return use.rows + use.write_runs + use.added + use.removed != 0;
  };
  std::vector<std::uint64_t> ids;
  for (const auto& [id, account] : ledger.accounts()) {
    if (census.components[id].entities != 0 || std::ranges::any_of(account.tallies, got_any)) ids.push_back(id);
  }
  std::ranges::sort(ids, {}, [&](std::uint64_t id) -> auto& { return ledger.accounts().at(id).component.name; });
  std::ranges::stable_sort(ids, std::greater(), [&](std::uint64_t id) { return census.components[id].bytes; });
  return ids;
}

}  // namespace

Worksheet draw_up_worksheet(Store& store, Ledger& ledger, std::uint64_t frames) {
  Census census = take_census(store);
  for (const auto& [id, population] : census.components) ledger.account_of(*population.layout);
  Worksheet sheet{.frames = frames,
                  .entities = census.entities,
                  .chunks = census.chunks,
                  .saw_game_systems = ledger.has_seen(Worksheet::Actor::System)};
  for (const std::uint64_t id : ids_by_bytes(ledger, census)) {
    const Account& account = ledger.accounts().at(id);
    const Population& population = census.components[id];
    Worksheet::Component& component = sheet.components.emplace_back(account.component);
    component.entities = population.entities;
    component.chunks = population.chunks;
    component.bytes = population.bytes;
    for (const auto& [actor, tally] : account.tallies) component.uses.push_back(tally.use);
    add_advice({sheet, component, population, account}, sheet.advice);
  }
  std::ranges::stable_sort(sheet.advice, {}, &Worksheet::Advice::kind);
  return sheet;
}

}  // namespace kiln::detail
