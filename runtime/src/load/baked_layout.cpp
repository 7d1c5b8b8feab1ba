#include "load/baked_layout.hpp"

#include <algorithm>
#include <bit>

#include "format/catalog_generated.h"
#include "kiln/detail/layout_parts.hpp"
#include "kiln/hash.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

// Fields that ascend and do not overlap also bound the work of walking them by the component's size.
bool are_sound(std::span<const Field> fields, std::uint32_t size, std::uint32_t nesting) {
  if (nesting > kMaxStructNesting) return false;
  std::uint64_t end = 0;
  for (std::size_t index = 0; index < fields.size(); index += 1 + std::size_t{fields[index].descendants}) {
    const Field& field = fields[index];
    if (field.kind > FieldKind::Struct || field.size == 0 || field.offset < end) return false;
    if (size_of(field.kind) != 0 && size_of(field.kind) != field.size) return false;
    if (!field.enum_values.empty() && !is_integer(field.kind)) return false;
    end = field.offset + std::uint64_t{field.size} * field.elements();
    if (end > size || field.descendants >= fields.size() - index) return false;
    if ((field.kind == FieldKind::Struct) != (field.descendants != 0)) return false;
    if (field.descendants != 0 && !are_sound(fields.subspan(index + 1, field.descendants), field.size, nesting + 1)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool is_sound(const ComponentLayout& layout) {
  return layout.size <= kMaxComponentSize && layout.defaults.size() == layout.size &&
         std::has_single_bit(layout.alignment) && layout.alignment <= kMaxComponentAlignment &&
         layout.storage <= Storage::Buffer && (layout.size != 0 || layout.storage == Storage::PerEntity) &&
         (!layout.soa || (layout.storage == Storage::PerEntity && !layout.fields.empty())) &&
         are_sound(layout.fields, layout.size, 0) &&
         std::ranges::all_of(slots_of(layout, FieldKind::Boolean),
                             [&](const FieldSlot& slot) { return layout.defaults[slot.offset] <= 1; }) &&
         (layout.storage != Storage::Shared || slots_of(layout, FieldKind::Entity).empty());
}

std::optional<ComponentLayout> BakedLayouts::read(const format::Component& component) {
  std::vector<Field>& fields = fields_.emplace_back();
  for (const format::Field* baked : *component.fields()) {
    Field& field = fields.emplace_back(Field{.name = text_of(baked->name()),
                                             .kind = static_cast<FieldKind>(baked->kind()),
                                             .offset = baked->offset(),
                                             .size = baked->size(),
                                             .count = baked->count(),
                                             .descendants = baked->descendants(),
                                             .bit_flags = baked->bit_flags(),
                                             .lazy = baked->lazy(),
                                             .transient = baked->transient(),
                                             .renamed_from = text_of(baked->renamed_from())});
    if (baked->enum_values() == nullptr) continue;
    std::vector<EnumValue>& values = enums_.emplace_back();
    for (const format::EnumValue* value : *baked->enum_values()) {
      values.push_back({text_of(value->name()), value->value()});
    }
    field.enum_values = values;
  }

  ComponentLayout layout{.name = text_of(component.name()),
                         .id = hash_name(text_of(component.name())),
                         .size = component.size(),
                         .alignment = component.alignment(),
                         .storage = static_cast<Storage>(component.storage()),
                         .enableable = component.enableable(),
                         .cleanup = component.cleanup(),
                         .transient = component.transient(),
                         .soa = component.soa(),
                         .fields = fields,
                         .defaults = elements_of(component.defaults()),
                         .renamed_from = text_of(component.renamed_from())};
  if (!is_sound(layout)) return std::nullopt;
  layout.fingerprint = fingerprint_of(layout);
  return layout;
}

}  // namespace kiln::detail
