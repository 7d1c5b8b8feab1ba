#include "kiln/layout.hpp"

#include <cstring>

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

}  // namespace

std::int64_t load_integer(FieldKind kind, const std::byte* value) {
  std::int64_t bits = 0;
  std::memcpy(&bits, value, size_of(kind));
  const bool is_signed = kind == FieldKind::Int8 || kind == FieldKind::Int16 || kind == FieldKind::Int32;
  const std::uint32_t unused = 64 - 8 * size_of(kind);
  return is_signed ? (bits << unused) >> unused : bits;
}

std::vector<FieldSlot> slots_of(const ComponentLayout& layout, FieldKind kind) {
  std::vector<FieldSlot> slots;
  collect_slots(fields_of(layout), 0, kind, slots);
  return slots;
}

std::uint64_t fingerprint_of(const ComponentLayout& layout) {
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
