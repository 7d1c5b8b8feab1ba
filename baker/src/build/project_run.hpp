// What every command of the baker does around its own work: find the project, set up the steps, gather diagnostics.
#pragma once

#include <span>
#include <vector>

#include "graph/step_graph.hpp"
#include "kiln/function_ref.hpp"
#include "source/selection.hpp"
#include "steps/import_step.hpp"
#include "steps/step_settings.hpp"

namespace kiln::baker {

// One graph of steps, on one snapshot of a project.
class ProjectRun {
 public:
  // `settings` has nothing that `options` gives. See Snapshot for `earlier`.
  ProjectRun(const Selected& selected, Inputs& disk, const BakeOptions& options, RunSettings settings = {},
             const Caching& caching = {}, std::span<const Sight> earlier = {}, Histories* histories = nullptr);

  const Selected& selected() const { return selected_; }
  StepContext& context() { return context_; }
  StepGraph& graph() { return graph_; }

  // Throws Abandoned if the run is to end.
  void check() const { abandonment_.check(); }

  // Throws the exception for which the run was abandoned, if there was one.
  void rethrow_failure() const { abandonment_.rethrow_failure(); }

  // Whether nothing that has been reported so far stands in the way of writing output.
  bool is_clean();

  // Sorted, each once. Under `strict`, warnings are errors.
  std::vector<Diagnostic> diagnostics();

 private:
  const Selected& selected_;
  bool strict_;
  CustomImporters importers_;
  StepSettings step_settings_;
  RunSettings settings_;
  Abandonment abandonment_;
  Snapshot snapshot_;
  StepGraph graph_;
  StepContext context_;
};

// Calls `work`, on `options.jobs` threads, if the selection names a project. Returns why not, or that memory ran out.
std::vector<Diagnostic> with_project(const BakeOptions& options, FunctionRef<void(const Selected&)> work);

// The same, with a run that has no cache. Returns all diagnostics. `histories` is null but for a trace.
std::vector<Diagnostic> run_on_project(const BakeOptions& options, Histories* histories,
                                       FunctionRef<void(ProjectRun&)> work);

bool has_errors(const std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::baker
