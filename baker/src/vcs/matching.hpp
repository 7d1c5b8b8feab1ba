// Finds which members of one version of an object or a set are which of another.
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

}  // namespace kiln::baker::vcs
