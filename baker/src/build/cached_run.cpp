#include "build/cached_run.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "base/soundness.hpp"
#include "graph/node.hpp"
#include "source/folder_inputs.hpp"
#include "steps/project_steps.hpp"
#include "steps/step_types.hpp"

namespace kiln::baker {
namespace {

// A step that ran in an abandoned attempt, and was then found in the cache, counts as run.
class StepTally {
 public:
  void add(ProjectRun& run, bool is_last, const BakeOptions& options, const CachedRun& how, const Caching& caching,
           BakeReport& report) {
    std::vector<const StepNode*> nodes = run.graph().nodes();
    std::erase_if(nodes, [&](const StepNode* node) {
      return !node->is_step() || (!is_last && !node->has_run) || run_before_.contains(node->key);
    });
    for (const StepNode* node : nodes) {
      ++(node->has_run ? report.steps_run : report.steps_cached);
      if (!node->worker.empty()) ++report.steps_on_farm;
      if (!is_last) run_before_.insert(node->key);
    }
    if (!options.list_steps) return;
    const PastBakes none;
    const PastBakes* past = caching.store == nullptr ? nullptr : how.past != nullptr ? how.past : &none;
    std::ranges::move(report_steps(nodes, past, caching), std::back_inserter(report.steps));
  }

 private:
  std::set<std::string> run_before_;
};

// Outputs also meet outside the steps.
void attempt_work(ProjectRun& run, FunctionRef<void(ProjectRun&)> work) {
  try {
    work(run);
  } catch (const Undecodable&) {
    if (run.graph().caching().store == nullptr) throw;
    throw Abandoned{Abandoned::Cause::CacheUnsound};
  }
}

}  // namespace

void run_with_cache(const Selected& selected, const BakeOptions& options, const CachedRun& how, BakeReport& report,
                    FunctionRef<void(ProjectRun&)> work, FunctionRef<void(ProjectRun&, bool had_cache)> afterwards) {
  // The last attempt has no cache, and so cannot be abandoned.
  constexpr int kMostAttempts = 4;
  const RunSettings settings;
  Caching caching{how.store, baker_identity(options.custom), step_types(), false, how.shares_hits, how.recent};
  std::span<const Sight> earlier = how.earlier;
  StepTally tally;
  for (int attempt = 1;; ++attempt) {
    if (attempt == kMostAttempts) caching.store = nullptr;
    FolderInputs disk(selected.root);
    ProjectRun run(selected, disk, options, settings, caching, earlier);
    try {
      attempt_work(run, work);
    } catch (const Abandoned& abandoned) {
      tally.add(run, false, options, how, caching, report);
      report.cancelled = options.cancel != nullptr && *options.cancel;
      if (report.cancelled) return;
      run.rethrow_failure();
      if (abandoned.cause == Abandoned::Cause::SourceChanged) earlier = {};
      if (abandoned.cause == Abandoned::Cause::CacheLost) caching.checks_payloads = true;
      if (abandoned.cause == Abandoned::Cause::CacheUnsound) caching.believes_records = false;
      continue;
    }
    tally.add(run, true, options, how, caching, report);
    report.diagnostics = run.diagnostics();
    return afterwards(run, caching.store != nullptr);
  }
}

}  // namespace kiln::baker
