#include "resolve/prefab.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/cycles.hpp"
#include "base/soundness.hpp"
#include "kiln/baker/spelling.hpp"
#include "resolve/entity_reader.hpp"
#include "resolve/references.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

// Ties a prefab's parents and references to its own entities, once, so that an instance only has to prefix them.
class PrefabBinder {
 public:
  PrefabBinder(Placeable& prefab, const JsonDocument& source, Diagnostics& diagnostics)
      : prefab_(prefab), entities_(prefab.entities), source_(source), diagnostics_(diagnostics) {}

  void run(const Vocabulary& vocabulary) {
    report_repeated_ids();
    const auto bind_field = [&](std::uint32_t index) { bind(entities_.references[index]); };
    for (std::uint32_t row = 0; row < entities_.table.size(); ++row) {
      for_each_reference(entities_, row, &NamingFields::entities, vocabulary, bind_field);
      for_each_reference(entities_, row, &NamingFields::links, vocabulary, bind_field);
      Placing& placing = entities_.placings[row];
      if (row == 0 || placing.parent_row != kNone) continue;
      placing.parent_row = placing.parent_reference != kNone ? bind(entities_.references[placing.parent_reference]) : 0;
    }
    break_cycles();
    for (Placing& placing : entities_.placings) placing.parent_reference = kNone;
  }

 private:
  void report_repeated_ids() {
    const std::span<const IdEntry> entries = prefab_.ids.entries();
    for (std::size_t index = 1; index < entries.size(); ++index) {
      const std::uint32_t row = entries[index].at.row;
      const bool is_brought = entities_.placings[entries[index - 1].at.row].value == entities_.placings[0].value;
      const std::string_view id = entities_.table.id(row);
      if (entries[index].hash != entries[index - 1].hash || !is_brought || id.find('/') != std::string_view::npos)
        continue;
      diagnostics_.error(
          source_.locate(entities_.placings[row].value),
          fmt::format("\"from\" already brings {}; change it in \"overrides\", or use another id", in_quotes(id)));
    }
  }

  // The referent's row; the root's if there is none.
  std::uint32_t bind(Reference& reference) {
    if (!reference.scene.empty()) return 0;
    const bool is_own = reference.origin.file == 0;
    const std::string id = is_own && reference.id == kRootId ? "" : reference.id;
    const auto found = is_own && reference.id.empty() ? std::nullopt : prefab_.ids.find(id);
    if (found) {
      reference.id = found->id;
      return found->entry.at.row;
    }
    // One that came with a "from" has lost its referent to an override. It is reported where an instance is placed,
    // unless an outer override mends it.
    reference.dangling = is_own;
    if (is_own && !prefab_.ids.may_have_lost(id)) {
      diagnostics_.error(source_.locate(reference.origin.value),
                         fmt::format("this prefab has no entity {}{}", in_quotes(id),
                                     hints_.spend() ? explain_missing_id(id, entities_) : ""));
    }
    return 0;
  }

  void break_cycles() {
    const auto parent_of = [&](std::uint32_t row) { return entities_.placings[row].parent_row; };
    for_each_cycle(static_cast<std::uint32_t>(entities_.table.size()), parent_of, [&](std::uint32_t row) {
      while (entities_.placings[row].parent_reference == kNone) row = entities_.placings[row].parent_row;
      Placing& placing = entities_.placings[row];
      diagnostics_.error(
          source_.locate(entities_.references[placing.parent_reference].origin.value),
          fmt::format("the parents form a cycle: {} is below itself", in_quotes(entities_.table.id(row))));
      placing.parent_row = 0;
    });
  }

  Placeable& prefab_;
  Resolved& entities_;
  const JsonDocument& source_;
  Diagnostics& diagnostics_;
  HintBudget hints_;
};

}  // namespace

std::optional<Placeable> resolve_prefab(const PlaceableName& name, Sources& sources, Diagnostics& diagnostics) {
  const std::optional<JsonDocument> document = read_document(name.source.file, sources.inputs(), diagnostics);
  if (!document) return std::nullopt;
  const JsonValue root = document->root();
  std::vector<JsonMember> entities = {{root, root}};
  bool complete = true;
  if (const std::optional<JsonValue> children = root.find("entities")) {
    complete = expect(*children, JsonKind::Object, "\"entities\"", diagnostics);
    entities.insert(entities.end(), children->members().begin(), children->members().end());
  }
  const Placeables placeables(entities, name.substitutions, Placeables::kInPrefab, sources, diagnostics);
  if (!placeables.check_size(entities, root, diagnostics)) return std::nullopt;

  Placeable prefab{.entities = {.files = {name.source.file}}, .nesting = placeables.nesting() + 1};
  EntityReader reader(sources, prefab.entities, diagnostics);
  for (std::size_t index = 0; index < entities.size(); ++index) {
    reader.read(entities[index], index == 0 ? EntityReader::Role::PrefabRoot : EntityReader::Role::InPrefab,
                placeables.of(index));
  }
  prefab.entities.placings[0].incomplete |= !complete;
  prefab.finish();
  PrefabBinder(prefab, *document, diagnostics).run(sources.vocabulary());
  prefab.has_diagnostics = !diagnostics.all().empty() || placeables.bring_diagnostics();
  return prefab;
}

std::optional<Placeable> substitute_nodes(const Placeable& model, const Substitutions& substitutions,
                                          Sources& sources) {
  require_sound(!model.lacks_node);
  const Resolved& nodes = model.entities;
  std::map<std::uint32_t, PlaceableName> replacements;  // by row
  std::vector<std::uint32_t> replaced;
  for (const auto& [id, source] : substitutions) {
    const auto found = model.ids.find(id);
    if (!found || found->entry.at.row == 0) continue;  // the override reports it
    replacements[found->entry.at.row] = {source, substitutions_below(substitutions, id)};
    replaced.push_back(found->entry.at.row);
  }

  const Vocabulary& vocabulary = sources.vocabulary();
  Placeable result{.entities = {.files = nodes.files}};
  Instancer instancer(vocabulary, result.entities);
  const auto kept = instancer.add("", nodes, replaced, [](std::uint32_t, EntityDraft&, Placing&) {});
  const std::vector<std::uint32_t> new_rows(kept.begin(), kept.end());
  for (const auto& [node, name] : replacements) {
    const Placing& old = nodes.placings[node];
    if (new_rows[old.parent_row] == kNone) continue;
    const Placeable* replacement = sources.placeable(name);
    if (replacement == nullptr) return std::nullopt;
    result.has_diagnostics |= replacement->has_diagnostics;
    const auto transform = nodes.table.value(node, require_present(nodes.table.find(node, vocabulary.transform)));
    instancer.add(nodes.table.id(node), replacement->entities, {},
                  [&](std::uint32_t row, EntityDraft& draft, Placing& placing) {
                    placing.value = kNone;
                    if (row != 0) return;
                    draft.assign(vocabulary.transform, transform);
                    placing.remainder = old.remainder;
                    if (old.is_static) placing.is_static = old.is_static;
                    if (old.enabled) placing.enabled = old.enabled;
                    placing.parent_row = new_rows[old.parent_row];
                  });
  }
  result.finish();
  return result;
}

Resolved prefab_as_scene(const Placeable& prefab, const Vocabulary& vocabulary) {
  require_sound(!prefab.lacks_node);
  Resolved scene{.files = {prefab.entities.files[0]}};
  Instancer(vocabulary, scene).add(kRootId, prefab.entities, {}, [](std::uint32_t, EntityDraft&, Placing&) {});
  return scene;
}

}  // namespace kiln::baker
