#include "resolve/entity_draft.hpp"

#include <algorithm>

namespace kiln::baker {

bool EntityDraft::is_required(const ComponentSchema& component) const {
  return std::ranges::any_of(parts_, [&](const Part& part) {
    return std::ranges::find(part.component->required, component.index) != part.component->required.end();
  });
}

void EntityDraft::erase(const Part& part) {
  Part* const gone = parts_.begin() + (&part - parts_.begin());
  std::copy(gone + 1, parts_.end(), gone);
  parts_.truncate(parts_.size() - 1);
  signature_ = 0;
  for (const Part& kept : parts_) signature_ |= bit_of(*kept.component);
}

}  // namespace kiln::baker
