// What holds for a whole run, and concerns only the steps.
#pragma once

#include <string>

#include "graph/step_graph.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::baker {

class Histories;

// A step that goes by `target` or `custom` must do so through a Fact.
struct StepSettings {
  std::string target;
  const CustomBakers* custom = nullptr;
  Histories* histories = nullptr;  // only for a trace, which has no cache
};

inline const StepSettings& step_settings(const StepContext& context) {
  return *context.settings().for_steps;
}

}  // namespace kiln::baker
