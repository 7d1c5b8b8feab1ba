// The facts behind StepContext::limits(). Every step that goes by a limit depends on one, so none outlasts a change.
#pragma once

#include <optional>

#include "graph/step_graph.hpp"
#include "source/limits.hpp"

namespace kiln::baker {

struct ReadLimits {
  using Output = Limits;
  static constexpr StepKind kKind{"the limits", Keep::Fact};
  std::optional<Output> run(StepContext& context) const {
    const std::optional<Limits>& given = context.settings().limits;
    return given ? *given : read_limits(context.files_on_disk(), context.diagnostics());
  }
};

struct ReadImportLimits {
  using Output = Limits;
  static constexpr StepKind kKind{"the limits of models and images", Keep::Fact};
  std::optional<Output> run(StepContext& context) const { return context.limits().for_imports(); }
};

}  // namespace kiln::baker
