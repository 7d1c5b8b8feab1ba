// A bake is a graph of pure steps, found as it runs. A step is a value:
//
//   struct CookModel {
//     using Output = CookedModel;
//     std::string key() const;                         // differs from that of any other step
//     std::optional<Output> run(StepContext&) const;   // nothing if its errors leave no use for it
//   };
//
// It sees files and other steps only through its context, so its output depends on nothing else. Each step runs once,
// whoever needs it. No step may need itself, directly or not.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "kiln/baker/bake.hpp"
#include "kiln/function_ref.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

class Histories;
class StepContext;

// What holds for a whole run.
struct RunSettings {
  unsigned jobs = 0;
  bool strict = false;
  std::function<void(Progress)> progress;
  std::string target;
  const CustomBakers* custom = nullptr;
  Histories* histories = nullptr;  // only for a trace
};

class StepGraph {
 public:
  StepGraph(Inputs& inputs, const RunSettings& settings);
  ~StepGraph();

  std::size_t steps_run() const { return steps_.size(); }

  // Those of all steps, in no order.
  Diagnostics diagnostics() const;

 private:
  friend class StepContext;
  struct Node;
  using Run = FunctionRef<std::shared_ptr<const void>(StepContext&)>;

  Node& node_for(std::string key);
  void run_once(Node& node, Run run);

  Inputs& inputs_;
  const RunSettings& settings_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::unique_ptr<Node>> steps_;
  std::size_t done_ = 0;
};

// A file that has a custom importer reads as what that makes of it. All but diagnostics() is safe to use from several
// threads.
class StepContext final : public Inputs {
 public:
  explicit StepContext(StepGraph& graph) : graph_(graph) {}

  Result<Bytes> read(std::string_view path) override;
  FileKind kind_of(std::string_view path) const override;
  bool is_imported(std::string_view path) const override;
  bool exists(std::string_view path) override { return graph_.inputs_.exists(path); }
  std::vector<FolderEntry> list(std::string_view folder) override { return graph_.inputs_.list(folder); }

  Inputs& files_on_disk() override { return graph_.inputs_; }
  const RunSettings& settings() const { return graph_.settings_; }
  Diagnostics& diagnostics() { return diagnostics_; }

  // Whether this step, or any that it has needed, has reported an error.
  bool has_errors() const { return inherited_errors_ || diagnostics_.error_count() != 0; }

  // Null if the step gave nothing. The output lasts as long as the graph.
  template <class Step>
  const typename Step::Output* need(const Step& step) {
    return need(graph_.node_for(step.key()), step);
  }

  // In parallel.
  template <class Step>
  std::vector<const typename Step::Output*> need_all(const std::vector<Step>& steps) {
    std::vector<StepGraph::Node*> nodes;
    nodes.reserve(steps.size());
    for (const Step& step : steps) nodes.push_back(&graph_.node_for(step.key()));
    std::vector<const typename Step::Output*> outputs(steps.size());
    in_parallel(steps.size(), [&](std::size_t index) { outputs[index] = need(*nodes[index], steps[index]); });
    return outputs;
  }

 private:
  template <class Step>
  const typename Step::Output* need(StepGraph::Node& node, const Step& step) {
    using Output = typename Step::Output;
    return static_cast<const Output*>(output_of(node, [&](StepContext& context) -> std::shared_ptr<const void> {
      std::optional<Output> output = step.run(context);
      return output ? std::make_shared<const Output>(*std::move(output)) : nullptr;
    }));
  }

  const void* output_of(StepGraph::Node& node, StepGraph::Run run);
  static void in_parallel(std::size_t count, FunctionRef<void(std::size_t)> task);

  StepGraph& graph_;
  Diagnostics diagnostics_;
  std::atomic<bool> inherited_errors_ = false;
};

// A step's key from its kind and its arguments.
std::string step_key(std::initializer_list<std::string_view> parts);

}  // namespace kiln::baker
