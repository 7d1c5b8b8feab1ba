#include "ecs/entity_table.hpp"

#include <algorithm>
#include <iterator>

namespace kiln::detail {

std::optional<Entity> EntityTable::reserve(std::uint64_t indices) {
  const std::size_t count = indices / kPageSize;
  std::size_t first = pages_.size();
  const auto gap = std::find_if(gaps_.begin(), gaps_.end(), [&](const auto& range) { return range.second >= count; });
  if (gap != gaps_.end()) {
    first = gap->first;
    const std::size_t left = gap->second - count;
    gaps_.erase(gap);
    if (left != 0) gaps_[first + count] = left;
  } else {
    if (first + count > UINT32_MAX / kPageSize) return std::nullopt;
    pages_.resize(first + count);
  }
  generation_ = generation_ == UINT32_MAX ? 1 : generation_ + 1;
  return Entity{static_cast<std::uint32_t>(first * kPageSize), generation_};
}

void EntityTable::release(Entity first, std::uint64_t indices) {
  std::size_t begin = first.index / kPageSize;
  std::size_t end = begin + indices / kPageSize;
  if (begin == end) return;
  std::fill(pages_.data() + begin, pages_.data() + end, Page{});

  auto next = gaps_.lower_bound(begin);
  if (next != gaps_.end() && next->first == end) {
    end += next->second;
    next = gaps_.erase(next);
  }
  if (next != gaps_.begin() && std::prev(next)->first + std::prev(next)->second == begin) {
    begin = std::prev(next)->first;
    gaps_.erase(std::prev(next));
  }
  if (end == pages_.size()) {
    pages_.resize(begin);
  } else {
    gaps_[begin] = end - begin;
  }
}

void EntityTable::assign(Chunk& chunk) {
  const Entity first = chunk.first();
  std::fill_n(pages_.data() + first.index / kPageSize, indices_for(chunk.rows()) / kPageSize,
              Page{&chunk, first.generation, first.index, chunk.rows()});
}

}  // namespace kiln::detail
