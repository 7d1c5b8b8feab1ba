// From opening warm files to the end of the first frame: the time, and the private memory.
#include <malloc.h>

#include <fstream>

#include "comparison.hpp"
#include "crowd.hpp"
#include "entt_peer.hpp"
#include "kiln/schedule.hpp"

namespace kiln::bench {
namespace {

World load_and_run_a_frame(const std::string& folder, Checksums checksums) {
  World world;
  check(world.load(check(Content::open(folder, checksums)), kScene));
  Schedule schedule;
  schedule.add("advance", advance);
  check(schedule.run(world, 1));
  return world;
}

Side first_frame(std::string name, Checksums checksums) {
  return {std::move(name), [checksums](Bakery& bakery) {
            const std::string folder = baked_crowd(bakery);
            std::optional<World> world;
            malloc_trim(0);
            const double seconds = seconds_for([&] { world = load_and_run_a_frame(folder, checksums); });
            return Sample{seconds, digest(*world)};
          }};
}

// Resident memory that no file backs, as the kernel counts it.
double private_bytes() {
  std::ifstream rollup("/proc/self/smaps_rollup");
  double kibibytes = 0;
  for (std::string word; rollup >> word;) {
    if (word == "Anonymous:" && rollup >> kibibytes) return kibibytes * 1024;
  }
  throw std::runtime_error("cannot read /proc/self/smaps_rollup");
}

Sample private_memory(Bakery& bakery) {
  const std::string folder = baked_crowd(bakery);
  malloc_trim(0);  // or freed memory would hide growth
  const double before = private_bytes();
  World world = load_and_run_a_frame(folder, Checksums::OnFirstUse);
  const double growth = private_bytes() - before;
  return {growth, digest(world)};
}

Sample written_columns(Bakery& bakery) {
  Sample sample{static_cast<double>(bakery.entities() * sizeof(crowd::Position))};
  for (std::size_t number = 0; number < bakery.entities(); ++number) {
    Member moved = member(number);
    advance(moved.position, moved.velocity);
    sample.result += digest(moved);
  }
  return sample;
}

}  // namespace

std::vector<Comparison> load_comparisons(std::size_t entities) {
  const Side entt = entt_load_and_first_frame(entities);
  return {
      {"load/checksums_off", entt, first_frame("Kiln, trusted", Checksums::Trust), at_least(30)},
      {"load/checksums_on_first_use", entt, first_frame("Kiln, on first use", Checksums::OnFirstUse), at_least(10)},
      {"load/checksums_on_load", entt, first_frame("Kiln, on load", Checksums::OnLoad), at_least(10)},
      {"load/private_memory",
       {"Kiln's growth", private_memory, Unit::Bytes},
       {"written columns", written_columns, Unit::Bytes},
       at_most(1.3)},
  };
}

}  // namespace kiln::bench
