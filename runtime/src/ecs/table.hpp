// A table is the chunks whose rows could share one: they have the same archetype, shared values, depth and home.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ecs/archetype.hpp"

namespace kiln::detail {

// The section that entities were loaded with. Those of no section have a home too.
struct Home {
  explicit Home(std::pmr::memory_resource* memory) : tables(memory), tables_by_hash(memory) {}

  std::size_t live_count() const;

  std::string_view section;
  std::uint32_t instance = 0;
  bool hidden = false;  // it is part of a prefab, which is only there to be copied
  std::pmr::vector<Table*> tables;
  std::pmr::unordered_multimap<std::uint64_t, Table*> tables_by_hash;  // but for retired ones
};

class Chunk;

struct Table {
  // Where a row goes when it gains or loses a component that is not shared.
  struct Edge {
    const ComponentLayout* layout = nullptr;
    Table* target = nullptr;
    std::uint32_t component = 0;  // its position in whichever of the two has it
    bool adds = false;
  };

  explicit Table(std::pmr::memory_resource* memory) : chunks(memory), edges(memory), roomy(memory), shared(memory) {}

  const Edge* edge_for(const ComponentLayout& layout) const {
    for (const Edge& edge : edges) {
      if (edge.layout == &layout && edge.target->keyed) return &edge;
    }
    return nullptr;
  }

  Archetype* archetype = nullptr;
  Home* home = nullptr;
  std::size_t position_in_archetype = 0;
  std::uint32_t depth = 0;  // greater than that of any row's parent

  // Whether `shared` holds for all its chunks, so that it can take rows. Baked chunks' shared values are not read until
  // they are needed, and a change of layout outdates them.
  std::atomic<bool> keyed = true;

  std::pmr::vector<Chunk*> chunks;
  std::pmr::vector<Edge> edges;
  std::pmr::vector<Chunk*> roomy;      // the pooled chunks that are not full
  std::pmr::vector<std::byte> shared;  // the values, in the archetype's order
  std::uint64_t hash = 0;
};

}  // namespace kiln::detail
