#include "query/access.hpp"

#include <algorithm>

namespace kiln::detail {

bool reaches_across_rows(std::span<const Term> terms) {
  return std::ranges::any_of(terms, [&](const Term& far) {
    const auto writes_it = [&](const Term& term) {
      return term.access == Access::Write && term.layout->id == far.layout->id;
    };
    return !is_about_the_row(far) && std::ranges::any_of(terms, writes_it);
  });
}

}  // namespace kiln::detail
