// What every command of the baker does around its own work: find the project, set up the steps, gather diagnostics.
#pragma once

#include <vector>

#include "build/selection.hpp"
#include "build/step_graph.hpp"

namespace kiln::baker {

class ProjectRun {
 public:
  ProjectRun(const Selected& selected, StepGraph& graph, bool strict)
      : selected_(selected), graph_(graph), context_(graph), strict_(strict) {}

  const Selected& selected() const { return selected_; }
  StepContext& context() { return context_; }
  std::size_t steps_run() const { return graph_.steps_run(); }

  // Whether nothing that has been reported so far stands in the way of writing output.
  bool is_clean();

  // Sorted, each once. Under `strict`, warnings are errors.
  std::vector<Diagnostic> diagnostics();

 private:
  const Selected& selected_;
  StepGraph& graph_;
  StepContext context_;
  bool strict_;
};

// Calls `work`, on `settings.jobs` threads, if the selection names a project. Returns the diagnostics.
std::vector<Diagnostic> run_on_project(const Selection& selection, const RunSettings& settings,
                                       FunctionRef<void(ProjectRun&)> work);

RunSettings run_settings(const BakeOptions& options);

bool has_errors(const std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::baker
