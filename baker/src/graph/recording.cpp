#include "graph/recording.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

namespace kiln::baker {
namespace {

const void* address_of(const StepUse& use) {
  return use.node != nullptr ? static_cast<const void*>(use.node) : use.sight;
}

class Flattener {
 public:
  Flattened run(std::span<const StepUse> uses) && {
    add(uses, 0);
    std::ranges::stable_sort(result_.uses, {}, &StepUse::wave);
    return std::move(result_);
  }

 private:
  struct Part {
    std::uint32_t first_wave;
    std::uint32_t waves;
  };

  // Returns the wave after the last.
  std::uint32_t add(std::span<const StepUse> uses, std::uint32_t first_wave) {
    std::uint32_t wave = first_wave;
    std::uint32_t end = first_wave;
    for (std::size_t index = 0; index < uses.size(); ++index) {
      const StepUse& use = uses[index];
      if (index != 0 && use.wave != uses[index - 1].wave) wave = end;
      const bool is_part = use.node != nullptr && !use.node->stands_alone();
      end = std::max(end, is_part ? add_part(*use.node, wave) : add_one(use, wave));
    }
    return end;
  }

  std::uint32_t add_one(const StepUse& use, std::uint32_t wave) {
    const auto [position, is_new] = positions_.try_emplace(address_of(use), result_.uses.size());
    if (is_new) result_.uses.push_back({use.node, use.sight, wave});
    std::uint32_t& earliest = result_.uses[position->second].wave;
    earliest = std::min(earliest, wave);
    return earliest + 1;
  }

  std::uint32_t add_part(const StepNode& node, std::uint32_t wave) {
    const auto known = parts_.find(&node);
    if (known == parts_.end()) {
      result_.parts.push_back(&node);
    } else if (known->second.first_wave <= wave) {
      return known->second.first_wave + known->second.waves;
    }
    const std::uint32_t end = add(node.uses, wave);
    parts_[&node] = {wave, end - wave};
    return end;
  }

  Flattened result_;
  std::unordered_map<const void*, std::size_t> positions_;
  std::unordered_map<const StepNode*, Part> parts_;
};

// A diagnostic quotes its line, which a comment above it moves without changing any step's output.
void watch_quoted_files(StepNode& node, const Diagnostics& diagnostics, Snapshot& snapshot) {
  std::set<std::string_view> files;
  const auto add = [&](const Location& location) {
    if (location.line != 0 || !location.excerpt.empty()) files.insert(location.file);
  };
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    add(diagnostic.location);
    for (const Note& note : diagnostic.notes) add(note.location);
  }
  for (const auto& [file, where] : diagnostics.uses()) add(where);
  const std::uint32_t wave = node.uses.empty() ? 0 : node.uses.back().wave + 1;
  for (const std::string_view file : files) node.uses.push_back({nullptr, &snapshot.see(Look::Content, file), wave});
}

ContentHash identity_of(std::vector<Dependency> dependencies) {
  for (Dependency& dependency : dependencies) dependency.wave = 0;
  std::ranges::sort(dependencies, {}, [](const Dependency& one) { return std::tie(one.look, one.name); });
  return hash_of(dependencies);
}

}  // namespace

Flattened flatten(std::span<const StepUse> uses) {
  return Flattener().run(uses);
}

std::optional<StepRecord> record_of(StepNode& node, std::size_t lead_uses, Snapshot& snapshot) {
  Flattened all = flatten(node.uses);
  StepRecord record{.fingerprint = node.fingerprint};
  Diagnostics diagnostics;
  all.parts.push_back(&node);
  for (const StepNode* part : all.parts) {
    if (part->is_unrepeatable || (part->needs_soundness && part->has_errors)) return std::nullopt;
    record.needs_soundness |= part->needs_soundness;
    diagnostics.merge(part->diagnostics);
  }
  if (diagnostics.error_count() != 0) return std::nullopt;
  if (!diagnostics.all().empty() || !diagnostics.uses().empty()) {
    record.warnings = diagnostics.all();
    record.uses.assign(diagnostics.uses().begin(), diagnostics.uses().end());
    watch_quoted_files(node, diagnostics, snapshot);
    all = flatten(node.uses);
  }

  std::unordered_set<const void*> in_lead;
  for (const StepUse& use : flatten(std::span(node.uses).first(lead_uses)).uses) in_lead.insert(address_of(use));
  for (const StepUse& use : all.uses) {
    if (in_lead.contains(address_of(use))) continue;
    record.dependencies.push_back(use.node != nullptr
                                      ? Dependency{use.wave, std::nullopt, use.node->key, use.node->fingerprint}
                                      : Dependency{use.wave, use.sight->look, use.sight->path, use.sight->fingerprint});
  }
  record.identity = identity_of(record.dependencies);
  return record;
}

}  // namespace kiln::baker
