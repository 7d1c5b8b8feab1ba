// An entity's final values with what set each, for `kiln trace`.
#pragma once

#include <vector>

#include "kiln/baker/trace.hpp"
#include "resolve/entity_draft.hpp"
#include "resolve/vocabulary.hpp"

namespace kiln::baker {

// Says for each of a finished entity's fields what last set it, from its history.
std::vector<TracedValue> traced_values(const EntityDraft& entity, const Vocabulary& vocabulary);

}  // namespace kiln::baker
