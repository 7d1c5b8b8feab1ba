// Finds which parts of one version of a model are which of the other, although generated ids change with content.
#pragma once

#include <span>

#include "kiln/baker/diff.hpp"
#include "vcs/diff/model/model_part.hpp"
#include "vcs/diff/model/part_ids.hpp"
#include "vcs/matching.hpp"

namespace kiln::baker::vcs {

struct DescribedParts {
  PartList& list;
  std::span<const ModelPart> parts;
};

// Also gives the parts of each pair one shared id.
Matches pair_parts(Change::Subject subject, DescribedParts before, DescribedParts after);

}  // namespace kiln::baker::vcs
