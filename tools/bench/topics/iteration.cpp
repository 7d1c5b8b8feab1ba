// A frame of position += velocity, once all is loaded or created.
#include <fmt/core.h>

#include <span>

#include "comparison.hpp"
#include "crowd.hpp"
#include "entt_peer.hpp"
#include "huge_pages.hpp"
#include "kiln/world.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kRowsInCache = 16384;

Sample plain_arrays(std::size_t entities) {
  HugePages memory;
  std::pmr::vector<crowd::Position> position_array(entities, memory.resource());
  std::pmr::vector<crowd::Velocity> velocity_array(entities, memory.resource());
  const std::span positions(position_array);
  const std::span velocities(velocity_array);
  for (std::size_t number = 0; number < positions.size(); ++number) {
    positions[number] = member(number).position;
    velocities[number] = member(number).velocity;
  }
  Sample sample{seconds_per_frame(kIterationFrames, [=] {
    for (std::size_t row = 0; row < positions.size(); ++row) kAdvance(positions[row], velocities[row]);
  })};
  for (const crowd::Position& position : positions) sample.result += digest(position);
  return sample;
}

Sample kiln_iterations(World world) {
  Schedule schedule;
  schedule.add("advance", kAdvance);
  Sample sample{seconds_per_frame(kIterationFrames, [&] { check(schedule.run(world, 1)); })};
  check(world.each([&](const crowd::Position& position) { sample.result += digest(position); }));
  return sample;
}

Sample kiln_in_cache(Bakery& /*bakery*/) {
  World world;
  for (std::size_t number = 0; number < kRowsInCache; ++number)
    world.create(member(number).position, member(number).velocity);
  return kiln_iterations(std::move(world));
}

Side kiln_system(Origin origin, std::size_t archetypes) {
  const auto measure = [=](Bakery& bakery) { return kiln_iterations(make_crowd(bakery, origin, archetypes).world); };
  return {fmt::format("Kiln {}{}", name_of(origin), archetypes > 1 ? " archetypes" : ""), measure};
}

}  // namespace

std::vector<Comparison> iteration_comparisons(std::size_t entities) {
  const Side arrays = {"plain arrays", [=](Bakery&) { return plain_arrays(entities); }};
  return {
      {"iteration/in_cache",
       {"Kiln in cache", kiln_in_cache},
       {"plain arrays in cache", [](Bakery&) { return plain_arrays(kRowsInCache); }},
       at_most(1.05)},
      {"iteration/pooled", kiln_system(Origin::Pooled, 1), arrays, at_most(1.05)},
      {"iteration/mapped", kiln_system(Origin::Mapped, 1), arrays, at_most(1.05)},
      {"iteration/archetypes_pooled", kiln_system(Origin::Pooled, 1000), arrays, at_most(1.3)},
      {"iteration/archetypes_mapped", kiln_system(Origin::Mapped, 1000), arrays, at_most(1.3)},
      {"iteration/entt", entt_frame(entities), kiln_system(Origin::Mapped, 1)},
  };
}

}  // namespace kiln::bench
