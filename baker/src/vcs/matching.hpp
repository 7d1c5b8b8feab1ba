// Finds which items of one version are which of another.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "vcs/roles.hpp"
#include "vcs/syntax.hpp"

namespace kiln::baker::vcs {

inline constexpr std::uint32_t kUnmatched = 0xFFFFFFFF;

// For each item of the later version, its position in the earlier one.
using Matches = std::vector<std::uint32_t>;

// The keys of an object, or the strings of a set.
std::vector<std::string_view> keys_of(std::span<const Item> items);

Matches match_keys(std::span<const std::string_view> before, std::span<const std::string_view> after, Role container);

// A stretch of a list that was replaced with another. Either may be empty.
struct Splice {
  std::uint32_t begin = 0;  // in the earlier version
  std::uint32_t end = 0;
  std::uint32_t new_begin = 0;
  std::uint32_t new_end = 0;

  std::uint32_t size() const { return end - begin; }
  std::uint32_t new_size() const { return new_end - new_begin; }
};

// In order, from the elements' hashes. An element that was edited or deleted has one to itself, where that can be told.
// They are the fewest, except where thousands of elements changed and none of them is unique.
std::vector<Splice> find_splices(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after);

}  // namespace kiln::baker::vcs
