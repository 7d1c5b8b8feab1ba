#include "kiln/layout.hpp"

#include <algorithm>
#include <cstring>

#include "kiln/detail/layout_parts.hpp"
#include "kiln/hash.hpp"

namespace kiln {
namespace {

void collect_slots(FieldRange fields, std::uint32_t base, FieldKind kind, std::vector<FieldSlot>& slots) {
  for (const Field& field : fields) {
    if (field.kind != kind && field.kind != FieldKind::Struct) continue;
    for (std::uint32_t element = 0; element < field.elements(); ++element) {
      const std::uint32_t offset = base + field.offset + element * field.size;
      if (field.kind == kind) slots.push_back({&field, offset});
      collect_slots(fields_of(field), offset, kind, slots);
    }
  }
}

// kMaxStructNesting bounds the recursion.
void zero_between(FieldRange fields, std::span<std::byte> value) {
  auto end = value.begin();
  for (const Field& field : fields) {
    std::fill(end, value.begin() + field.offset, std::byte{0});
    for (std::size_t index = 0; index < field.elements(); ++index) {
      const std::span<std::byte> element = value.subspan(field.offset + index * field.size, field.size);
      if (field.kind == FieldKind::Struct) zero_between(fields_of(field), element);
      if (field.kind == FieldKind::Text)
        std::fill(std::ranges::find(element, std::byte{0}), element.end(), std::byte{0});
      end = element.end();
    }
  }
  std::fill(end, value.end(), std::byte{0});
}

}  // namespace

void detail::zero_padding(const ComponentLayout& layout, std::span<std::byte> values) {
  if (layout.fields.empty()) return;
  for (std::size_t offset = 0; offset < values.size(); offset += layout.size) {
    zero_between(fields_of(layout), values.subspan(offset, layout.size));
  }
}

std::int64_t load_integer(FieldKind kind, const std::byte* value) {
  std::int64_t bits = 0;
  std::memcpy(&bits, value, detail::size_of(kind));
  const bool is_signed = kind == FieldKind::Int8 || kind == FieldKind::Int16 || kind == FieldKind::Int32;
  const std::uint32_t unused = 64 - 8 * detail::size_of(kind);
  return is_signed ? (bits << unused) >> unused : bits;
}

std::vector<FieldSlot> slots_of(const ComponentLayout& layout, FieldKind kind) {
  std::vector<FieldSlot> slots;
  collect_slots(fields_of(layout), 0, kind, slots);
  return slots;
}

std::uint64_t detail::fingerprint_of(const ComponentLayout& layout) {
  std::vector<std::uint64_t> words = {hash_name(layout.name), layout.size, static_cast<std::uint64_t>(layout.storage),
                                      layout.enableable};
  for (const Field& field : layout.fields) {
    words.insert(words.end(), {hash_name(field.name), static_cast<std::uint64_t>(field.kind), field.offset, field.size,
                               field.count, field.descendants, field.bit_flags, field.enum_values.size()});
    for (const EnumValue& value : field.enum_values) {
      words.insert(words.end(), {hash_name(value.name), static_cast<std::uint64_t>(value.value)});
    }
  }
  return checksum(std::as_bytes(std::span(words)));
}

}  // namespace kiln
