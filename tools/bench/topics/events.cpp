// What events cost a frame. Kinds are numbered, and each system that emits has ten of them.
#include <utility>

#include "comparison.hpp"
#include "crowd.hpp"
#include "kiln/bridge.hpp"

namespace kiln::bench {
namespace {

constexpr int kEmitters = 10;
constexpr int kRarity = 1024;  // of an event, among entities

template <int Kind>
struct Passed {
  Entity entity;
  Vec3 position;
};

// Emits each kind for one entity in kRarity. `Works` if it moves the entities as well.
template <bool Works, int First, int... Offset>
auto emitter(std::integer_sequence<int, Offset...> /*kinds*/) {
  using Position = std::conditional_t<Works, crowd::Position, const crowd::Position>;
  return
      [](Entity entity, Position& position, const crowd::Velocity& velocity, Events<Passed<First + Offset>>... events) {
        if constexpr (Works) kAdvance(position, velocity);
        ((entity.index % kRarity == Offset ? events.emit({entity, position.value}) : void()), ...);
      };
}

template <bool Works>
void add_emitters(Schedule& schedule) {
  [&]<int... Number>(std::integer_sequence<int, Number...>) {
    (schedule.add("emitter", emitter<Works, 10 * Number>(std::make_integer_sequence<int, 10>())), ...);
  }(std::make_integer_sequence<int, kEmitters>());
}

void add_plain_systems(Schedule& schedule) {
  for (int count = 0; count < kEmitters; ++count) schedule.add("advance", kAdvance);
}

void add_reporters(Schedule& schedule) {
  add_plain_systems(schedule);
  for (int count = 0; count < 10; ++count) add_emitters<false>(schedule);
}

// A fiftieth of the entities, so that they stay in the cache and extra instructions show.
Side event_frames(std::string name, void (*add_systems)(Schedule&), bool subscribes = false) {
  return {std::move(name), [=](Bakery& bakery) {
            World world;
            for (std::size_t number = 0; number < std::max<std::size_t>(bakery.entities() / 50, kRarity); ++number)
              world.create(member(number).position, member(number).velocity);
            Schedule schedule;
            add_systems(schedule);
            Bridge bridge(world, schedule);
            std::size_t heard = 0;
            if (subscribes) bridge.on([&](const Passed<0>&) { ++heard; }).keep();

            Sample sample{seconds_per_frame(20, [&] { check(bridge.run(1)); })};
            check(world.each([&](const crowd::Position& position) { sample.result += digest(position); }));
            if (subscribes && heard == 0) check(Result<>(Error{ErrorCode::NotFound, "no event was delivered"}));
            return sample;
          }};
}

}  // namespace

std::vector<Comparison> event_comparisons() {
  const Side none = event_frames("no events", add_plain_systems);
  return {
      {"events/unsubscribed", event_frames("100 kinds", add_emitters<true>), none, at_most(1.02)},
      {"events/reporters", event_frames("100 systems that only emit", add_reporters), none, at_most(1.02)},
      {"events/one_subscribed", event_frames("100 kinds, one heard", add_emitters<true>, true), none},
  };
}

}  // namespace kiln::bench
