// Memory for a peer that is like Kiln's pool: on huge pages, and untouched until it is used.
#pragma once

#include <cstddef>
#include <memory_resource>

namespace kiln::bench {

// Nothing is reused or given back until this goes.
class HugePages {
 public:
  std::pmr::memory_resource* resource() { return &blocks_; }

 private:
  static constexpr std::size_t kPageSize = std::size_t{2} << 20;

  class Mappings final : public std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
  };

  Mappings mappings_;
  std::pmr::monotonic_buffer_resource blocks_{16 * kPageSize, &mappings_};
};

}  // namespace kiln::bench
