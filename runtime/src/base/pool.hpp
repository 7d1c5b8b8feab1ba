// A world's memory. By default it is cut from slabs on huge pages, because the first touch of small pages costs several
// times the copy that fills them. Freed blocks are reused for their size class; slabs go back with the pool.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <mutex>
#include <new>
#include <utility>

namespace kiln::detail {

// Blocks start on a 64-byte boundary. Safe to use from several threads.
class Pool final : public std::pmr::memory_resource {
 public:
  // If there is an `upstream`, all memory comes from it.
  explicit Pool(std::pmr::memory_resource* upstream = nullptr) : upstream_(upstream) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() override;

  // These two construct and destroy nothing.
  template <class T = std::byte>
  T* take(std::size_t count) {
    return static_cast<T*>(do_allocate(count * sizeof(T), alignof(T)));
  }

  template <class T>
  void give_back(T* block, std::size_t count) {
    if (block != nullptr) do_deallocate(block, count * sizeof(T), alignof(T));
  }

  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    return new (take<T>(1)) T(std::forward<Arguments>(arguments)...);
  }

  template <class T>
  void unmake(T* object) {
    object->~T();
    give_back(object, 1);
  }

  // How much has been given back and not taken again.
  std::size_t spare_bytes();

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  struct alignas(64) Slab {
    Slab* older;
    std::size_t size;
    bool mapped;
  };

  static constexpr std::size_t kClassCount = 144;

  void* do_allocate(std::size_t size, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
  bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override { return this == &other; }

  std::pmr::memory_resource& heap() const;
  void add_slab(std::size_t needed);

  std::pmr::memory_resource* upstream_;
  std::mutex mutex_;
  std::array<FreeBlock*, kClassCount> free_{};
  Slab* newest_ = nullptr;
  std::byte* next_ = nullptr;  // the unused end of the newest slab
  std::size_t left_ = 0;
  std::size_t spare_ = 0;
};

}  // namespace kiln::detail
