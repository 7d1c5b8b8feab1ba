// A list that parallel systems and jobs append to, and whose order is the same at any thread count.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "kiln/parameters.hpp"

namespace kiln {

// It keeps its memory, so a steady frame allocates nothing. Name it in the `writes` or `reads` of the systems that use
// it: see SystemOptions.
template <class T>
class AppendList {
 public:
  AppendList() = default;
  AppendList(const AppendList&) = delete;
  AppendList& operator=(const AppendList&) = delete;

  ~AppendList() {
    for (const std::atomic<Share*>& group : groups_) delete[] group.load();
  }

  // Safe from several threads, each with its own lane.
  void append(Lane lane, const T& value) {
    const std::size_t number = std::size_t{lane.number} + 1;
    const std::size_t first = std::bit_floor(number);
    std::atomic<Share*>& group = groups_[std::countr_zero(first)];
    Share* shares = group.load(std::memory_order_acquire);
    if (shares == nullptr) {
      auto* made = new Share[first];
      if (group.compare_exchange_strong(shares, made)) {
        shares = made;
      } else {
        delete[] made;
      }
    }
    shares[number - first].values.push_back(value);
  }

  // All that was appended since the last call, lane by lane. It lasts until the next, which must not overlap append().
  std::span<T> take() {
    taken_.clear();
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      Share* shares = groups_[group].load();
      for (Share& share : std::span(shares, shares != nullptr ? std::size_t{1} << group : 0)) {
        taken_.insert(taken_.end(), share.values.begin(), share.values.end());
        share.values.clear();
      }
    }
    return taken_;
  }

 private:
  struct alignas(64) Share {
    std::vector<T> values;
  };

  std::array<std::atomic<Share*>, 33> groups_ = {};  // each has twice the lanes of the one before
  std::vector<T> taken_;
};

}  // namespace kiln
