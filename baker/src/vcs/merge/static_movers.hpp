// Finds entities that are static, and yet have a Velocity or an Animator.
#pragma once

#include "vcs/merge/entity_list.hpp"
#include "vcs/merge/evidence.hpp"

namespace kiln::baker::vcs {

void add_static_movers(const EntityList& entities, Version version, std::vector<Fault>& faults);

}  // namespace kiln::baker::vcs
