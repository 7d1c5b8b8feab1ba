#include "load/shared_mapping.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <utility>

namespace kiln::detail {
namespace {

// A fault maps the cached pages of the whole aligned window around it. Dropping only a slice's own pages would leave
// those behind, and dropping a window that is in use would make its user fault again.
constexpr std::size_t kFaultWindow = 65536;

}  // namespace

SharedMapping::SharedMapping(Bytes mapping)
    : mapping_(std::move(mapping)), slices_(window_of(mapping_.data() + mapping_.size()) + 1) {
#ifdef MADV_NOHUGEPAGE
  madvise(const_cast<std::byte*>(mapping_.data()), mapping_.size(), MADV_NOHUGEPAGE);
#endif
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
  const std::size_t end = window_of(&slice.back()) + 1;
  std::size_t first_unused = window_of(slice.data());
  const std::lock_guard lock(mutex_);
  for (std::size_t window = first_unused; window < end; ++window) {
    if (--slices_[window] == 0) continue;
    drop_pages(first_unused, window);
    first_unused = window + 1;
  }
  drop_pages(first_unused, end);
}

void SharedMapping::drop_pages(std::size_t first_window, std::size_t end_window) const {
  if (first_window == end_window) return;
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(mapping_.data()) % kFaultWindow;
  const std::size_t begin = std::max(first_window * kFaultWindow, lead) - lead;
  const std::size_t end = std::min(end_window * kFaultWindow - lead, mapping_.size());
  madvise(const_cast<std::byte*>(mapping_.data()) + begin, end - begin, MADV_DONTNEED);
}

std::size_t SharedMapping::window_of(const std::byte* address) const {
  return reinterpret_cast<std::uintptr_t>(address) / kFaultWindow -
         reinterpret_cast<std::uintptr_t>(mapping_.data()) / kFaultWindow;
}

}  // namespace kiln::detail
