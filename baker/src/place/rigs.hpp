// Gives a model's instance its rig. That waits until the instance is placed: only then is it known whether it is
// static, has an Animator, and which of its nodes are left.
#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "resolve/sources.hpp"

namespace kiln::baker {

using IdHashes = std::unordered_set<std::uint64_t>;

// What the rigs among some entities are made of.
struct RigParts {
  IdHashes ids;                            // that they can refer to; empty if none of the entities may need a rig
  std::vector<const CookedModel*> models;  // for each of Resolved::models that may need one
};

RigParts rig_parts(const Resolved& entities, const IdHashes& left_out, Sources& sources);

// If the entity in `row`, which is in `draft`, needs one.
void add_rig(const Resolved& entities, std::uint32_t row, bool is_static, const RigParts& parts,
             const Vocabulary& vocabulary, EntityDraft& draft);

}  // namespace kiln::baker
