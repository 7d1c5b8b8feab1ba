#include "load/shared_mapping.hpp"

#include <algorithm>
#include <utility>

#include "platform/pages.hpp"

namespace kiln::detail {
namespace {

// Slices are counted by window. A fault maps more than its page: the window around it, or as much of the page cache's
// large block as shares its page table. So a slice that goes takes all the unused windows of its page tables along.
constexpr std::size_t kSmallWindow = std::size_t{64} << 10;
constexpr std::size_t kPageTableReach = std::size_t{2} << 20;

}  // namespace

SharedMapping::SharedMapping(Bytes mapping, Pages pages)
    : mapping_(std::move(mapping)),
      window_size_(pages == Pages::Small ? kSmallWindow : kPageTableReach),
      slices_(window_of(mapping_.data() + mapping_.size()) + 1) {
  if (pages == Pages::Small) keep_on_small_pages(mapping_.span());
}

Bytes SharedMapping::lend(std::uint64_t offset, std::size_t size) {
  if (offset >= mapping_.size() || size == 0) return {};
  const auto slice = mapping_.span().subspan(offset, std::min<std::uint64_t>(size, mapping_.size() - offset));
  {
    const std::lock_guard lock(mutex_);
    for (std::size_t window = window_of(slice.data()); window <= window_of(&slice.back()); ++window) ++slices_[window];
  }
  const auto give_back = [self = shared_from_this(), slice](const void* /*start*/) { self->take_back(slice); };
  return {slice, std::shared_ptr<const void>(slice.data(), give_back)};
}

void SharedMapping::take_back(std::span<const std::byte> slice) {
  const std::size_t first = window_of(slice.data());
  const std::size_t last = window_of(&slice.back());
  const std::lock_guard lock(mutex_);
  for (std::size_t window = first; window <= last; ++window) --slices_[window];

  const std::size_t in_table = kPageTableReach / window_size_;
  const std::size_t end = std::min((last / in_table + 1) * in_table, slices_.size());
  std::size_t first_unused = first - first % in_table;
  for (std::size_t window = first_unused; window < end; ++window) {
    if (slices_[window] == 0) continue;
    drop_windows(first_unused, window);
    first_unused = window + 1;
  }
  drop_windows(first_unused, end);
}

void SharedMapping::drop_windows(std::size_t first_window, std::size_t end_window) const {
  const std::size_t begin = std::max(first_window * window_size_, lead());
  const std::size_t end = std::min(end_window * window_size_, lead() + mapping_.size());
  if (begin < end) drop_pages(mapping_.span().subspan(begin - lead(), end - begin));
}

std::size_t SharedMapping::window_of(const std::byte* address) const {
  return (lead() + static_cast<std::size_t>(address - mapping_.data())) / window_size_;
}

std::size_t SharedMapping::lead() const {
  return reinterpret_cast<std::uintptr_t>(mapping_.data()) % kPageTableReach;
}

}  // namespace kiln::detail
