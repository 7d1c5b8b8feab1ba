// Memory that is handed out quickly and taken back all at once. The one that systems get is reset before every frame.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <type_traits>

namespace kiln {

class Arena {
 public:
  explicit Arena(std::pmr::memory_resource* memory = std::pmr::new_delete_resource()) : memory_(memory) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // With default values. Safe from several threads.
  template <class T>
  std::span<T> allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment, "nothing in an arena is destroyed");
    T* values = static_cast<T*>(take(count * sizeof(T)));
    std::uninitialized_value_construct_n(values, count);
    return {values, count};
  }

  // Keeps enough memory for all that was handed out, so that the same demand allocates nothing next time.
  void reset();

 private:
  struct Block;
  static constexpr std::size_t kAlignment = 64;

  void* take(std::size_t size);
  void add_block(std::size_t size);
  std::size_t free_blocks();

  std::pmr::memory_resource* memory_;
  std::atomic<Block*> newest_ = nullptr;
  std::mutex growing_;
};

}  // namespace kiln
