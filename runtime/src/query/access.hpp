// What a function's terms read and write.
#pragma once

#include "kiln/detail/binding.hpp"

namespace kiln::detail {

// Picking rows by their enabled bits counts as reading.
constexpr Access access_of(const Term& term) {
  return term.access == Access::None && term.layout->enableable ? Access::Read : term.access;
}

// Whether the work on one entity could disturb that on another: see Threads::Auto.
bool reaches_across_rows(const Signature& signature);

}  // namespace kiln::detail
