// The difference between two lists, of whose elements only equality is known.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kiln::baker::vcs {

// A stretch of a list that was replaced with another. Either may be empty.
struct Splice {
  std::uint32_t begin = 0;  // in the earlier version
  std::uint32_t end = 0;
  std::uint32_t new_begin = 0;
  std::uint32_t new_end = 0;

  std::uint32_t size() const { return end - begin; }
  std::uint32_t new_size() const { return new_end - new_begin; }
};

// In order, from the elements' hashes. They are the fewest, except where thousands changed and none of them is unique.
std::vector<Splice> find_splices(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after);

}  // namespace kiln::baker::vcs
