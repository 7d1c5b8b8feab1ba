// Adding up sizes that come from a file.
#pragma once

#include <algorithm>
#include <cstdint>

namespace kiln::detail {

constexpr std::uint64_t saturated_sum(std::uint64_t a, std::uint64_t b) {
  return a + std::min(b, UINT64_MAX - a);
}

}  // namespace kiln::detail
