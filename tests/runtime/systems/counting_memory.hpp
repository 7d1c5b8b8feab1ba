#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <map>
#include <memory_resource>
#include <mutex>
#include <utility>

namespace kiln::test {

// Knows the blocks that it has handed out. The test fails unless each comes back, with its size and alignment.
class CountingMemory final : public std::pmr::memory_resource {
 public:
  ~CountingMemory() override { EXPECT_EQ(blocks_.size(), 0); }

  std::size_t allocations() const { return allocations_; }
  std::size_t bytes_out() const { return bytes_out_; }

  bool owns(const void* address) const {
    const auto* byte = static_cast<const std::byte*>(address);
    auto block = blocks_.upper_bound(byte);
    if (block == blocks_.begin()) return false;
    --block;
    return byte < block->first + block->second.first;
  }

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    const std::lock_guard lock(mutex_);
    void* block = std::pmr::new_delete_resource()->allocate(size, alignment);
    blocks_[static_cast<std::byte*>(block)] = {size, alignment};
    ++allocations_;
    bytes_out_ += size;
    return block;
  }

  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    const std::lock_guard lock(mutex_);
    const auto known = blocks_.extract(static_cast<std::byte*>(block));
    ASSERT_TRUE(known) << "this block is not from here";
    EXPECT_EQ(known.mapped(), std::pair(size, alignment));
    bytes_out_ -= size;
    std::pmr::new_delete_resource()->deallocate(block, size, alignment);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::mutex mutex_;
  std::map<const std::byte*, std::pair<std::size_t, std::size_t>> blocks_;
  std::size_t allocations_ = 0;
  std::size_t bytes_out_ = 0;
};

}  // namespace kiln::test
