#include "graph/step_context.hpp"

#include "graph/limits_step.hpp"
#include "graph/node.hpp"
#include "graph/step_graph.hpp"

namespace kiln::baker {

Result<Bytes> StepContext::OnDisk::read(std::string_view path) {
  Snapshot& snapshot = context_.graph_.snapshot();
  return snapshot.read(context_.note(snapshot.see_before_reading(path)));
}

bool StepContext::OnDisk::exists(std::string_view path) {
  return context_.note(context_.graph_.snapshot().see(Look::Existence, path)).found;
}

std::vector<FolderEntry> StepContext::OnDisk::list(std::string_view folder) {
  Snapshot& snapshot = context_.graph_.snapshot();
  return snapshot.entries(context_.note(snapshot.see(Look::Listing, folder)));
}

std::vector<std::string> StepContext::OnDisk::find_matches(std::string_view pattern) {
  Snapshot& snapshot = context_.graph_.snapshot();
  return snapshot.files(context_.note(snapshot.see(Look::Matches, pattern)));
}

Result<Bytes> StepContext::read(std::string_view path) {
  return is_imported(path) && exists(path) ? settings().importers->import(path, *this) : on_disk_.read(path);
}

bool StepContext::pads(std::string_view path) const {
  return !is_imported(path) && graph_.snapshot().pads(path);
}

FileKind StepContext::kind_of(std::string_view path) const {
  return is_imported(path) ? settings().importers->kind_made_of(path).value() : kind_by_suffix(path);
}

bool StepContext::is_imported(std::string_view path) const {
  return settings().importers != nullptr && settings().importers->kind_made_of(path);
}

const Limits& StepContext::limits() {
  return *need(ReadLimits{});
}

const Limits& StepContext::import_limits() {
  return *need(ReadImportLimits{});
}

const RunSettings& StepContext::settings() const {
  return graph_.settings();
}

bool StepContext::has_errors() {
  needs_soundness_ = true;
  return inherited_errors_ || diagnostics_.error_count() != 0;
}

void StepContext::watch_file(std::string_view path) {
  note(graph_.snapshot().see_before_reading(path));
}

void StepContext::store_ahead(const Payload& payload) const {
  graph_.payloads_->put_if_large(payload);
}

void StepContext::fetch(std::span<const Payload> payloads) {
  graph_.fetch(payloads);
}

MemoryBudget& StepContext::working_memory() {
  return graph_.working_memory();
}

const void* StepContext::use(AnyStep step, bool wants_output) {
  StepNode* node = &graph_.node_for(step, *this);
  graph_.get(*node, step, *this, effort_, wants_output);
  note({&node, 1});
  return wants_output ? node->output.get() : nullptr;
}

std::vector<const void*> StepContext::use_all(std::span<const AnyStep> steps, bool wants_output) {
  const std::vector<StepNode*> nodes = graph_.get_all(steps, *this, effort_, wants_output);
  note(nodes);
  std::vector<const void*> outputs;
  for (std::size_t index = 0; wants_output && index < nodes.size(); ++index)
    outputs.push_back(nodes[index]->output.get());
  return outputs;
}

const Sight& StepContext::note(const Sight& sight) {
  const std::lock_guard lock(mutex_);
  if (used_.insert(&sight).second) uses_.push_back({nullptr, &sight, waves_++});
  return sight;
}

void StepContext::note(std::span<StepNode* const> nodes) {
  const std::lock_guard lock(mutex_);
  const std::size_t before = uses_.size();
  for (StepNode* node : nodes) {
    if (!used_.insert(node).second) continue;
    uses_.push_back({node, nullptr, waves_});
    if (node->has_errors) inherited_errors_ = true;
  }
  if (uses_.size() != before) ++waves_;
}

}  // namespace kiln::baker
