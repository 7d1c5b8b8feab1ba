// A value for each entity, in pages as their handles are dealt. Unlike a row's number, a handle survives structural
// changes.
#pragma once

#include <vector>

#include "kiln/detail/locating.hpp"

namespace kiln::detail {

template <class T>
class EntityMap {
 public:
  // The default for an entity that it has not met. The reference lasts until the next call.
  T& operator[](Entity entity) {
    const std::size_t number = entity.index / kPageSize;
    if (number >= pages_.size()) pages_.resize(number + 1);
    Page& page = pages_[number];
    if (page.generation != entity.generation) page = {entity.generation};
    const std::size_t position = entity.index % kPageSize;
    if (position >= page.values.size()) page.values.resize(position + 1);
    return page.values[position];
  }

 private:
  // It grows as it is used, since each level of a deep hierarchy has a page to itself.
  struct Page {
    std::uint32_t generation = 0;
    std::vector<T> values;
  };

  std::vector<Page> pages_;
};

}  // namespace kiln::detail
