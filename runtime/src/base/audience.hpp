// Counts the subscribers to each type of event. It changes only while no system runs.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kiln/detail/event_log.hpp"

namespace kiln::detail {

class Audience {
 public:
  void add(const TypeTag& type) { types_.insert(std::ranges::lower_bound(types_, &type), &type); }
  void remove(const TypeTag& type) { types_.erase(std::ranges::lower_bound(types_, &type)); }

  bool hears(const TypeTag& type) const { return std::ranges::binary_search(types_, &type); }
  bool hears_any(std::span<const TypeTag* const> types) const {
    return std::ranges::any_of(types, [&](const TypeTag* type) { return hears(*type); });
  }

 private:
  std::vector<const TypeTag*> types_;  // sorted, once for each subscriber
};

}  // namespace kiln::detail
