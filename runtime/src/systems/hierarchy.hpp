// The system that keeps WorldTransform up to date. All rows of a chunk have one depth in the hierarchy, so it goes
// level by level, each level's chunks in parallel. It touches a chunk only if its rows or their Transform have changed,
// or those of a chunk that holds one of its parents: baked world transforms are right as they are.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "ecs/store.hpp"
#include "kiln/world.hpp"

namespace kiln::detail {

// The chunks that held one chunk's parents, by number.
struct ParentChunks {
  void add(std::uint32_t number);

  Version owner_born = 0;  // tells the chunk from an earlier one with its number
  bool known = false;
  bool too_many = false;
  std::uint8_t count = 0;
  std::array<std::uint32_t, 12> numbers;
};

class Hierarchy {
 public:
  void operator()(World& world);

 private:
  // A chunk that has a Transform and a WorldTransform, and where its components are.
  struct Node {
    Chunk* chunk = nullptr;
    std::uint32_t depth = 0;
    std::size_t world = 0;
    std::size_t local = 0;
    std::size_t parent = 0;
  };

  void find_nodes(const std::shared_ptr<Store>& store);
  bool has_moved(Store& store, const Chunk* chunk) const;
  bool is_stale(Store& store, const Node& node, bool any_moved);
  void update(Store& store, const Node& node, Version now);

  std::weak_ptr<Store> store_;
  std::uint64_t tables_version_ = 0;
  std::vector<Node> nodes_;            // by depth
  std::vector<const Chunk*> others_;   // those that could hold parents, and are no nodes
  std::vector<ParentChunks> parents_;  // by chunk number
  std::vector<const Node*> stale_;
  Version last_run_ = 0;
};

}  // namespace kiln::detail
