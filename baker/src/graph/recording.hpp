// Turns what a step has used into the dependencies of its record.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graph/node.hpp"

namespace kiln::baker {

struct Flattened {
  std::vector<StepUse> uses;           // sights, and steps that stand alone: each once, by wave
  std::vector<const StepNode*> parts;  // the other steps, whose uses are among those
};

Flattened flatten(std::span<const StepUse> uses);

// All but the output. The first `lead_uses` are in the record's name, and so not in it. Nothing if the step or one of
// its parts has failed: an error is always worked out anew.
std::optional<StepRecord> record_of(StepNode& node, std::size_t lead_uses, Snapshot& snapshot);

}  // namespace kiln::baker
