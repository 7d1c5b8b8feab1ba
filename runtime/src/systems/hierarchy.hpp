// The system that keeps WorldTransform up to date. All rows of a chunk have one depth in the hierarchy, so it goes
// level by level, each level's chunks in parallel. It touches a chunk only if that chunk's Transform, or the
// WorldTransform in a chunk that holds one of its parents, has been written: baked world transforms are right as they
// are.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "ecs/store.hpp"
#include "kiln/world.hpp"

namespace kiln::detail {

class Hierarchy {
 public:
  void operator()(World& world);

 private:
  // A chunk that has a WorldTransform, and the numbers of its columns: SIZE_MAX for one that it lacks.
  struct Node {
    Chunk* chunk = nullptr;
    Entity first;  // tells this chunk from a later one at the same address
    std::size_t world = 0;
    std::size_t local = 0;
    std::size_t parent = 0;
    std::vector<Entity> parent_chunks;  // one parent from each chunk that has any; found when first needed
  };

  void find_nodes(const std::shared_ptr<Store>& store);
  bool written(const Chunk& chunk, std::size_t column) const;
  bool is_stale(Store& store, Node& node, bool ancestors_moved) const;

  std::weak_ptr<Store> store_;
  std::uint64_t structure_version_ = 0;
  std::vector<Node> nodes_;  // by depth
  std::vector<const Node*> stale_;
  Version last_run_ = 0;
};

}  // namespace kiln::detail
