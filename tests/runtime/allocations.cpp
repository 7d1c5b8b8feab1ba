// Replaces operator new for the whole test program, to count its calls.
#include <atomic>
#include <cstdlib>
#include <new>

#include "process.hpp"

namespace {

// Relaxed, or they would order the threads and hide races from ThreadSanitizer.
std::atomic<std::size_t> allocated = 0;
std::atomic<std::size_t> released = 0;

void* allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
  void* block = nullptr;
  if (posix_memalign(&block, alignment < sizeof(void*) ? sizeof(void*) : alignment, size) != 0) std::abort();
  allocated.fetch_add(1, std::memory_order_relaxed);
  return block;
}

void release(void* block) {
  if (block != nullptr) released.fetch_add(1, std::memory_order_relaxed);
  std::free(block);
}

}  // namespace

// clang-format off
void* operator new(std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t alignment) { return allocate(size, std::size_t(alignment)); }
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
  return allocate(size, std::size_t(alignment));
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t) noexcept { release(block); }
void operator delete(void* block, std::align_val_t) noexcept { release(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { release(block); }
// clang-format on

namespace kiln::test {

std::size_t allocation_count() {
  return allocated;
}

std::size_t live_allocations() {
  return allocated - released;
}

}  // namespace kiln::test
