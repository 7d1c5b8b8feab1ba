#include "kiln/baker/bake.hpp"

#include <algorithm>

#include "base/in_parallel.hpp"
#include "build/cached_run.hpp"
#include "build/last_bake.hpp"
#include "build/scene_choice.hpp"
#include "build/shipment.hpp"
#include "build/sights.hpp"
#include "farm/coordinator.hpp"
#include "farm/shard.hpp"
#include "source/folder_inputs.hpp"
#include "steps/project_steps.hpp"

namespace kiln::baker {
namespace {

BakeOutcome outcome_of(const Shipment& shipment, const OutputFiles& output) {
  BakeOutcome outcome{.catalog = hash_content(output.catalog.span()),
                      .scenes = shipment.scenes.size(),
                      .blobs = output.blobs.size(),
                      .bytes = output.catalog.size()};
  for (const BakedScene& scene : shipment.scenes) {
    outcome.sections += scene.sections.size();
    for (const BakedSection* section : scene.sections) outcome.entities += section->entity_count;
  }
  for (const auto* files : {&output.sections, &output.blobs}) {
    for (const OutputFile& file : *files) outcome.bytes += file.bytes.size();
  }
  return outcome;
}

class Bake {
 public:
  Bake(const Selected& selected, const BakeOptions& options, Store* store, BakeReport& report)
      : selected_(selected), options_(options), store_(store), report_(report) {
    if (store == nullptr || !store->can_read(Tier::Local)) return;
    memory_.emplace(*store, selected, options);
    in_parallel(2, [&](std::size_t part) {
      if (part == 0) last_ = memory_->last_bake();
      if (part == 1 && !options.output.empty()) ledger_ = memory_->ledger();
    });
  }

  void run() {
    if (options_.shard) return run_shard();
    if (!is_as_last_time()) run_steps();
    report_.inputs = inputs_of(selected_.root, last_.sights);
    if (!outcome_) return;
    report_.scenes = outcome_->scenes;
    report_.sections = outcome_->sections;
    report_.entities = outcome_->entities;
    report_.blobs = outcome_->blobs;
    report_.bytes = outcome_->bytes;
  }

  // Of the machinery, and not of what was baked.
  std::vector<std::string> warnings() const {
    std::vector<std::string> all;
    if (!farm_warning_.empty()) all.push_back(farm_warning_);
    if (has_distrusted_cache_) all.emplace_back("a cached result failed its checks, so every step ran again");
    return all;
  }

 private:
  ContentHash conditions() const {
    const std::string outer = selected_.outer_project.value_or("").native();
    return hash_of(baker_identity(options_.custom), custom_identity(options_.custom), options_.strict, outer);
  }

  ContentHash shared_cache() const {
    return store_ != nullptr && store_->can_write(Tier::Shared) ? hash_of(options_.cache.remote) : ContentHash();
  }

  bool has_more_to_share() const { return shared_cache() != ContentHash() && shared_cache() != last_.shared_with; }

  // Looks at no step: only at the files that the last bake saw, and those that it left.
  bool is_as_last_time() {
    const bool has_output = !options_.output.empty();
    if (!last_.outcome || last_.conditions != conditions() || has_more_to_share()) return false;
    if (has_output && ledger_.catalog != last_.outcome->catalog) return false;
    FolderInputs disk(selected_.root);
    const Recheck sources = recheck(last_.sights, disk);
    if (!sources.holds) return false;
    const Audit output = has_output ? audit(options_.output, ledger_) : Audit{.is_intact = true};
    if (!output.is_intact) return false;

    if (sources.has_new_stamps) memory_->keep(last_);
    if (output.has_new_stamps) memory_->keep(ledger_);
    outcome_ = last_.outcome;
    report_.diagnostics = outcome_->warnings;
    report_.steps_cached = outcome_->steps;
    return true;
  }

  void run_steps() {
    PastBakes past;
    RecentRecords recent;
    in_parallel(memory_ ? 2 : 0, [&](std::size_t part) {
      if (part == 0) past = memory_->past_bakes();
      if (part == 1) recent = memory_->recent_records();
    });
    const std::vector<Sight> earlier = std::move(last_.sights);
    last_.sights.clear();
    run_with_cache(
        selected_, options_, {store_, earlier, has_more_to_share(), &past, &recent}, report_,
        [&](ProjectRun& run) { bake_and_publish(run); },
        [&](ProjectRun& run, bool had_cache) { remember(run, past, had_cache); });
  }

  // It is not remembered as the last bake, since it has no outcome.
  void run_shard() {
    if (store_ == nullptr || options_.shard->index >= options_.shard->count) {
      report_.diagnostics = {{.message = "a shard needs a cache, and an index that is less than the count"}};
      return;
    }
    const PastBakes past = memory_ ? memory_->past_bakes() : PastBakes();
    const auto work = [&](ProjectRun& run) {
      has_distrusted_cache_ = !run.graph().caching().believes_records;
      const auto scenes = run.graph().caching().store != nullptr ? scenes_of(run.context()) : std::nullopt;
      if (scenes) bake_shard(*options_.shard, *scenes, run.graph(), run.context());
    };
    run_with_cache(selected_, options_, {store_, last_.sights, true, &past}, report_, work,
                   [](ProjectRun& /*run*/, bool /*had_cache*/) {});
  }

  // Nothing if the schemas have errors.
  std::optional<std::vector<std::string>> scenes_of(StepContext& context) const {
    if (context.need(ReadSchemas{}) == nullptr) return std::nullopt;
    return scenes_to_bake(*context.need(ReadProject{}), selected_, context, context.diagnostics());
  }

  void bake_and_publish(ProjectRun& run) {
    outcome_.reset();
    has_distrusted_cache_ = !run.graph().caching().believes_records;
    StepContext& context = run.context();
    const auto scenes = scenes_of(context);
    if (!scenes) return;
    if (!options_.farm.scheduler.empty() && farm_warning_.empty() && !has_distrusted_cache_)
      farm_warning_ = cook_on_farm(options_, *scenes, run.graph());
    const std::optional<Shipment> shipment = bake_shipment(*scenes, context);
    if (!shipment) return;
    const OutputFiles output = write_catalog(shipment->scenes, shipment->assets, context.need(ReadProject{})->moved);
    outcome_ = outcome_of(*shipment, output);
    if (options_.output.empty() || !run.is_clean()) return;

    std::vector<OutputFile> files = output.sections;
    files.insert(files.end(), output.blobs.begin(), output.blobs.end());
    const Publishing how{memory_ ? &ledger_ : nullptr, [&](auto payloads) { context.fetch(payloads); },
                         [&] { run.check(); }};
    if (const Result<Published> published = publish(options_.output, files, output.catalog, how)) {
      report_.files_written = published->written;
    } else {
      context.diagnostics().error({}, published.error().message);
    }
  }

  void remember(ProjectRun& run, const PastBakes& past, bool had_cache) {
    const std::vector<const Sight*> sights = run.graph().snapshot().sights();
    if (!memory_ || !had_cache) {
      last_.sights = essential_sights(sights);
      return;
    }
    store_->flush();
    const std::vector<const StepNode*> nodes = run.graph().nodes();
    in_parallel(3, [&](std::size_t part) {
      if (part == 0) return memory_->keep_records_of(nodes);
      if (part == 1) return memory_->keep(with_run(past, baker_identity(options_.custom), nodes, sights));
      last_ = {conditions(), shared_cache(), essential_sights(sights)};
      if (outcome_ && !has_errors(report_.diagnostics)) {
        last_.outcome = outcome_;
        last_.outcome->warnings = report_.diagnostics;
        last_.outcome->steps = report_.steps_run + report_.steps_cached;
      }
      memory_->keep(last_);
      if (last_.outcome && !options_.output.empty()) memory_->keep(ledger_);
    });
  }

  const Selected& selected_;
  const BakeOptions& options_;
  Store* store_;
  BakeReport& report_;
  std::optional<BakeMemory> memory_;  // none without a local cache
  LastBake last_;
  OutputLedger ledger_;
  std::optional<BakeOutcome> outcome_;
  std::string farm_warning_;
  bool has_distrusted_cache_ = false;
};

}  // namespace

BakeReport bake(const BakeOptions& options) {
  BakeReport report;
  std::optional<Store> store;
  if (!options.cache.folder.empty() || !options.cache.remote.empty()) store.emplace(options.cache, options.cancel);
  std::vector<std::string> warnings;
  const std::vector<Diagnostic> obstacles = with_project(options, [&](const Selected& selected) {
    Bake one(selected, options, store ? &*store : nullptr, report);
    one.run();
    if (!report.cancelled) warnings = one.warnings();
  });
  if (!obstacles.empty()) report.diagnostics = obstacles;
  report.ok = !report.cancelled && !has_errors(report.diagnostics);

  // These stay warnings even under `strict`: they say nothing of what was baked.
  if (store) std::ranges::copy(store->finish(), std::back_inserter(warnings));
  for (std::string& warning : warnings)
    report.diagnostics.insert(report.diagnostics.begin(), {{}, Severity::Warning, std::move(warning)});
  return report;
}

}  // namespace kiln::baker
