// Walks the references in resolved entities' fields.
#pragma once

#include <cstdint>
#include <vector>

#include "resolve/resolved.hpp"
#include "resolve/vocabulary.hpp"

namespace kiln::baker {

// Calls visit(position in Resolved::references) for each of a row's fields of one kind that is not null.
template <class Visit>
void for_each_reference(const Resolved& entities, std::uint32_t row, std::vector<FieldSlot> NamingFields::*kind,
                        const Vocabulary& vocabulary, Visit visit) {
  for (const EntityTable::Shape::Part& part : entities.table.shape(row).parts) {
    const std::vector<FieldSlot>& slots = vocabulary.naming_fields(*part.component).*kind;
    if (slots.empty()) continue;
    const std::span<const std::byte> value = entities.table.value(row, part);
    for_each_slot(slots, part.component->layout, value.size(), [&](const FieldSlot& /*slot*/, std::size_t offset) {
      if (const auto number = load_value<ReferenceNumber>(value, offset)) visit(static_cast<std::uint32_t>(number - 1));
    });
  }
}

// From the weakest to the strongest.
enum class Tie : std::uint8_t { Link, Entity, Parent };

constexpr Tie last_of(Tie /*any*/) {
  return Tie::Parent;
}

// Calls visit(row, position in Resolved::references, tie). Going by the rows, not by the list, passes over references
// that were later overwritten.
template <class Visit>
void for_each_used_reference(const Resolved& entities, const Vocabulary& vocabulary, Visit visit) {
  for (std::uint32_t row = 0; row < entities.table.size() && !entities.references.empty(); ++row) {
    if (const std::uint32_t parent = entities.placings[row].parent_reference; parent != kNone)
      visit(row, parent, Tie::Parent);
    for_each_reference(entities, row, &NamingFields::entities, vocabulary,
                       [&](std::uint32_t index) { visit(row, index, Tie::Entity); });
    for_each_reference(entities, row, &NamingFields::links, vocabulary,
                       [&](std::uint32_t index) { visit(row, index, Tie::Link); });
  }
}

}  // namespace kiln::baker
