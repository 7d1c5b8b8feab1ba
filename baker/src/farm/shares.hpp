// Deals the heavy steps out to shards. It goes by content alone, so all shards agree without talking.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "kiln/hash.hpp"

namespace kiln::baker {

// What some steps cost together. A texture that several of them need is cooked once.
struct Workload {
  std::uint64_t cost = 0;                         // with the textures
  std::map<ContentHash, std::uint64_t> textures;  // and their costs

  void add_texture(const ContentHash& name, std::uint64_t own_cost);
  void add(const Workload& other);
  std::uint64_t cost_with(const Workload& other) const;
};

// The shard of each step. Steps with a costly texture in common stay together, unless that would leave shards idle.
std::vector<unsigned> deal_to_shards(const std::vector<Workload>& steps, unsigned shard_count);

}  // namespace kiln::baker
