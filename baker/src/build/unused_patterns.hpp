#pragma once

#include "build/file_steps.hpp"

namespace kiln::baker {

// Reports each of the import rules' "nodes" that no model of its rule has: a new export may have renamed the node. A
// rule is left alone unless one of its models is among `used`.
void report_unused_patterns(const AssetSources& used, StepContext& context);

}  // namespace kiln::baker
