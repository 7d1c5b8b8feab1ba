#include "build/unused_patterns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "steps/asset_steps.hpp"
#include "steps/project_steps.hpp"

namespace kiln::baker {
namespace {

class PatternCheck {
 public:
  explicit PatternCheck(const ImportRule& rule) : rule_(rule) {
    for (const JsonMember& glob : rule.nodes.globs) unused_.emplace(glob.key.text(), glob.key);
    for (const auto& [name, node] : rule.nodes.names) unused_.emplace(name, node.key);
    unused_joints_ = rule.expose_joints.value_or(std::vector<JsonValue>());
  }

  void see(const std::string& file, const CookedModel& model) {
    seen_files_.insert(file);
    for (const CookedNode& node : model.nodes) see_node(node.id, node.name);
  }

  // The rule's other models are not baked, so they are only glanced at, and their faults are not this bake's.
  void see_the_rest(StepContext& context) {
    for (const std::string& pattern : rule_.globs) {
      for (const std::string& file : all_are_used() ? std::vector<std::string>() : glob(context, pattern)) {
        if (all_are_used() || context.kind_of(file) != FileKind::Model || !seen_files_.insert(file).second) continue;
        const ListNodes::Output& nodes = *context.need(ListNodes{file});
        if (!nodes) {
          unused_.clear();
          unused_joints_.clear();
          return;
        }
        for (const auto& [id, name] : *nodes) see_node(id, name);
      }
    }
  }

  void report(Diagnostics& diagnostics) const {
    HintBudget hints;
    const std::vector<std::string_view> ids(ids_.begin(), ids_.end());
    const auto warn = [&](JsonValue glob) {
      diagnostics.warning(glob.location(),
                          fmt::format("no node in this rule's models matches {}", in_quotes(glob.text())));
    };
    for (const auto& [pattern, key] : unused_) {
      if (rule_.nodes.names.contains(pattern)) {
        diagnostics.error(key.location(), fmt::format("no model of this rule has a node {}{}", in_quotes(pattern),
                                                      hints.spend() ? suggestion(pattern, ids) : ""));
      } else {
        warn(key);
      }
    }
    std::ranges::for_each(unused_joints_, warn);
  }

 private:
  bool all_are_used() const { return unused_.empty() && unused_joints_.empty(); }

  void see_node(const std::string& id, const std::string& name) {
    std::erase_if(unused_joints_,
                  [&](JsonValue glob) { return matches_glob(glob.text(), id) || matches_glob(glob.text(), name); });
    if (unused_.empty()) return;
    for (const JsonMember& pattern : rule_.nodes.matching(id, name)) unused_.erase(pattern.key.text());
    ids_.insert(id);
  }

  const ImportRule& rule_;
  std::map<std::string_view, JsonValue> unused_;
  std::vector<JsonValue> unused_joints_;
  std::set<std::string> seen_files_;
  std::set<std::string> ids_;
};

}  // namespace

void report_unused_patterns(const AssetSources& used, StepContext& context) {
  std::map<const ImportRule*, PatternCheck> checks;
  for (const auto& [file, as_scene] : used) {
    if (context.kind_of(file) != FileKind::Model) continue;
    for (const ImportRule* rule : *context.need(MatchNodeRules{file})) {
      const DescribeModel::Output* model = context.need(DescribeModel{file});
      if (model != nullptr) checks.try_emplace(rule, *rule).first->second.see(file, **model);
    }
  }
  for (auto& [rule, check] : checks) {
    check.see_the_rest(context);
    check.report(context.diagnostics());
  }
}

}  // namespace kiln::baker
