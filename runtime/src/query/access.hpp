// What a function's terms read and write.
#pragma once

#include <span>

#include "kiln/query.hpp"

namespace kiln::detail {

// Rather than about any entity, through a Lookup or a Singleton.
constexpr bool is_about_the_row(const Term& term) {
  return term.need <= Need::Nothing;
}

// Picking rows by their enabled bits counts as reading.
constexpr Access access_of(const Term& term) {
  return term.access == Access::Neither && term.layout->enableable ? Access::Read : term.access;
}

// Whether the work on one entity could disturb that on another: see Threads::Auto.
bool reaches_across_rows(std::span<const Term> terms);

}  // namespace kiln::detail
