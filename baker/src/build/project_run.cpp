#include "build/project_run.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <new>
#include <set>

#include "build/import_step.hpp"
#include "source/folder_inputs.hpp"

namespace kiln::baker {

namespace {

// The chain of prefabs that led to a diagnostic's file.
void add_trail(Diagnostic& diagnostic, const Diagnostics& all) {
  std::set<std::string> passed = {diagnostic.location.file};
  for (std::string file = diagnostic.location.file; const Location* use = all.first_use(file); file = use->file) {
    if (!passed.insert(use->file).second) break;
    diagnostic.notes.push_back({*use, file + " is placed here"});
  }
}

}  // namespace

RunSettings run_settings(const BakeOptions& options) {
  return {options.jobs, options.strict, options.progress, options.target, options.custom};
}

bool has_errors(const std::vector<Diagnostic>& diagnostics) {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) != 0;
}

bool ProjectRun::is_clean() {
  return !has_errors(diagnostics());
}

std::vector<Diagnostic> ProjectRun::diagnostics() {
  Diagnostics merged = graph_.diagnostics();
  merged.merge(context_.diagnostics());
  std::vector<Diagnostic> all = merged.all();
  std::erase_if(all, [](const Diagnostic& diagnostic) { return diagnostic.message.ends_with(kImportFailed); });
  if (strict_) {
    for (Diagnostic& diagnostic : all) diagnostic.severity = Severity::Error;
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  for (Diagnostic& diagnostic : all) add_trail(diagnostic, merged);
  return all;
}

std::vector<Diagnostic> run_on_project(const Selection& selection, const RunSettings& settings,
                                       FunctionRef<void(ProjectRun&)> work) {
  Diagnostics diagnostics;
  const std::optional<Selected> selected = select(selection, diagnostics);
  if (!selected) return diagnostics.all();

  constexpr unsigned kMostJobs = 1024;
  const int cores = tbb::info::default_concurrency();
  const int threads = settings.jobs != 0 ? static_cast<int>(std::min(settings.jobs, kMostJobs)) : cores;
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, std::max(threads, cores));
  try {
    FolderInputs inputs(selected->root);
    StepGraph graph(inputs, settings);
    ProjectRun run(*selected, graph, settings.strict);
    tbb::task_arena(threads).execute([&] { work(run); });
    return run.diagnostics();
  } catch (const std::bad_alloc&) {
    return {{.message = "out of memory"}};
  }
}

}  // namespace kiln::baker
