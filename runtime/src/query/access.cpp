#include "query/access.hpp"

#include <algorithm>

namespace kiln::detail {

bool reaches_across_rows(std::span<const Term> terms) {
  return std::ranges::any_of(terms, [&](const Term& elsewhere) {
    const auto writes_it = [&](const Term& term) {
      return term.access == Access::Write && term.layout->id == elsewhere.layout->id;
    };
    return !is_about_the_row(elsewhere) && std::ranges::any_of(terms, writes_it);
  });
}

}  // namespace kiln::detail
