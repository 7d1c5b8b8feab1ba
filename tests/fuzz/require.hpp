// How a fuzz target states a property.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace kiln::fuzz {

inline void require(bool holds, std::string_view property) {
  if (!holds) throw std::logic_error("it should hold that " + std::string(property));
}

}  // namespace kiln::fuzz
