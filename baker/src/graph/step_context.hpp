// All that a step may see. It records each thing that the step looks at.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/payload.hpp"
#include "base/soundness.hpp"
#include "graph/snapshot.hpp"
#include "graph/step.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

class MemoryBudget;
class StepGraph;
struct RunSettings;
struct StepNode;

// A step or a sight that a step has used. Those of one wave were asked for together.
struct StepUse {
  StepNode* node = nullptr;
  const Sight* sight = nullptr;
  std::uint32_t wave = 0;
};

// A file that has a custom importer reads as what that makes of it. All but diagnostics() is safe to use from several
// threads.
class StepContext final : public Inputs {
 public:
  // How far it may go to get another step's result.
  enum class Effort { LookUp, Run };

  // Without a node, it is that of the run itself.
  explicit StepContext(StepGraph& graph, const StepNode* node = nullptr, Effort effort = Effort::Run,
                       bool is_stored = false)
      : graph_(graph), node_(node), effort_(effort), is_stored_(is_stored) {}

  Result<Bytes> read(std::string_view path) override;
  bool pads(std::string_view path) const override;
  bool exists(std::string_view path) override { return on_disk_.exists(path); }
  std::vector<FolderEntry> list(std::string_view folder) override { return on_disk_.list(folder); }
  std::vector<std::string> find_matches(std::string_view pattern) override { return on_disk_.find_matches(pattern); }
  FileKind kind_of(std::string_view path) const override;
  bool is_imported(std::string_view path) const override;
  Inputs& files_on_disk() override { return on_disk_; }
  const Limits& limits() override;
  const Limits& import_limits() override;

  const RunSettings& settings() const;
  Diagnostics& diagnostics() { return diagnostics_; }

  // Whether this step, or any that it has needed, has reported an error.
  bool has_errors();

  // Null if the step gave nothing. The output lasts as long as the graph.
  template <class Step>
  const typename Step::Output* need(const Step& step) {
    return static_cast<const typename Step::Output*>(use(AnyStep::of(step), true));
  }

  // In parallel.
  template <class Step>
  std::vector<const typename Step::Output*> need_all(const std::vector<Step>& steps) {
    std::vector<const typename Step::Output*> outputs;
    outputs.reserve(steps.size());
    for (const void* output : use_all(erased(steps), true))
      outputs.push_back(static_cast<const typename Step::Output*>(output));
    return outputs;
  }

  // These depend on steps or a file without loading them.
  template <class Step>
  void watch(const Step& step) {
    use(AnyStep::of(step), false);
  }
  template <class Step>
  void watch_all(const std::vector<Step>& steps) {
    use_all(erased(steps), false);
  }
  void watch_file(std::string_view path);

  // Whether the output will be encoded for a cache.
  bool is_stored() const { return is_stored_; }

  // For a part of that output which will not be loaded again in this bake. A large one is stored and freed at once,
  // while it is still in the processor's cache.
  void store_ahead(const Payload& payload) const;

  // For a fault that may not come again, and that is no diagnostic: the output is not stored.
  void set_unrepeatable() { is_unrepeatable_ = true; }

  // Downloads, side by side, payloads that are about to be loaded.
  void fetch(std::span<const Payload> payloads);

  MemoryBudget& working_memory();

 private:
  friend class Evaluation;
  friend class StepGraph;

  class OnDisk final : public Inputs {
   public:
    explicit OnDisk(StepContext& context) : context_(context) {}
    Result<Bytes> read(std::string_view path) override;
    bool exists(std::string_view path) override;
    std::vector<FolderEntry> list(std::string_view folder) override;
    std::vector<std::string> find_matches(std::string_view pattern) override;
    const Limits& limits() override { return context_.limits(); }
    const Limits& import_limits() override { return context_.import_limits(); }

   private:
    StepContext& context_;
  };

  template <class Step>
  static std::vector<AnyStep> erased(const std::vector<Step>& steps) {
    std::vector<AnyStep> all;
    all.reserve(steps.size());
    for (const Step& step : steps) all.push_back(AnyStep::of(step));
    return all;
  }

  const void* use(AnyStep step, bool wants_output);
  std::vector<const void*> use_all(std::span<const AnyStep> steps, bool wants_output);
  const Sight& note(const Sight& sight);
  void note(std::span<StepNode* const> nodes);

  StepGraph& graph_;
  const StepNode* node_;
  Effort effort_;
  bool is_stored_;
  OnDisk on_disk_{*this};
  Diagnostics diagnostics_;
  std::atomic<bool> inherited_errors_ = false;
  std::atomic<bool> needs_soundness_ = false;
  std::atomic<bool> is_unrepeatable_ = false;

  std::mutex mutex_;  // for the rest
  std::vector<StepUse> uses_;
  std::unordered_set<const void*> used_;
  std::uint32_t waves_ = 0;
};

}  // namespace kiln::baker
