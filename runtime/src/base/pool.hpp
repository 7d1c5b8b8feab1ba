// Memory for promoted columns. It is cut from slabs on huge pages, because the first touch of small pages costs several
// times the copy that fills them. Freed blocks are reused for their size class; slabs go back with the pool.
#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <vector>

namespace kiln::detail {

// Blocks start on a 64-byte boundary. Safe to use from several threads.
class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  std::byte* allocate(std::size_t size);
  void free(std::byte* block, std::size_t size);

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  static constexpr std::size_t kClassCount = 88;

  std::mutex mutex_;
  std::array<FreeBlock*, kClassCount> free_{};
  std::vector<std::byte*> slabs_;
  std::byte* next_ = nullptr;  // the unused end of the newest slab
  std::size_t left_ = 0;
};

}  // namespace kiln::detail
