#include "steps/project_steps.hpp"

#include "base/soundness.hpp"
#include "custom/custom_bakers.hpp"
#include "graph/codec.hpp"
#include "graph/step_graph.hpp"
#include "steps/step_settings.hpp"
#include "store/code_identity.hpp"

namespace kiln::baker {

std::optional<Project> ReadProject::run(StepContext& context) const {
  return read_project(step_settings(context).target, context, context.diagnostics());
}

void ReadSchemas::fingerprint(const Vocabulary& vocabulary, Encoder& out) {
  out(vocabulary.schemas.fingerprint());
}

std::optional<Vocabulary> ReadSchemas::run(StepContext& context) const {
  const Project* project = context.need(ReadProject{});
  if (project == nullptr) return std::nullopt;
  std::optional<Schemas> schemas = Schemas::read(project->schemas, context, context.diagnostics());
  if (!schemas) return std::nullopt;
  project->target.check(*schemas, context.diagnostics());
  for (const auto* rules : {&project->import_rules, &project->other_rules}) {
    for (const ImportRule& rule : *rules) check_components(rule, *schemas, context.diagnostics());
  }
  return std::optional<Vocabulary>(*std::move(schemas));
}

std::optional<BakeTarget> ReadTarget::run(StepContext& context) const {
  return require_present(context.need(ReadProject{})).target;
}

std::optional<CookSettings> MatchCookRules::run(StepContext& context) const {
  return settings_for(file, require_present(context.need(ReadProject{})).import_rules).cook;
}

void MatchNodeRules::fingerprint(const NodeRules& rules, Encoder& out) {
  const auto add = [&](const JsonMember& pattern) { out(pattern.key.text(), to_compact_json(pattern.value)); };
  for (const ImportRule* rule : rules) {
    if (!rule->components && rule->nodes.empty()) continue;
    out(rule->components ? to_compact_json(*rule->components) : "", rule->nodes.globs.size(), rule->nodes.names.size());
    for (const JsonMember& pattern : rule->nodes.globs) add(pattern);
    for (const auto& [name, pattern] : rule->nodes.names) add(pattern);
  }
}

std::optional<NodeRules> MatchNodeRules::run(StepContext& context) const {
  return settings_for(file, require_present(context.need(ReadProject{})).import_rules).node_rules;
}

std::optional<ContentHash> IdentifyCustomBakers::run(StepContext& context) const {
  return custom_identity(step_settings(context).custom);
}

std::optional<bool> CheckForEditors::run(StepContext& context) const {
  return edits_sections(step_settings(context).custom);
}

ContentHash baker_identity(const CustomBakers* custom) {
  Encoder identity;
  identity(kiln_identity());
  if (custom == nullptr) return identity.hash();
  for (const detail::Importer& importer : detail::BakerLists::of(*custom).importers)
    identity(importer.suffix, kind_made_by(importer));
  return identity.hash();
}

ContentHash custom_identity(const CustomBakers* custom) {
  if (custom == nullptr) return {};
  const auto& [importers, entity_bakers, section_passes, settings] = detail::BakerLists::of(*custom);
  Encoder identity;
  identity(program_identity(), settings, importers.size(), entity_bakers.size());
  for (const detail::Importer& importer : importers) identity(importer.name);
  for (const detail::EntityBaker& baker : entity_bakers) identity(baker.name);
  for (const detail::SectionPass& pass : section_passes) identity(pass.name);
  return identity.hash();
}

}  // namespace kiln::baker
