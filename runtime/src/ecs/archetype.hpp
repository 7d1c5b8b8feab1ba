// An archetype is a set of components, and the tables of the entities that have exactly those.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "ecs/component_type.hpp"
#include "kiln/field_types.hpp"

namespace kiln::detail {

struct Table;

// In place of a component's position.
inline constexpr std::size_t kNoComponent = UINT16_MAX;

class Archetype {
 public:
  // `types` are sorted by id.
  Archetype(std::span<ComponentType* const> types, std::pmr::memory_resource* memory);

  std::span<ComponentType* const> types() const { return types_; }
  std::span<Table* const> tables() const { return tables_; }

  // Whether its entities have the tag Destroyed.
  bool destroyed() const { return destroyed_; }

  // The component's position in types(), or kNoComponent.
  std::size_t find(std::uint64_t id) const {
    for (std::size_t entry = id & mask_;; entry = (entry + 1) & mask_) {
      if (index_[entry].id == id || index_[entry].position == kNoComponent) return index_[entry].position;
    }
  }

  // The same, by its name or by a former one.
  std::size_t find(const ComponentLayout& layout) const {
    const std::size_t position = find(layout.id);
    return position != kNoComponent || layout.renamed_from.empty() ? position : find_former(layout);
  }

  template <Component T>
  bool has() const {
    return find(layout_of<T>().id) != kNoComponent;
  }

  bool has_cleanup() const;
  bool ever_had_cleanup() const { return may_have_cleanup_; }  // a program may declare a baked one without that

  // False if no layout that the component has had holds a kiln.Entity.
  bool may_refer(std::size_t component) const { return (may_refer_ & bit_of(component)) != 0; }

  // Whenever one of its types gets a layout.
  void note_layout(const ComponentType& type);

  // The handle of the last entity that was created with it. Those tend to last about as long, so they share pages.
  Entity last_created;

 private:
  friend class Tables;

  struct Entry {
    std::uint64_t id = 0;
    std::size_t position = kNoComponent;
  };

  static std::uint64_t bit_of(std::size_t component) { return std::uint64_t{1} << component % 64; }
  std::size_t find_former(const ComponentLayout& layout) const;

  std::pmr::vector<Entry> index_;  // open addressing, at most a quarter full; ids are hashes already
  std::size_t mask_;
  bool destroyed_ = false;

  // These spare a section's release from reading each type.
  bool may_have_cleanup_ = false;
  std::uint64_t may_refer_ = 0;

  std::pmr::vector<ComponentType*> types_;
  std::pmr::vector<Table*> tables_;
};

}  // namespace kiln::detail
