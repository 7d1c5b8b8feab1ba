#include "build/project_run.hpp"

#include <algorithm>
#include <iterator>
#include <new>
#include <set>

#include "base/soundness.hpp"
#include "base/threads.hpp"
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

RunSettings completed(RunSettings settings, const BakeOptions& options, const StepSettings& for_steps,
                      const Importers& importers) {
  settings.for_steps = &for_steps;
  settings.importers = options.custom != nullptr ? &importers : nullptr;
  settings.progress = options.progress;
  settings.memory_budget = options.memory_budget;
  return settings;
}

}  // namespace

ProjectRun::ProjectRun(const Selected& selected, Inputs& disk, const BakeOptions& options, RunSettings settings,
                       const Caching& caching, std::span<const Sight> earlier, Histories* histories)
    : selected_(selected),
      strict_(options.strict),
      importers_(options.custom),
      step_settings_{options.target, options.custom, histories},
      settings_(completed(std::move(settings), options, step_settings_, importers_)),
      abandonment_(options.cancel),
      snapshot_(disk, abandonment_, caching.store != nullptr, earlier),
      graph_(snapshot_, abandonment_, settings_, caching),
      context_(graph_) {}

bool has_errors(const std::vector<Diagnostic>& diagnostics) {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) != 0;
}

bool ProjectRun::is_clean() {
  return !has_errors(diagnostics());
}

std::vector<Diagnostic> ProjectRun::diagnostics() {
  const Diagnostics merged = graph_.diagnostics(context_);
  std::vector<Diagnostic> all = merged.all();
  std::ranges::move(snapshot_.unlisted_folders(), std::back_inserter(all));
  if (strict_) {
    for (Diagnostic& diagnostic : all) diagnostic.severity = Severity::Error;
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  for (Diagnostic& diagnostic : all) add_trail(diagnostic, merged);
  return all;
}

std::vector<Diagnostic> with_project(const BakeOptions& options, FunctionRef<void(const Selected&)> work) {
  Diagnostics diagnostics;
  const std::optional<Selected> selected = select(options.selection, diagnostics);
  if (!selected) return diagnostics.all();

  try {
    run_on_threads(options.jobs, options.cache.remote.empty() ? 0 : kLookupThreads, [&] { work(*selected); });
    return {};
  } catch (const std::bad_alloc& failure) {
    return {{.message = out_of_memory_message(failure)}};
  } catch (const Undecodable& fault) {
    return {{.message = std::string(fault.what()) + "; this is a fault in Kiln"}};
  }
}

std::vector<Diagnostic> run_on_project(const BakeOptions& options, Histories* histories,
                                       FunctionRef<void(ProjectRun&)> work) {
  std::vector<Diagnostic> diagnostics;
  const std::vector<Diagnostic> obstacles = with_project(options, [&](const Selected& selected) {
    FolderInputs disk(selected.root);
    ProjectRun run(selected, disk, options, {}, {}, {}, histories);
    try {
      work(run);
    } catch (const Abandoned&) {
      run.rethrow_failure();
      run.context().diagnostics().error({}, "cancelled");
    }
    diagnostics = run.diagnostics();
  });
  return obstacles.empty() ? diagnostics : obstacles;
}

}  // namespace kiln::baker
