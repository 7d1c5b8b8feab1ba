#include "build/step_graph.hpp"

#include <tbb/collaborative_call_once.h>
#include <tbb/parallel_for.h>
#include <tbb/partitioner.h>

namespace kiln::baker {

struct StepGraph::Node {
  tbb::collaborative_once_flag once;
  std::shared_ptr<const void> output;
  Diagnostics diagnostics;
  bool has_errors = false;
};

StepGraph::StepGraph(Inputs& inputs, const RunSettings& settings) : inputs_(inputs), settings_(settings) {}

StepGraph::~StepGraph() = default;

Diagnostics StepGraph::diagnostics() const {
  Diagnostics all;
  for (const auto& [key, node] : steps_) all.merge(node->diagnostics);
  return all;
}

StepGraph::Node& StepGraph::node_for(std::string key) {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Node>& node = steps_[std::move(key)];
  if (!node) node = std::make_unique<Node>();
  return *node;
}

// A thread that needs a step under way helps with that step's own parallel loops, and takes no other work meanwhile:
// other work might need a step that this thread has not finished.
void StepGraph::run_once(Node& node, Run run) {
  tbb::collaborative_call_once(node.once, [&] {
    StepContext context(*this);
    node.output = run(context);
    node.has_errors = context.has_errors();
    node.diagnostics = std::move(context.diagnostics());

    const std::lock_guard lock(mutex_);
    ++done_;
    if (settings_.progress) settings_.progress({done_, steps_.size()});
  });
}

const void* StepContext::output_of(StepGraph::Node& node, StepGraph::Run run) {
  graph_.run_once(node, run);
  if (node.has_errors) inherited_errors_ = true;
  return node.output.get();
}

void StepContext::in_parallel(std::size_t count, FunctionRef<void(std::size_t)> task) {
  // Steps differ too much in length to be dealt out in batches.
  tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner());
}

std::string step_key(std::initializer_list<std::string_view> parts) {
  std::string key;
  for (const std::string_view part : parts) key.append(std::to_string(part.size())).append(":").append(part);
  return key;
}

}  // namespace kiln::baker
