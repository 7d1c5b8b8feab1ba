#include "base/bulk_memory.hpp"

#include <cstring>
#include <map>
#include <mutex>
#include <new>
#include <set>
#include <utility>

#include "platform/pages.hpp"

namespace kiln::baker {
namespace {

// AddressSanitizer guards only what comes from the heap.
#if defined(__SANITIZE_ADDRESS__)
constexpr bool kHeapIsGuarded = true;
#elif defined(__has_feature)
constexpr bool kHeapIsGuarded = __has_feature(address_sanitizer);
#else
constexpr bool kHeapIsGuarded = false;
#endif

constexpr std::size_t kRegionSize = 16 * kiln::detail::kHugePage;
constexpr std::size_t kCacheLine = 64;

enum class Supplier { Heap, Regions, Kernel };

Supplier supplier_of(std::size_t size) {
  if (kHeapIsGuarded || size < 4096) return Supplier::Heap;
  return size < kRegionSize / 8 ? Supplier::Regions : Supplier::Kernel;
}

std::size_t rounded_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

std::byte* take_huge_pages(std::size_t size) {
  std::byte* start = kiln::detail::map_huge_pages(size);
  if (start == nullptr) throw std::bad_alloc();
  return start;
}

// Deals blocks out of mappings, each from the smallest gap that has room. A mapping goes back to the kernel once it is
// empty, unless it is the only one.
class Regions {
 public:
  std::byte* take(std::size_t size) {
    const std::lock_guard lock(mutex_);
    auto gap = by_size_.lower_bound({size, nullptr});
    if (gap == by_size_.end()) {
      add_gap(take_huge_pages(kRegionSize), kUsable);
      ++count_;
      gap = by_size_.lower_bound({size, nullptr});
    }
    const auto [room, start] = *gap;
    remove_gap(by_start_.find(start));
    if (room != size) add_gap(start + size, room - size);
    return start;
  }

  void give_back(std::byte* start, std::size_t size) {
    const std::lock_guard lock(mutex_);
    if (const auto after = by_start_.find(start + size); after != by_start_.end()) size += remove_gap(after);
    if (auto before = by_start_.lower_bound(start); before != by_start_.begin()) {
      --before;
      if (before->first + before->second == start) {
        start = before->first;
        size += remove_gap(before);
      }
    }
    if (size != kUsable || count_ == 1) return add_gap(start, size);
    kiln::detail::unmap_pages(start, kRegionSize);
    --count_;
  }

 private:
  using Gaps = std::map<std::byte*, std::size_t>;

  // What is left over keeps the gaps of neighbouring mappings apart.
  static constexpr std::size_t kUsable = kRegionSize - kCacheLine;

  void add_gap(std::byte* start, std::size_t size) {
    by_start_.emplace(start, size);
    by_size_.emplace(size, start);
  }

  std::size_t remove_gap(Gaps::iterator gap) {
    const auto [start, size] = *gap;
    by_size_.erase({size, start});
    by_start_.erase(gap);
    return size;
  }

  std::mutex mutex_;
  Gaps by_start_;
  std::set<std::pair<std::size_t, std::byte*>> by_size_;
  std::size_t count_ = 0;
};

// Never destroyed, since blocks may be freed while the program exits.
Regions& bulk_regions() {
  static Regions& regions = *new Regions();
  return regions;
}

}  // namespace

void* allocate_bulk(std::size_t size) {
  const Supplier supplier = supplier_of(size);
  if (supplier == Supplier::Heap) return ::operator new(size);
  if (supplier == Supplier::Regions) return bulk_regions().take(rounded_up(size, kCacheLine));
  return take_huge_pages(rounded_up(size, kiln::detail::kHugePage));
}

void free_bulk(void* block, std::size_t size) noexcept {
  const Supplier supplier = supplier_of(size);
  if (supplier == Supplier::Heap) {
    ::operator delete(block);
  } else if (supplier == Supplier::Regions) {
    bulk_regions().give_back(static_cast<std::byte*>(block), rounded_up(size, kCacheLine));
  } else {
    kiln::detail::unmap_pages(block, rounded_up(size, kiln::detail::kHugePage));
  }
}

std::shared_ptr<std::byte> shared_bulk(std::size_t size) {
  return {static_cast<std::byte*>(allocate_bulk(size)), [size](std::byte* block) { free_bulk(block, size); }};
}

std::shared_ptr<std::byte> shared_bulk_of_zeros(std::size_t size) {
  std::shared_ptr<std::byte> block = shared_bulk(size);
  if (supplier_of(size) != Supplier::Kernel) std::memset(block.get(), 0, size);
  return block;
}

}  // namespace kiln::baker
