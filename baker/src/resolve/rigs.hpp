// Gives a model's instance its rig. That waits until the instance is placed: only then is it known whether it is
// static, has an Animator, and which of its nodes are left.
#pragma once

#include <cstdint>
#include <set>
#include <unordered_set>
#include <utility>
#include <vector>

#include "resolve/locator.hpp"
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

// Warns of an Animator that would move nothing, and of a variant that its model lacks.
class ModelUseCheck {
 public:
  ModelUseCheck(Sources& sources, Locator& locator, Diagnostics& diagnostics)
      : sources_(sources), vocabulary_(sources.vocabulary()), locator_(locator), diagnostics_(diagnostics) {}

  void check(const Resolved& entities, std::uint32_t row);

 private:
  void check_clip(const Resolved& entities, std::uint32_t row, const PlacedModel* placed, Asset clip);
  void check_variant(const Resolved& entities, std::uint32_t row, const PlacedModel& placed, Name variant);

  Sources& sources_;
  const Vocabulary& vocabulary_;
  Locator& locator_;
  Diagnostics& diagnostics_;
  std::set<std::pair<std::string_view, std::uint64_t>> checked_;  // a model, with a clip's or a variant's hash
};

}  // namespace kiln::baker
