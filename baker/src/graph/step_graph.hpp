// The steps of one run: see step.hpp.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/abandoned.hpp"
#include "graph/memory_budget.hpp"
#include "graph/payload_store.hpp"
#include "graph/step_context.hpp"
#include "graph/wait.hpp"
#include "kiln/baker/bake.hpp"
#include "store/store.hpp"

namespace kiln::baker {

class RecentRecords;
struct StepSettings;

// Makes some files read as others.
class Importers {
 public:
  // Nothing if the file has no importer.
  virtual std::optional<FileKind> kind_made_of(std::string_view path) const = 0;
  virtual Result<Bytes> import(std::string_view path, StepContext& context) const = 0;

 protected:
  ~Importers() = default;
};

// What holds for a whole run.
struct RunSettings {
  const StepSettings* for_steps = nullptr;  // the graph only hands it on
  const Importers* importers = nullptr;
  std::function<void(Progress)> progress;
  std::uint64_t memory_budget = 0;
  std::optional<Limits> limits;  // in place of those in kiln.json, which a farm's worker does not see
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

// How a run uses the cache.
struct Caching {
  Store* store = nullptr;                  // null for none
  ContentHash identity;                    // of the code of all steps
  std::span<const StepType* const> types;  // of all steps that can be made again from their keys
  bool checks_payloads = false;            // a record holds only if all that it names can be read
  bool shares_hits = false;                // what the local cache has is uploaded, if the shared one lacks it
  const RecentRecords* recent = nullptr;
  bool believes_records = true;  // if not, every step runs, and its record replaces the one that the cache has
};

// How many requests may be waiting for the shared cache at once, each on a thread.
inline constexpr int kLookupThreads = 24;

// Where and when another machine ran a step, in seconds since the bake began.
struct RunElsewhere {
  std::string worker;
  double start = 0;
  double end = 0;
  unsigned thread = 0;
};

class StepGraph {
 public:
  using Effort = StepContext::Effort;

  StepGraph(Snapshot& snapshot, Abandonment& abandonment, const RunSettings& settings, const Caching& caching);
  ~StepGraph();

  // Whether the step's result is known or in the cache. It runs no step, and may be asked again later.
  bool is_cached(AnyStep step);

  // The same, for a step that has just run on another machine. If it is there, it counts as run.
  bool take_over(AnyStep step, const RunElsewhere& run);

  // A graph on the same files and caches, whose steps are no part of this one's report.
  StepGraph beside() { return {snapshot_, abandonment_, settings_, caching_}; }

  // Throws Abandoned if the run is to end.
  void check() const { abandonment_.check(); }

  // Of the context's own step and all that it has used, in no order.
  Diagnostics diagnostics(const StepContext& context) const;

  // Those that have been evaluated, in no order.
  std::vector<const StepNode*> nodes() const;

  Snapshot& snapshot() { return snapshot_; }
  const RunSettings& settings() const { return settings_; }
  const Caching& caching() const { return caching_; }
  MemoryBudget& working_memory() { return working_memory_; }
  void fetch(std::span<const Payload> payloads);

 private:
  friend class Evaluation;
  friend class StepContext;
  struct State;

  StepNode& node_for(AnyStep step, const Inputs& inputs);

  // With Effort::LookUp, these throw WouldRun rather than run a step.
  void get(StepNode& node, AnyStep step, const StepContext& asker, Effort effort, bool wants_output);
  std::vector<StepNode*> get_all(std::span<const AnyStep> steps, const StepContext& asker, Effort effort,
                                 bool wants_output);

  void look_up_side_by_side(std::span<const AnyStep> steps, std::span<StepNode* const> nodes, const StepContext& asker);
  std::optional<Wait> wait_for(StepNode& node, const StepContext& asker);
  void count_done();

  Snapshot& snapshot_;
  Abandonment& abandonment_;
  const RunSettings& settings_;
  const Caching caching_;
  MemoryBudget working_memory_;
  std::unique_ptr<PayloadStore> payloads_;  // null without a cache
  std::atomic<int> waiting_credit_ = 32;    // how many more lookups, one at a time, may be in vain
  std::unique_ptr<State> state_;
};

}  // namespace kiln::baker
