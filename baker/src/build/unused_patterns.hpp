// Finds the patterns of import rules that match no node.
#pragma once

#include "graph/step_context.hpp"
#include "resolve/resolved.hpp"

namespace kiln::baker {

// Reports each of a rule's "nodes" and "expose_joints" that none of its models has, as after a rename in a new export.
// A rule is left alone unless one of its models is among `used`.
void report_unused_patterns(const AssetSources& used, StepContext& context);

}  // namespace kiln::baker
