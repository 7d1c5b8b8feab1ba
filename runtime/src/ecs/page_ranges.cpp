#include "ecs/page_ranges.hpp"

#include <algorithm>

#include "kiln/detail/locating.hpp"

namespace kiln::detail {

Entity PageRanges::take(std::size_t pages) {
  const std::lock_guard lock(mutex_);
  std::size_t first = end_;
  const auto gap = std::ranges::find_if(gaps_, [&](const auto& range) { return range.second >= pages; });
  if (gap != gaps_.end()) {
    first = gap->first - gap->second;
    gap->second -= pages;
    if (gap->second == 0) gaps_.erase(gap);
  } else {
    if (first + pages > UINT32_MAX / kPageSize) return {};
    end_ += pages;
  }
  generation_ = generation_ + 1 == kAwaitedGeneration ? 1 : generation_ + 1;
  return {static_cast<std::uint32_t>(first * kPageSize), generation_};
}

void PageRanges::give_back(std::size_t first_page, std::size_t pages) {
  if (pages == 0) return;
  const std::lock_guard lock(mutex_);
  const std::size_t end = first_page + pages;
  if (const auto before = gaps_.find(first_page); before != gaps_.end()) {
    pages += before->second;
    gaps_.erase(before);
  }
  const auto after = gaps_.upper_bound(first_page);
  if (after != gaps_.end() && after->first - after->second == end) {
    after->second += pages;
  } else {
    gaps_.emplace_hint(after, end, pages);
  }
}

}  // namespace kiln::detail
