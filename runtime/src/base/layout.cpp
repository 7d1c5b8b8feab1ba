#include "kiln/layout.hpp"

#include <vector>

#include "kiln/hash.hpp"

namespace kiln {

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
