#include "schedule/plan.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "query/access.hpp"
#include "query/query_run.hpp"

namespace kiln::detail {
namespace {

// For each system, those that `before` and `after` put ahead of it.
using Predecessors = std::vector<std::vector<std::size_t>>;

Error bad_system(const System& system, std::string_view cause) {
  return {ErrorCode::Misuse, concat({"the system \"", system.name(), "\" ", cause})};
}

Result<> check_options(const System& system) {
  const bool is_job = (system.body.signature.extent & kIndices) != 0;
  if (is_job && !system.options.count) return bad_system(system, "takes Indices, and needs a count in its options");
  if (!is_job && system.options.count)
    return bad_system(system, "has a count in its options, and needs to take Indices");
  if ((is_job || system.takes_world()) && has_conditions(QueryRun::conditions_of(system.options.query))) {
    return bad_system(system, "has a query, but takes Indices or the World rather than entities");
  }
  return {};
}

Result<Predecessors> find_predecessors(const std::deque<System>& systems) {
  std::multimap<std::string_view, std::size_t> by_name;
  for (std::size_t index = 0; index < systems.size(); ++index) by_name.emplace(systems[index].name(), index);
  Predecessors predecessors(systems.size());
  for (std::size_t index = 0; index < systems.size(); ++index) {
    const System& system = systems[index];
    for (const bool is_after : {true, false}) {
      for (const std::string& name : is_after ? system.options.after : system.options.before) {
        const std::string wish = concat({"is to run ", is_after ? "after \"" : "before \"", name, "\""});
        auto [other, end] = by_name.equal_range(name);
        if (other == end) return bad_system(system, wish + ", and no system has that name");
        for (; other != end; ++other) {
          const auto [first, second] = is_after ? std::pair(other->second, index) : std::pair(index, other->second);
          if (systems[first].options.phase > systems[second].options.phase)
            return bad_system(system, wish + ", which their phases contradict");
          predecessors[second].push_back(first);
        }
      }
    }
  }
  return predecessors;
}

// Each system that is left has a predecessor that is left, so going back from any leads into a cycle.
Error describe_cycle(const std::deque<System>& systems, const Predecessors& predecessors,
                     const std::vector<bool>& placed, std::size_t start) {
  const auto previous = [&](std::size_t index) {
    return *std::ranges::find_if(predecessors[index], [&](std::size_t other) { return !placed[other]; });
  };
  for (std::size_t step = 0; step < systems.size(); ++step) start = previous(start);
  std::string cycle = "is in a cycle: it is to run";
  std::size_t index = start;
  do {
    index = previous(index);
    cycle += concat({" after \"", systems[index].name(), index != start ? "\", and that" : "\""});
  } while (index != start);
  return bad_system(systems[start], cycle);
}

// Next is always the first added, of the earliest phase, that waits for no other.
Result<std::vector<std::size_t>> find_order(const std::deque<System>& systems, const Predecessors& predecessors) {
  std::vector<std::size_t> left;
  for (std::size_t index = 0; index < systems.size(); ++index) left.push_back(index);
  std::ranges::stable_sort(left, {}, [&](std::size_t index) { return systems[index].options.phase; });
  std::vector<bool> placed(systems.size());
  std::vector<std::size_t> order;
  while (!left.empty()) {
    const auto next = std::ranges::find_if(left, [&](std::size_t index) {
      return std::ranges::all_of(predecessors[index], [&](std::size_t other) -> bool { return placed[other]; });
    });
    if (next == left.end()) return describe_cycle(systems, predecessors, placed, left.front());
    placed[*next] = true;
    order.push_back(*next);
    left.erase(next);
  }
  return order;
}

}  // namespace

System::System(std::string name, SystemOptions system_options, SystemBody system_body)
    : options(std::move(system_options)), body(std::move(system_body)), declaration{std::move(name)} {
  // A component that it reaches through the World counts as a Lookup.
  for (const bool writes : {false, true}) {
    for (const Resource& resource : writes ? options.writes : options.reads) {
      if (resource.layout() != nullptr) {
        QueryRun::add_term(options.query, {resource.layout(), Need::Elsewhere, writes ? Access::Write : Access::Read});
      } else {
        declaration.uses.push_back({.object = resource.object(), .writes = writes});
      }
    }
  }
  std::vector<Term> terms = QueryRun::conditions_of(options.query).terms;
  terms.insert(terms.end(), body.signature.terms.begin(), body.signature.terms.end());

  const bool shares_out_writes = options.writes.empty() || (body.signature.extent & (kLane | kIndices)) != 0;
  const bool is_safe = !body.is_mutable && shares_out_writes && !reaches_across_rows(terms);
  parallel = options.threads == Threads::Many || (options.threads == Threads::Auto && is_safe);

  for (const Term& term : terms) {
    if (access_of(term) == Access::Neither) continue;
    // While other threads write their own rows, reading or writing just any row is a race.
    const auto writes_it = [&](const Term& other) {
      return other.access == Access::Write && other.layout->id == term.layout->id;
    };
    const bool own_row_only = parallel && is_about_the_row(term) && std::ranges::any_of(terms, writes_it);
    declaration.uses.push_back(
        {.component = term.layout->id, .writes = term.access == Access::Write, .own_row_only = own_row_only});
  }

  only_emits = (body.signature.extent & (kEmits | kRecords)) == kEmits && !body.is_mutable &&
               std::ranges::none_of(declaration.uses, [](const auto& use) { return use.writes; });
}

Result<std::vector<Segment>> plan_segments(std::deque<System>& systems) {
  for (const System& system : systems) {
    if (const Result<> sound = check_options(system); !sound) return sound.error();
  }
  const Result<Predecessors> predecessors = find_predecessors(systems);
  if (!predecessors) return predecessors.error();
  const auto order = find_order(systems, *predecessors);
  if (!order) return order.error();

  std::vector<Segment> segments;
  for (const std::size_t index : *order) {
    System& system = systems[index];
    if (segments.empty() || segments.back().phase != system.options.phase || system.takes_world() ||
        segments.back().systems.front()->takes_world()) {
      segments.push_back({system.options.phase});
    }
    const auto must_wait_for = [&](const System* other) {
      const auto is_other = [&](std::size_t predecessor) { return &systems[predecessor] == other; };
      return system.declaration.conflicts_with(other->declaration) ||
             std::ranges::any_of((*predecessors)[index], is_other);
    };
    auto& waves = segments.back().waves;
    std::size_t wave = waves.size();
    while (wave != 0 && std::ranges::none_of(waves[wave - 1], must_wait_for)) --wave;
    waves.resize(std::max(waves.size(), wave + 1));
    waves[wave].push_back(&system);
    segments.back().systems.push_back(&system);
  }
  return segments;
}

}  // namespace kiln::detail
