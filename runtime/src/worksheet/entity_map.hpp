// A value for each entity, in pages as their handles are dealt. Unlike a row's number, a handle survives structural
// changes.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "kiln/detail/locating.hpp"

namespace kiln::detail {

template <class T>
class EntityMap {
 public:
  // The default for an entity that it has not met.
  T& operator[](Entity entity) {
    const std::size_t number = entity.index / kPageSize;
    if (number >= pages_.size()) pages_.resize(number + 1);
    std::unique_ptr<Page>& page = pages_[number];
    if (page == nullptr || page->generation != entity.generation) page = std::make_unique<Page>(entity.generation);
    return page->values[entity.index % kPageSize];
  }

 private:
  struct Page {
    explicit Page(std::uint32_t dealt_in) : generation(dealt_in) {}

    std::uint32_t generation;
    std::array<T, kPageSize> values{};
  };

  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace kiln::detail
