#include "resolve/placeable_check.hpp"

#include <algorithm>
#include <cstdint>

#include "base/cycles.hpp"
#include "base/soundness.hpp"
#include "resolve/vocabulary.hpp"

namespace kiln::baker {
namespace {

// The first row is the one root. Only a layer names parents and sections.
bool has_sound_placings(const Resolved& entities) {
  const std::uint32_t rows = entities.table.size();
  if (rows == 0 || entities.placings.size() != rows || !entities.table.id(0).empty()) return false;
  for (std::uint32_t row = 0; row < rows; ++row) {
    const Placing& placing = entities.placings[row];
    if (row == 0 ? placing.parent_row != kNone : placing.parent_row >= rows) return false;
    if (placing.parent_reference != kNone || placing.section != kNone) return false;
    if (placing.model != kNone && placing.model >= entities.models.size()) return false;
  }
  return is_acyclic(rows, [&](std::uint32_t row) { return entities.placings[row].parent_row; });
}

bool has_sound_references(const Resolved& entities, const Vocabulary& vocabulary) {
  ReferenceNumber highest = 0;
  for (std::uint32_t row = 0; row < entities.table.size(); ++row) {
    for (const EntityTable::Shape::Part& part : entities.table.shape(row).parts) {
      const NamingFields& fields = vocabulary.naming_fields(*part.component);
      const std::span<const std::byte> value = entities.table.value(row, part);
      for (const std::vector<FieldSlot>* slots : {&fields.entities, &fields.links}) {
        for_each_slot(*slots, part.component->layout, value.size(), [&](const FieldSlot& /*slot*/, std::size_t offset) {
          highest = std::max(highest, load_value<ReferenceNumber>(value, offset));
        });
      }
    }
  }
  const auto has_file = [&](const Reference& reference) { return reference.origin.file < entities.files.size(); };
  return highest <= entities.references.size() && std::ranges::all_of(entities.references, has_file);
}

bool has_sound_former_ids(const Resolved& entities) {
  const std::vector<FormerId>& all = entities.former_ids;
  return all.empty() || (std::ranges::is_sorted(all, {}, &FormerId::row) && all.back().row < entities.table.size());
}

}  // namespace

bool is_sound(const Placeable& placeable, const Vocabulary& vocabulary) {
  const Resolved& entities = placeable.entities;
  if (placeable.lacks_node) return entities.table.size() == 0;
  const auto has_its_hash = [](const auto& name) { return Name::of(name.second).hash == name.first; };
  // The limits on what instances expand to go by it.
  const bool has_its_size = placeable.bytes >= entities.size_in_bytes() && placeable.bytes <= std::uint64_t{1} << 48;
  return has_its_size && !entities.files.empty() && has_sound_placings(entities) &&
         has_sound_references(entities, vocabulary) && has_sound_former_ids(entities) &&
         std::ranges::all_of(entities.names, has_its_hash);
}

}  // namespace kiln::baker
