// Gets one step's result: from a record that still holds, or by running it.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "graph/node.hpp"
#include "graph/step_graph.hpp"

namespace kiln::baker {

// Ends a lookup that could only go on by running a step. No std::exception, like Abandoned.
struct WouldRun {};

class Evaluation {
 public:
  using Effort = StepContext::Effort;

  Evaluation(StepGraph& graph, StepNode& node, AnyStep step, Effort effort)
      : graph_(graph), store_(graph.caching_.store), node_(node), step_(step), effort_(effort) {}

  // Finds the fingerprint and the diagnostics, unless another thread has.
  void evaluate();

  // The same, but asks the cache again even if it had nothing before.
  void evaluate_afresh();

  // Makes the output of a step that has been evaluated.
  void complete();

 private:
  void once(Once& turn, FunctionRef<void()> work);
  void evaluate_now();
  bool look_up(StepContext& context);
  bool adopt_from(const RecordList& list, Tier tier, StepContext& context);
  bool holds(const StepRecord& record, const StepContext& context, std::vector<StepUse>& uses);
  bool wave_holds(std::span<const Dependency> wave, const StepContext& context, std::vector<StepUse>& uses);
  const RecordList& records_in(Tier tier);
  void note_record(const Bytes& bytes);
  void run(StepContext& context);
  void keep(std::size_t lead_uses);
  void finish();
  double now() const;

  StepGraph& graph_;
  Store* store_;
  StepNode& node_;
  AnyStep step_;
  Effort effort_;
  bool is_afresh_ = false;
};

}  // namespace kiln::baker
