// Writes a section's ids or names; format/text_table.hpp has the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/bulk_array.hpp"

namespace kiln::baker {

class TextTable {
 public:
  struct Text {
    std::string_view text;
    std::uint64_t hash;
  };

  // The hashes must differ.
  explicit TextTable(BulkArray<Text> texts);

  std::size_t count() const { return texts_.size(); }
  std::uint64_t size() const;
  std::optional<std::uint32_t> position_of(std::uint64_t hash) const;

  void write(std::span<std::byte> region) const;

 private:
  struct Hashed {
    std::uint64_t hash;
    std::uint32_t position;
  };

  BulkArray<Text> texts_;
  BulkArray<Hashed> by_hash_;
  std::uint64_t text_size_ = 0;
};

}  // namespace kiln::baker
