#include "resolve/node_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "resolve/instancer.hpp"
#include "resolve/references.hpp"

namespace kiln::baker {

NodeWriter::NodeWriter(const ModelFile& file, Sources& sources, Diagnostics& diagnostics)
    : file_(file),
      sources_(sources),
      vocabulary_(sources.vocabulary()),
      rules_(sources.node_rules(file.path)),
      diagnostics_(diagnostics),
      placeable_{.entities = {.files = {file.path}, .asset_sources = {{file.path}}}},
      components_(sources, placeable_.entities, findings_) {
  components_.keep_reference_places(reference_places_);
}

std::uint32_t NodeWriter::add_holder() {
  draft_.clear();
  Placing placing;
  apply_rules(nullptr, true, placing);
  return append("", placing);
}

std::uint32_t NodeWriter::add(const CookedNode& node, std::string_view id, const Transform& transform,
                              std::uint32_t parent_row, std::uint64_t alias) {
  draft_.clear();
  draft_.set(vocabulary_.transform, transform);
  if (node.drawn.mesh) add_mesh(node, id);
  if (node.camera) draft_.set_padded(vocabulary_.camera, std::span(&*node.camera, 1));
  if (node.light) draft_.set_padded(vocabulary_.light, std::span(&*node.light, 1));
  Placing placing{.parent_row = parent_row, .alias = alias};

  if (node.has_extras || sources_.histories() != nullptr) read_node_json(node, placing);
  apply_rules(&node, placing.parent_row == kNone, placing);
  return append(id, placing);
}

void NodeWriter::add_mesh(const CookedNode& node, std::string_view id) {
  draft_.set(vocabulary_.mesh_instance, node.drawn);
  draft_.set(vocabulary_.local_bounds, node.bounds);
  draft_.ensure(vocabulary_.in_view);
  if (!node.weights.empty()) draft_.assign(vocabulary_.morph_weight, std::as_bytes(std::span(node.weights)));
  if (!node.skin) return;

  Resolved& entities = placeable_.entities;
  entities.references.push_back({std::string(entities.table.size() != 0 ? entities.table.id(0) : id)});
  reference_places_.push_back({.file = file_.path});
  Skinned skin = *node.skin;
  skin.rig = std::bit_cast<Entity>(ReferenceNumber{entities.references.size()});
  draft_.set(vocabulary_.skinned, skin);
}

void NodeWriter::read_node_json(const CookedNode& node, Placing& placing) {
  const ModelJson* json = sources_.model_json(file_.path);
  if (json == nullptr || node.index >= json->nodes.size()) return;
  const JsonValue written = json->nodes[node.index];
  Histories* histories = sources_.histories();
  for (const EntityDraft::Part& part : draft_.parts()) {
    if (histories != nullptr && !part.component->derived)
      histories->add_whole(draft_.history, *part.component, written);
  }

  const std::optional<JsonValue> extras = node.has_extras ? written.find_last("extras") : std::nullopt;
  if (!extras) return;
  if (histories != nullptr) histories->add_whole(draft_.history, vocabulary_.extras, *extras);
  if (!extras_) extras_.emplace(vocabulary_, sources_.inputs().limits(), components_, findings_);
  extras_->read(*extras, draft_, placing);
  if (!findings_.all().empty()) pass_on_findings(fmt::format("in the extras of {}: ", in_quotes(node.id)));
}

void NodeWriter::apply_rules(const CookedNode* node, bool is_top, Placing& placing) {
  for (const ImportRule* rule : rules_) {
    if (is_top && rule->components) components_.merge(*rule->components, draft_);
    if (node == nullptr) continue;
    for (const JsonMember& given : rule->nodes.matching(node->id, node->name))
      components_.merge_override(given.value, draft_, placing);
  }
  draft_.ensure(vocabulary_.transform);
  components_.complete(draft_, placing);
  if (!findings_.all().empty()) pass_on_findings("");
}

std::uint32_t NodeWriter::append(std::string_view id, const Placing& placing) {
  Resolved& entities = placeable_.entities;
  if (placing.parent_row == kNone) top_id_ = id;
  for (; seen_references_ < entities.references.size(); ++seen_references_) {
    Reference& reference = entities.references[seen_references_];
    if (reference.scene.empty() && reference.id == kRootId) reference.id = top_id_;
  }
  entities.table.append(id, draft_);
  entities.placings.push_back(placing);
  return entities.table.size() - 1;
}

void NodeWriter::pass_on_findings(std::string_view prefix) {
  for (Diagnostic finding : findings_.all()) {
    finding.message.insert(0, prefix);
    diagnostics_.add(std::move(finding));
  }
  findings_ = {};
}

Placeable NodeWriter::finish(const ModelInstance& placed) {
  Resolved& entities = placeable_.entities;
  entities.models = {placed};
  if (!entities.placings.empty()) entities.placings[0].model = 0;
  placeable_.ids = {std::span(&entities, 1), true};
  placeable_.bytes = entities.size_in_bytes();
  HintBudget hints;
  const auto bind = [&](std::uint32_t index) {
    Reference& reference = entities.references[index];
    if (!reference.scene.empty()) return;
    if (const auto found = placeable_.ids.find(reference.id)) {
      reference.id = std::string(found->id);
      return;
    }
    // Where one node is placed alone, the instance may yet override a reference to another.
    if (const CookedNode* node = file_.model.find(reference.id); node != nullptr && !node->hidden) return;
    reference.dangling = true;
    diagnostics_.error(reference_places_[index],
                       fmt::format("{} has no node {}{}", file_.path, in_quotes(reference.id),
                                   hints.spend() ? explain_missing_id(reference.id, entities) : ""));
  };
  for (std::uint32_t row = 0; row < entities.table.size() && !entities.references.empty(); ++row) {
    for_each_reference(entities, row, &NamingFields::entities, vocabulary_, bind);
    for_each_reference(entities, row, &NamingFields::links, vocabulary_, bind);
  }
  placeable_.has_diagnostics = !diagnostics_.all().empty();
  return std::move(placeable_);
}

}  // namespace kiln::baker
