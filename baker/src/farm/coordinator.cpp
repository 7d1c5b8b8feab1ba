#include "farm/coordinator.hpp"

#include <algorithm>
#include <map>

#include "farm/driver.hpp"
#include "farm/job_plan.hpp"

namespace kiln::baker {
namespace {

// Lays jobs out on the bake's own clock, with a row for each thread of each worker.
class FarmTimeline {
 public:
  explicit FarmTimeline(const RunSettings& settings) : start_(settings.start) {}

  RunElsewhere place(const FinishedJob& job) {
    constexpr unsigned kFirstRow = 10'000;
    const Row first{kFirstRow + static_cast<unsigned>(rows_.size())};
    Row& row = rows_.try_emplace({job.worker, job.thread}, first).first->second;
    const double now = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    const double start = std::max(now - job.seconds, std::exchange(row.free_since, now));
    return {job.worker, start, now, row.number};
  }

 private:
  struct Row {
    unsigned number = 0;
    double free_since = 0;
  };

  std::chrono::steady_clock::time_point start_;
  std::map<std::pair<std::string, std::string>, Row> rows_;
};

bool take_result(const PlannedJob& planned, const RunElsewhere& run, StepGraph& graph) {
  const std::string& owner = planned.owner.file();
  if (planned.job.texture) return graph.take_over(TextureStandIn(*planned.job.texture, owner).step(), run);
  for (const SurveyedTexture& texture : planned.included)
    graph.take_over(TextureStandIn(texture, owner).step(), {run.worker, run.start, run.start, run.thread});
  return graph.take_over(planned.owner.step(), run);
}

}  // namespace

std::string cook_on_farm(const BakeOptions& options, const std::vector<std::string>& scenes, StepGraph& graph) {
  if (options.cache.remote.empty() || options.cache.remote_read_only)
    return "went on without the farm: it needs a shared cache that can be written to";
  Store* const store = graph.caching().store;
  if (store == nullptr || !store->can_write(Tier::Shared)) return {};
  StepGraph aside = graph.beside();
  const std::vector<PlannedJob> jobs = plan_jobs(scenes, aside);
  if (jobs.empty()) return {};
  store->flush();
  if (!store->can_write(Tier::Shared)) return {};  // the store has the warning

  DaskDriver driver(options);
  if (!driver.connect()) return driver.trouble();
  // The local cache has no use for copies of the sources.
  CacheOptions shared_only = options.cache;
  shared_only.folder.clear();
  Store uploads(shared_only, options.cancel);
  const std::vector<ContentHash> names = upload_jobs(jobs, aside, uploads);
  if (const std::vector<std::string> warnings = uploads.finish(); !warnings.empty())
    return "went on without the farm, having failed to send it the sources: " + warnings.front();

  driver.submit(jobs, names, graph.caching().identity);
  FarmTimeline timeline(graph.settings());
  std::vector<std::pair<const PlannedJob*, RunElsewhere>> finished;
  while (const std::optional<FinishedJob> job = driver.next()) {
    if (job->index < jobs.size()) finished.emplace_back(&jobs[job->index], timeline.place(*job));
    if (options.progress) options.progress({finished.size(), jobs.size()});
  }

  std::atomic<bool> lacks_results = false;
  side_by_side(finished.size(), [&](std::size_t index) {
    if (!take_result(*finished[index].first, finished[index].second, graph)) lacks_results = true;
  });
  if (driver.trouble().empty() && lacks_results && store->can_read(Tier::Shared))
    return "could not make full use of the farm: some of its results are not in the shared cache";
  return driver.trouble();
}

}  // namespace kiln::baker
