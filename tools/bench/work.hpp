// What Kiln's side and a peer's have in common: the order of the work, and which part of it is timed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "comparison.hpp"
#include "crowd_components.hpp"

namespace kiln::bench {

// Reads every member once a frame, in an order that is the same on all sides. `handles` are by number.
template <class Handle, class Read>
Sample random_reads(std::vector<Handle> handles, Read hp_of) {
  std::ranges::shuffle(handles, std::mt19937(1));
  std::uint64_t hash = 0;
  const double seconds = seconds_per_frame(3, [&] {
    std::uint64_t running = hash;
    for (const Handle handle : handles) running = running * 3 + hp_of(handle);
    hash = running;
  });
  return {seconds, static_cast<double>(hash % 1'000'000'007)};
}

inline constexpr crowd::Burning kBurning = {.heat = 2};

template <class Handle, class Change>
auto for_all(const std::vector<Handle>& handles, Change change) {
  return [&handles, change] {
    for (const Handle handle : handles) change(handle);
  };
}

// Times the second round, so that each side has its memory already. The digests show that both steps took effect.
template <class Add, class Remove, class Digest>
Sample add_then_remove(Add add, Remove remove, Digest digest) {
  add();
  remove();
  Sample sample{seconds_for(add), digest()};
  sample.cost += seconds_for(remove);
  sample.result += 2 * digest();
  return sample;
}

// Copies of baked_squad(). Afterwards each follower adds one to its leader's armor, which shows in the digest whether
// the references were remapped.
struct Spawning {
  std::string name;
  std::size_t squad = 1;
  bool warm = true;  // as many were spawned and destroyed before; otherwise the kernel has to supply every page

  std::size_t copies(std::size_t entities) const { return std::max<std::size_t>(entities / squad, 1); }
};

}  // namespace kiln::bench
