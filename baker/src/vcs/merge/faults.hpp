// What would make a file fail `kiln check`, as far as that can be told from the file alone.
#pragma once

#include <span>
#include <vector>

#include "vcs/merge/entity_list.hpp"
#include "vcs/merge/evidence.hpp"

namespace kiln::baker::vcs {

std::vector<Fault> find_faults(const EntityList& entities, Version version);

// Only those that show in one entity and what it refers to.
std::vector<Fault> find_faults_in(std::span<Slot* const> some, const EntityList& entities, Version version);

}  // namespace kiln::baker::vcs
