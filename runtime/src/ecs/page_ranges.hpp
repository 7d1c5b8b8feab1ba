// Deals out consecutive pages of entity indices, each time in a new generation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory_resource>
#include <mutex>

#include "kiln/field_types.hpp"

namespace kiln::detail {

// No page has it: Commands gives it to stand-ins.
inline constexpr std::uint32_t kStandInGeneration = UINT32_MAX;

// Nor this, which is for references to entities that have yet to be loaded.
inline constexpr std::uint32_t kAwaitedGeneration = UINT32_MAX - 1;

// Safe to use from several threads.
class PageRanges {
 public:
  explicit PageRanges(std::pmr::memory_resource* memory) : gaps_(memory) {}

  // The first handle; null if the indices have run out.
  Entity take(std::size_t pages);
  void give_back(std::size_t first_page, std::size_t pages);

 private:
  std::mutex mutex_;
  std::pmr::map<std::size_t, std::size_t> gaps_;  // the end of each range of free pages, and its length
  std::size_t end_ = 0;
  std::uint32_t generation_ = 0;
};

}  // namespace kiln::detail
