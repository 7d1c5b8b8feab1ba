// Runs steps with the cache, and starts again if that lets them down. What has run by then is mostly in the cache.
#pragma once

#include <span>
#include <vector>

#include "build/project_run.hpp"
#include "graph/explanation.hpp"
#include "kiln/function_ref.hpp"

namespace kiln::baker {

struct CachedRun {
  Store* store = nullptr;  // null for no cache
  std::span<const Sight> earlier;
  bool shares_hits = false;         // see Caching
  const PastBakes* past = nullptr;  // for the report's reasons
  const RecentRecords* recent = nullptr;
};

// Calls `work` until it has not been abandoned, or the bake is cancelled. Fills in the report's steps and diagnostics.
// `afterwards` sees the run that ended well, and whether it had the cache.
void run_with_cache(const Selected& selected, const BakeOptions& options, const CachedRun& how, BakeReport& report,
                    FunctionRef<void(ProjectRun&)> work, FunctionRef<void(ProjectRun&, bool had_cache)> afterwards);

}  // namespace kiln::baker
