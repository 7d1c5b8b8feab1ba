// One system that is bound by arithmetic, not by memory, on one thread and on two.
#include <glm/geometric.hpp>
#include <thread>

#include "comparison.hpp"
#include "crowd.hpp"
#include "kiln/world.hpp"

namespace kiln::bench {
namespace {

// Each step needs the square root and the division of the one before.
void seek(crowd::Position& position, const crowd::Route& route) {
  for (int step = 0; step < 8; ++step) {
    const Vec3 ahead = route.goal - position.value;
    position.value += ahead * (0.01F / (1 + glm::length(ahead)));
  }
}

Sample seek_frames(Bakery& bakery, Executor* executor) {
  World world = make_crowd(bakery, Origin::Mapped, 1, executor).world;
  Schedule schedule;
  schedule.add("seek", seek);
  return {seconds_per_frame(2, [&] { check(schedule.run(world, 1)); }), digest(world)};
}

Sample seek_on_two_threads(Bakery& bakery) {
  ThreadPool threads(2);
  return seek_frames(bakery, &threads);
}

}  // namespace

std::vector<Comparison> thread_comparisons() {
  return {{"threads/compute_bound",
           {"one thread", [](Bakery& bakery) { return seek_frames(bakery, nullptr); }},
           {.name = "two threads",
            .measure = seek_on_two_threads,
            .absent = std::thread::hardware_concurrency() < 2 ? "this machine has one core" : ""},
           at_least(1.7)}};
}

}  // namespace kiln::bench
