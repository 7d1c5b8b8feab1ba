// A component as one world holds it: laid out as the program declares it, or as it was first loaded if the program has
// not used it yet.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <vector>

#include "base/former_names.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "kiln/detail/locating.hpp"
#include "kiln/hash.hpp"
#include "kiln/layout.hpp"

namespace kiln::detail {

class Archetype;

// Where a value has a field.
struct FieldPlace {
  std::uint32_t offset = 0;  // in the value
  std::uint32_t part = 0;
  std::uint32_t offset_in_part = 0;
};

struct ComponentType {
  ComponentType(std::uint64_t own_id, std::pmr::memory_resource* memory)
      : id(own_id), references(memory), bools(memory), archetypes(memory), indexed_columns(memory) {}

  const ComponentLayout& layout() const { return *current.load(std::memory_order_acquire); }
  void set_layout(const ComponentLayout& layout);

  // Its owner may be a catalog, which keeps its folder open.
  void drop_baked_layout() {
    if (!declared) current = nullptr;
    owner.reset();
  }

  std::uint64_t id;                                       // as baked, which may be by a former name
  std::atomic<const ComponentLayout*> current = nullptr;  // null while it is neither declared nor in any table
  std::atomic<bool> declared = false;
  std::shared_ptr<const void> owner;        // of a baked layout
  std::size_t archetypes_in_use = 0;        // that have a table
  std::pmr::vector<FieldPlace> references;  // its kiln.Entity fields
  std::pmr::vector<FieldPlace> bools;
  std::pmr::vector<Archetype*> archetypes;

  // Made for the first random read.
  std::atomic<bool> is_indexed = false;
  ColumnIndex index;
  std::pmr::vector<std::byte*> indexed_columns;
};

// Whether a whole value of one can be read as the other.
inline bool same_bytes(const ComponentLayout& a, const ComponentLayout& b) {
  return a.fingerprint == b.fingerprint && a.size == b.size && a.storage == b.storage && a.enableable == b.enableable;
}

inline bool same_columns(const ComponentLayout& a, const ComponentLayout& b) {
  return same_bytes(a, b) && a.soa == b.soa;
}

template <class Visit>
void each_former_id(const ComponentLayout& layout, const Visit& visit) {
  each_former_name(layout.renamed_from, [&](std::string_view name) { visit(hash_name(name)); });
}

// Calls visit(number, part) for each of its columns of values.
template <class Visit>
void each_part(const ComponentLayout& layout, const Visit& visit) {
  std::size_t number = 0;
  if (layout.soa) {
    for (const Field& field : fields_of(layout)) visit(number++, Part{field.offset, field.size * field.elements()});
  } else if (layout.size != 0) {
    visit(number, Part{0, layout.size});
  }
}

}  // namespace kiln::detail
