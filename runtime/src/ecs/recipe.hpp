// Describes a table, for Tables to find or make.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "ecs/chunk.hpp"

namespace kiln::detail {

// It keeps its memory from one use to the next. Declare all its types before starting it.
class Recipe {
 public:
  explicit Recipe(std::pmr::memory_resource* memory) : types_(memory), shared_(memory) {}

  Recipe& start(Home& new_home, std::uint32_t new_depth);

  // With what the chunk has. False if one of its shared values is damaged.
  bool start_from(Chunk& chunk);

  // Adds it if need be. `value` counts only for a shared component.
  Recipe& put(ComponentType& type, std::span<const std::byte> value = {});
  Recipe& remove(const ComponentType& type);

  std::span<ComponentType* const> types() const { return types_; }
  std::span<const std::byte> shared() const { return shared_; }

  // Empty unless it is a shared component.
  std::span<std::byte> value_of(std::size_t component);

  Home* home = nullptr;
  std::uint32_t depth = 0;

 private:
  std::size_t position_of(const ComponentType& type) const;

  std::pmr::vector<ComponentType*> types_;  // by id
  std::pmr::vector<std::byte> shared_;      // in the same order
};

}  // namespace kiln::detail
