// How a World runs a function outside a Schedule.
#include "base/parallel.hpp"
#include "query/access.hpp"
#include "query/query_run.hpp"
#include "world/world_state.hpp"

namespace kiln {
namespace detail {
namespace {

void run_uncached(WorldState& state, const Selection& selection, bool on_entities, Commands& commands,
                  const Audience* audience, Body body) {
  std::array<Entity, kMaxTerms> singletons;
  if (!selection.find_singletons(singletons)) return;
  const LaneContext context{.store = state.store.get(),
                            .now = state.store->begin_run(),
                            .time = state.time,
                            .commands = &commands,
                            .audience = audience,
                            .arena = &state.arena,
                            .singletons = singletons.data()};
  const Store::Iteration iteration(*state.store);
  if (!on_entities) return run_once(context, 0, 1, body);
  selection.each_chunk(
      [&](Chunk& chunk, const std::uint16_t* components) { selection.run(chunk, components, context, body); });
}

void run_cached(WorldState& state, QueryRun& run, bool parallel, const Signature& signature, Body body) {
  const Store::Iteration iteration(*state.store);
  const std::size_t lanes = run.start({.signature = signature,
                                       .parallel = parallel,
                                       .time = state.time,
                                       .arena = &state.arena,
                                       .audience = state.audience_of(signature)});
  parallel_for(state.executor, lanes, [&](std::size_t lane) { run.run_lane(lane, body); });
  run.finish();
}

}  // namespace
}  // namespace detail

Result<> World::run(bool parallel, Query* query, const detail::Signature& signature, detail::Body body) {
  for (const detail::Term& term : checks_access_ ? signature.terms : std::span<const detail::Term>()) {
    if (access_of(term) != detail::Access::Neither) check_access(*term.layout, term.access == detail::Access::Write);
  }
  // Whether or not they are heard, so that a subscription breaks nothing.
  if ((signature.extent & detail::kEmits) != 0 && store_->is_iterating()) {
    store_->reporter().fault(
        {ErrorCode::Misuse,
         "an each() inside another, or inside a system, cannot take kiln::Events: use the outer function's"});
    return status();
  }
  detail::QueryRun* cached = query != nullptr ? &detail::QueryRun::of(*query, state_->store) : nullptr;
  if (cached != nullptr && !cached->is_running()) {
    detail::run_cached(*state_, *cached, parallel && !reaches_across_rows(signature.terms), signature, body);
    for (Commands& commands : cached->commands()) apply(commands);
    cached->forget_commands();
    return status();
  }

  // There is no query, or this is inside a run of the same one.
  const detail::Conditions none;
  const detail::Selection selection(*store_, signature.terms,
                                    query != nullptr ? detail::QueryRun::conditions_of(*query) : none,
                                    cached != nullptr ? cached->last_run : 0);
  const detail::Audience* audience = state_->audience_of(signature);
  const bool records = (signature.extent & detail::kRecords) != 0 || audience != nullptr;
  Commands nested;
  Commands& commands = records && !store_->is_iterating() ? state_->commands : nested;
  detail::run_uncached(*state_, selection, query != nullptr || takes_entities(signature), commands, audience, body);
  apply(commands);
  return status();
}

std::size_t World::count(Query& query) const {
  const detail::Selection selection(*store_, {}, detail::QueryRun::conditions_of(query),
                                    detail::QueryRun::last_run_of(query, state_->store));
  std::size_t count = 0;
  selection.each_chunk([&](detail::Chunk& chunk, const std::uint16_t* components) {
    count += selection.rows_of(chunk, components).count();
  });
  return count;
}

Time World::time() const {
  return state_->time;
}

Arena& World::arena() {
  return state_->arena;
}

void World::check_access(const ComponentLayout& layout, bool writes) const {
  state_->checker->check(layout, writes, store_->reporter());
}

detail::EventLog* World::event_log(const detail::TypeTag& type) {
  if (store_->is_iterating()) {
    store_->reporter().fault(
        {ErrorCode::Misuse, "emit() was called inside a system or each(): take kiln::Events there"});
    return nullptr;
  }
  return state_->audience.hears(type) ? &state_->events : nullptr;
}

}  // namespace kiln
