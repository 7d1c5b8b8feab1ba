// Union-find.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace kiln::baker {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0U); }

  std::uint32_t leader(std::uint32_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  // `first`'s leader leads both.
  void join(std::uint32_t first, std::uint32_t second) { leaders_[leader(second)] = leader(first); }

 private:
  std::vector<std::uint32_t> leaders_;
};

}  // namespace kiln::baker
