#include "query/access.hpp"

#include <algorithm>

namespace kiln::detail {

bool reaches_across_rows(const Signature& signature) {
  return std::ranges::any_of(signature.terms, [&](const Term& far) {
    const auto writes_it = [&](const Term& term) {
      return term.access == Access::Write && term.layout->id == far.layout->id;
    };
    return far.need > Need::Nothing && std::ranges::any_of(signature.terms, writes_it);
  });
}

}  // namespace kiln::detail
