// Reversible changes that make files compress better. They are safe on any bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "format/catalog_generated.h"
#include "format/files.hpp"
#include "format/text_table.hpp"

namespace kiln::format {

// Zero where the value would not lie within the bytes.
template <class T>
T value_at(std::span<const std::byte> bytes, std::uint64_t offset) {
  T value{};
  if (offset <= bytes.size() && sizeof value <= bytes.size() - offset)
    std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

// Does nothing where the value would not lie within the bytes.
template <class T>
void set_value_at(std::span<std::byte> bytes, std::uint64_t offset, T value) {
  if (offset <= bytes.size() && sizeof value <= bytes.size() - offset)
    std::memcpy(&bytes[offset], &value, sizeof value);
}

// The hashes of ids do not compress, but follow from the ids. This XORs each with the hash of its text, which gives
// zeros, and done again gives the hashes back.
inline void toggle_id_hashes(std::span<std::byte> section, std::uint64_t table_offset, std::uint32_t count,
                             std::uint64_t (*hash_name)(std::string_view)) {
  const TextTableOffsets offsets(count);
  if (table_offset > section.size() || offsets.text > section.size() - table_offset) return;
  const std::span<std::byte> table = section.subspan(table_offset);
  const std::string_view text(reinterpret_cast<const char*>(table.data()) + offsets.text, table.size() - offsets.text);
  for (std::uint64_t index = 0; index < count; ++index) {
    const std::uint64_t position = value_at<std::uint32_t>(table, offsets.positions + 4 * index);
    if (position >= count) continue;
    const std::uint32_t begin = position == 0 ? 0 : value_at<std::uint32_t>(table, offsets.ends + 4 * (position - 1));
    const auto end = value_at<std::uint32_t>(table, offsets.ends + 4 * position);
    // Longer ids keep their hashes, which bounds the work where texts overlap.
    constexpr std::uint32_t kLongestId = 256;
    if (begin > end || end > text.size() || end - begin > kLongestId) continue;
    const std::uint64_t at = offsets.hashes + 8 * index;
    set_value_at(table, at, value_at<std::uint64_t>(table, at) ^ hash_name(text.substr(begin, end - begin)));
  }
}

// One more section or asset changes two offsets for most of the others: the list's to the table, and the table's to its
// vtable. As steps from the table before, they stay the same, and so a patch need not repeat them.
class CatalogOffsets {
 public:
  static std::vector<std::byte> in_steps(std::span<const std::byte> catalog) {
    std::vector<std::byte> steps(catalog.begin(), catalog.end());
    CatalogOffsets(steps, false).convert();
    return steps;
  }

  static void from_steps(std::span<std::byte> catalog) { CatalogOffsets(catalog, true).convert(); }

 private:
  // Positions wrap around, as a vtable may lie on either side of its table.
  using Position = std::uint32_t;

  CatalogOffsets(std::span<std::byte> catalog, bool restores)
      : bytes_(catalog), restores_(restores), tables_left_(catalog.size() / 4) {}

  void convert() {
    const Position root = follow(sizeof(Header));
    Position scene_vtable = 0;
    Position section_vtable = 0;
    Position asset_vtable = 0;
    convert_list(root, Catalog::VT_SCENES, scene_vtable,
                 [&](Position scene) { convert_list(scene, Scene::VT_SECTIONS, section_vtable, [](Position) {}); });
    convert_list(root, Catalog::VT_ASSETS, asset_vtable, [](Position) {});
  }

  // `visit` sees each table with its own offsets as FlatBuffers has them.
  template <class Visit>
  void convert_list(Position owner, std::uint16_t field, Position& vtable, Visit visit) {
    const Position list = follow(owner + value_at<std::uint16_t>(bytes_, owner - word(owner) + field));
    const std::uint32_t count = word(list);
    Position table = list;
    for (std::uint32_t index = 0; index < count && tables_left_ != 0; ++index) {
      --tables_left_;
      const Position slot = list + 4 + 4 * index;
      if (restores_) {
        table += word(slot);
        vtable += word(table);
        set_value_at(bytes_, slot, table - slot);
        set_value_at(bytes_, table, table - vtable);
        visit(table);
      } else {
        const Position next = follow(slot);
        const Position next_vtable = next - word(next);
        visit(next);
        set_value_at(bytes_, slot, next - table);
        set_value_at(bytes_, next, next_vtable - vtable);
        table = next;
        vtable = next_vtable;
      }
    }
  }

  std::uint32_t word(Position at) const { return value_at<std::uint32_t>(bytes_, at); }
  Position follow(Position at) const { return at + word(at); }

  std::span<std::byte> bytes_;
  bool restores_;
  std::size_t tables_left_;  // bounds the work where lists overlap
};

}  // namespace kiln::format
