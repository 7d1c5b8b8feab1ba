// Writes a section's ids or names; format/text_table.hpp has the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace kiln::baker {

class TextTable {
 public:
  struct Text {
    std::string_view text;
    std::uint64_t hash;
  };

  // The hashes must differ.
  explicit TextTable(std::vector<Text> texts);

  std::size_t count() const { return texts_.size(); }
  std::uint64_t size() const;
  std::optional<std::uint32_t> position_of(std::uint64_t hash) const;

  void write(std::span<std::byte> region) const;

 private:
  std::vector<Text> texts_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> by_hash_;
  std::uint64_t text_size_ = 0;
};

}  // namespace kiln::baker
