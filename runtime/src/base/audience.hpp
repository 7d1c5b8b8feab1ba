// Counts the subscribers to each type of event. It changes only while no system runs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>

#include "kiln/detail/event_log.hpp"

namespace kiln::detail {

class Audience {
 public:
  void add(const TypeTag& type) { ++counts_[&type]; }
  void remove(const TypeTag& type) {
    if (--counts_[&type] == 0) counts_.erase(&type);
  }

  bool hears(const TypeTag& type) const { return counts_.contains(&type); }
  bool hears_any(std::span<const TypeTag* const> types) const {
    return !counts_.empty() && std::ranges::any_of(types, [&](const TypeTag* type) { return hears(*type); });
  }

 private:
  std::map<const TypeTag*, std::size_t> counts_;
};

}  // namespace kiln::detail
