// What storage and the baker work out from a layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kiln/layout.hpp"

namespace kiln::detail {

// The size of one value; zero for Text and Struct, whose size varies.
constexpr std::uint32_t size_of(FieldKind kind) {
  constexpr std::uint32_t kSizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 8, 12, 16, 16, 8, 16, 8, 8, 0, 0};
  return kSizes[static_cast<std::size_t>(kind)];
}

constexpr bool is_integer(FieldKind kind) {
  return kind >= FieldKind::Int8 && kind <= FieldKind::UInt64;
}

// The bytes of a value that one column holds.
struct Part {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

// None for a tag, one for each field if it is (soa), and otherwise one for the whole value.
constexpr std::size_t part_count(const ComponentLayout& layout) {
  std::size_t count = 0;
  for (std::size_t field = 0; layout.soa && field < layout.fields.size(); ++count)
    field += 1 + layout.fields[field].descendants;
  return layout.soa || layout.size == 0 ? count : 1;
}

constexpr Part part_of(const ComponentLayout& layout, std::size_t part) {
  if (!layout.soa) return {0, layout.size};
  std::size_t field = 0;
  for (; part != 0; --part) field += 1 + layout.fields[field].descendants;
  return {layout.fields[field].offset, layout.fields[field].size * layout.fields[field].elements()};
}

// Zeroes the padding of whole values, and what follows the end of a text, so that equal values have equal bytes.
void zero_padding(const ComponentLayout& layout, std::span<std::byte> values);

// Equal for two layouts when a value of one can be read as the other. Defaults and (soa) do not count.
std::uint64_t fingerprint_of(const ComponentLayout& layout);

}  // namespace kiln::detail
