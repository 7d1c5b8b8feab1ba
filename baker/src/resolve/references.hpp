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

}  // namespace kiln::baker
