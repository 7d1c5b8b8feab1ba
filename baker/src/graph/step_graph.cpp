#include "graph/step_graph.hpp"

#include <tbb/concurrent_unordered_map.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cassert>
#include <mutex>
#include <new>
#include <unordered_set>

#include "base/in_parallel.hpp"
#include "base/threads.hpp"
#include "graph/evaluation.hpp"
#include "graph/node.hpp"

namespace kiln::baker {
namespace {

// Half is for the steps that are running, and half for finished payloads.
std::uint64_t half_of_budget(const RunSettings& settings) {
  return (settings.memory_budget != 0 ? settings.memory_budget : usable_memory() / 2) / 2;
}

}  // namespace

struct StepGraph::State {
  tbb::concurrent_unordered_map<std::string_view, std::unique_ptr<StepNode>> nodes;  // the keys point into them
  tbb::task_arena lookups{threads_to_spare(kLookupThreads), 0};
  std::atomic<std::size_t> steps = 0;
  std::mutex waits_mutex;
  std::mutex progress_mutex;
  std::size_t done = 0;
};

StepGraph::StepGraph(Snapshot& snapshot, Abandonment& abandonment, const RunSettings& settings, const Caching& caching)
    : snapshot_(snapshot),
      abandonment_(abandonment),
      settings_(settings),
      caching_(caching),
      working_memory_(half_of_budget(settings)),
      state_(std::make_unique<State>()) {
  if (caching.store != nullptr)
    payloads_ = std::make_unique<PayloadStore>(*caching.store, abandonment, working_memory_.size());
}

// Freeing a large bake takes a tenth of its time.
StepGraph::~StepGraph() {
  try {
    tbb::parallel_for(state_->nodes.range(), [](const auto& range) {
      for (auto& [key, node] : range) node.reset();
    });
  } catch (const std::bad_alloc&) {
    // The rest is freed on this thread.
  }
}

bool StepGraph::is_cached(AnyStep step) {
  const StepContext context(*this);
  StepNode& node = node_for(step, context);
  try {
    const std::optional<Wait> wait = wait_for(node, context);
    Evaluation(*this, node, step, Effort::LookUp).evaluate_afresh();
    return true;
  } catch (const WouldRun&) {
    return false;
  }
}

bool StepGraph::take_over(AnyStep step, const RunElsewhere& run) {
  if (!is_cached(step)) return false;
  StepNode& node = node_for(step, StepContext(*this));
  node.was_cached = false;
  node.has_run = true;
  node.span = {run.start, run.end, run.thread};
  node.worker = run.worker;
  return true;
}

Diagnostics StepGraph::diagnostics(const StepContext& context) const {
  Diagnostics all = context.diagnostics_;
  const auto has_any = [](const StepNode* node) { return !node->diagnostics.all().empty(); };
  if (std::ranges::none_of(nodes(), has_any)) return all;
  std::unordered_set<const StepNode*> reached;
  for (std::vector<const std::vector<StepUse>*> waiting = {&context.uses_}; !waiting.empty();) {
    const std::vector<StepUse>& uses = *waiting.back();
    waiting.pop_back();
    for (const StepUse& use : uses) {
      if (use.node == nullptr || !reached.insert(use.node).second) continue;
      all.merge(use.node->diagnostics);
      waiting.push_back(&use.node->uses);
    }
  }
  return all;
}

std::vector<const StepNode*> StepGraph::nodes() const {
  std::vector<const StepNode*> all;
  all.reserve(state_->nodes.size());
  for (const auto& [key, node] : state_->nodes) {
    if (node->evaluation.is_done()) all.push_back(node.get());
  }
  return all;
}

void StepGraph::fetch(std::span<const Payload> payloads) {
  if (payloads_) payloads_->fetch(payloads);
}

StepNode& StepGraph::node_for(AnyStep step, const Inputs& inputs) {
  Encoder key;
  key(step.type->kind.name);
  step.type->key(step.step, key);
  if (const auto found = state_->nodes.find(key.text()); found != state_->nodes.end()) return *found->second;

  auto node = std::make_unique<StepNode>();
  node->key = key.text();
  node->type = step.type;
  node->keep = step.type->keep(step.step, inputs);
  assert(caching_.store == nullptr || !node->stands_alone() || std::ranges::count(caching_.types, step.type) == 1);
  if (node->keep != Keep::Nothing) node->subject = step.type->subject(step.step);
  const std::string_view name = node->key;
  const auto [entry, is_new] = state_->nodes.emplace(name, std::move(node));
  if (is_new && entry->second->is_step()) ++state_->steps;
  return *entry->second;
}

std::optional<Wait> StepGraph::wait_for(StepNode& node, const StepContext& asker) {
  if (caching_.store == nullptr || !caching_.believes_records) return std::nullopt;
  return std::optional<Wait>(std::in_place, state_->waits_mutex,
                             asker.node_ != nullptr ? &asker.node_->waiters : nullptr, node.waiters);
}

void StepGraph::get(StepNode& node, AnyStep step, const StepContext& asker, Effort effort, bool wants_output) {
  if (node.evaluation.is_done() && (!wants_output || node.completion.is_done())) return;
  const std::optional<Wait> wait = wait_for(node, asker);
  if (!node.evaluation.is_done()) Evaluation(*this, node, step, effort).evaluate();
  if (wants_output && !node.completion.is_done()) Evaluation(*this, node, step, effort).complete();
}

std::vector<StepNode*> StepGraph::get_all(std::span<const AnyStep> steps, const StepContext& asker, Effort effort,
                                          bool wants_output) {
  std::vector<StepNode*> nodes;
  std::vector<std::size_t> open;
  nodes.reserve(steps.size());
  for (const AnyStep step : steps) {
    const StepNode& node = *nodes.emplace_back(&node_for(step, asker));
    if (!node.evaluation.is_done() || (wants_output && !node.completion.is_done())) open.push_back(nodes.size() - 1);
  }
  if (effort == Effort::Run && open.size() > 1) look_up_side_by_side(steps, nodes, asker);
  if (!open.empty())
    in_parallel(open.size(),
                [&](std::size_t at) { get(*nodes[open[at]], steps[open[at]], asker, effort, wants_output); });
  return nodes;
}

// Waiting for a server takes no core, so this uses more threads than the bake may run steps on.
void StepGraph::look_up_side_by_side(std::span<const AnyStep> steps, std::span<StepNode* const> nodes,
                                     const StepContext& asker) {
  if (caching_.store == nullptr || !caching_.store->can_read(Tier::Shared)) return;
  const auto is_open = [](const StepNode* node) { return !node->evaluation.is_done() && !node->must_run; };
  if (std::ranges::count_if(nodes, is_open) < 2) return;
  state_->lookups.execute([&] {
    in_parallel(nodes.size(), [&](std::size_t index) {
      try {
        if (is_open(nodes[index])) get(*nodes[index], steps[index], asker, Effort::LookUp, false);
      } catch (const WouldRun&) {
        // What it has fetched is kept for the thread that runs it.
      }
    });
  });
}

void StepGraph::count_done() {
  if (!settings_.progress) return;
  const std::lock_guard lock(state_->progress_mutex);
  ++state_->done;
  settings_.progress({state_->done, std::max<std::size_t>(state_->done, state_->steps)});
}

}  // namespace kiln::baker
