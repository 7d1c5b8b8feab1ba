#include <fmt/core.h>

#include <atomic>
#include <map>

#include "base/in_parallel.hpp"
#include "base/soundness.hpp"
#include "base/threads.hpp"
#include "farm/heavy_work.hpp"
#include "farm/job.hpp"
#include "graph/codec.hpp"
#include "import/import_image.hpp"
#include "kiln/baker/farm.hpp"
#include "steps/project_steps.hpp"
#include "steps/step_settings.hpp"
#include "steps/step_types.hpp"
#include "steps/texture_steps.hpp"

namespace kiln::baker {
namespace {

// A job's part of the project. No path in it ever reaches this machine's disk.
class JobInputs final : public Inputs {
 public:
  JobInputs(const SourceManifest& manifest, Store& store) : manifest_(manifest) {
    std::vector<ContentHash> names;
    names.reserve(manifest.contents.size());
    for (const auto& [path, name] : manifest.contents) names.push_back(name);
    store.fetch_objects(names);
    for (const auto& [path, name] : manifest.contents) {
      if (std::optional<Bytes> bytes = store.get_object(name)) files_.emplace(path, *std::move(bytes));
    }
  }

  bool is_whole() const { return files_.size() == manifest_.contents.size(); }

  Result<Bytes> read(std::string_view path) override {
    const auto found = files_.find(path);
    if (found == files_.end()) return Error{ErrorCode::NotFound, "it is no part of the job"};
    return found->second;
  }

  bool exists(std::string_view path) override { return manifest_.existing.contains(std::string(path)); }

  std::vector<FolderEntry> list(std::string_view folder) override {
    const auto found = manifest_.listings.find(std::string(folder));
    return found != manifest_.listings.end() ? found->second : std::vector<FolderEntry>();
  }

 private:
  const SourceManifest& manifest_;
  std::map<std::string, Bytes, std::less<>> files_;
};

// Nothing if the caches lack something that it needs.
std::optional<JobOutcome> run_job_step(const FarmJob& job, Store& store, const ContentHash& identity) {
  JobInputs inputs(job.sources, store);
  const std::optional<Bytes> image_bytes = job.texture ? store.get_object(job.texture->content) : Bytes();
  if (!inputs.is_whole() || !image_bytes) return std::nullopt;

  Abandonment abandonment(nullptr);
  Snapshot snapshot(inputs, abandonment, true);
  const StepSettings for_steps;
  const RunSettings settings{.for_steps = &for_steps, .limits = job.sources.limits};
  StepGraph graph(snapshot, abandonment, settings,
                  {.store = &store, .identity = identity, .types = step_types(), .shares_hits = true});
  StepContext context(graph);
  try {
    if (!job.texture) {
      HeavyStep(job.file, job.settings, kind_by_suffix(job.file)).run(context);
      return context.has_errors() ? JobOutcome::StepFailed : JobOutcome::Done;
    }
    const Result<RawImage> image = import_image(*image_bytes, job.sources.limits);
    const bool is_cooked =
        image && context.need(CookTexture{{&*image, job.texture->content, job.texture->recipe}})->fault.empty();
    return is_cooked ? JobOutcome::Done : JobOutcome::StepFailed;
  } catch (const Abandoned&) {
    return JobOutcome::StepFailed;
  } catch (const Undecodable&) {
    return JobOutcome::StepFailed;
  }
}

Result<ContentHash> job_named_by(std::string_view text, const ContentHash& identity) {
  const std::optional<Ticket> ticket = Ticket::parse(text);
  if (!ticket) return Error{ErrorCode::Damaged, "this is not the ticket of a job"};
  if (ticket->identity == identity) return ticket->job;
  return Error{ErrorCode::Damaged,
               fmt::format("this is another version of the baker: {}, and the job is for {}; workers need the same "
                           "sources, libraries and custom importers as the bake",
                           identity.hex().substr(0, 12), ticket->identity.hex().substr(0, 12))};
}

}  // namespace

Result<std::vector<JobOutcome>> run_farm_jobs(std::span<const std::string> tickets, const BakeOptions& options) {
  const ContentHash identity = baker_identity(options.custom);
  std::vector<ContentHash> names;
  for (const std::string& ticket : tickets) {
    const Result<ContentHash> name = job_named_by(ticket, identity);
    if (!name) return name.error();
    names.push_back(*name);
  }

  Store store(options.cache, nullptr);
  if (options.cache.remote.empty() || options.cache.remote_read_only)
    return Error{ErrorCode::NotFound, "a worker needs a shared cache that it may write to"};
  store.fetch_objects(names);
  std::vector<JobOutcome> outcomes(names.size());
  std::atomic<bool> lacks_any = false;
  const auto run_job = [&](std::size_t index) {
    const std::optional<FarmJob> job = decoded<FarmJob>(store.get_object(names[index]));
    const std::optional<JobOutcome> outcome = job ? run_job_step(*job, store, identity) : std::nullopt;
    outcomes[index] = outcome.value_or(JobOutcome::StepFailed);
    if (!outcome) lacks_any = true;
  };
  run_on_threads(options.jobs, kLookupThreads, [&] { in_parallel(names.size(), run_job); });
  const std::vector<std::string> warnings = store.finish();
  if (!store.can_write(Tier::Shared) && !warnings.empty()) return Error{ErrorCode::NotFound, warnings.back()};
  if (lacks_any) return Error{ErrorCode::NotFound, "its shared cache lacks the job, or the job's sources"};
  return outcomes;
}

}  // namespace kiln::baker
