// A section's ids, or its names: cold data, read in place. Every offset is checked as it is used.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "format/text_table.hpp"

namespace kiln::detail {

class TextTable {
 public:
  TextTable() = default;

  // `bytes` must be aligned, and long enough for the arrays of `count` texts.
  TextTable(std::span<const std::byte> bytes, std::uint32_t count);

  std::span<const std::uint64_t> hashes() const { return hashes_; }

  // The position of the text that has this hash.
  std::optional<std::uint32_t> find(std::uint64_t hash) const;

  std::string_view text(std::uint32_t position) const;

  // Whether find() finds each text where it is.
  bool is_consistent() const;

 private:
  std::span<const std::uint64_t> hashes_;
  std::span<const std::uint32_t> positions_;
  std::span<const std::uint32_t> ends_;
  std::string_view text_;
};

}  // namespace kiln::detail
