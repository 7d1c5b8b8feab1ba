#pragma once

#include <cstddef>
#include <iterator>
#include <random>

#include "kinds.hpp"

namespace kiln::test {

// The standard's distributions differ between libraries, so none is used.
class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

  template <class Range>
  auto& pick(Range& range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }

  template <class AnyTarget>
  Elements value(const Kind& kind, AnyTarget any_target) {
    Elements elements(!kind.is_buffer() ? 1 : below(one_in(10) ? 40 : 4));
    for (Element& element : elements) {
      if (!kind.number_field.empty()) element.number = below(kind.is_shared() ? 3 : 1000);
      if (!kind.target_field.empty()) element.target = any_target();
    }
    return elements;
  }

 private:
  std::mt19937 random_;
};

}  // namespace kiln::test
