#include "resolve/entity_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/soundness.hpp"
#include "kiln/baker/spelling.hpp"
#include "resolve/written_ids.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {

EntityReader::EntityReader(Sources& sources, Resolved& into, Diagnostics& diagnostics)
    : vocabulary_(sources.vocabulary()),
      target_(sources.target()),
      limits_(sources.inputs().limits()),
      into_(into),
      diagnostics_(diagnostics),
      components_(sources, into, diagnostics),
      instancer_(vocabulary_, into) {}

void EntityReader::read(JsonMember entity, Role role, Placeables::Brought brought) {
  Keys keys = read_keys(entity.value, role);
  keys.placing.value = entity.key.number();
  const bool has_id = role == Role::PrefabRoot || check_id(entity.key, diagnostics_);
  const std::uint32_t first_row = into_.table.size();
  if (has_id && brought.placeable != nullptr) {
    add_instance(entity.key.text(), keys, *brought.placeable);
  } else {
    add_alone(entity.key.text(), keys, has_id, brought.has_from);
  }
  if (has_id && keys.renamed_from) add_former_ids(*keys.renamed_from, first_row, into_, limits_, diagnostics_);
}

void EntityReader::add_alone(std::string_view id, Keys& keys, bool has_id, bool has_from) {
  if (keys.overrides && !has_from) {
    diagnostics_.error(keys.overrides->location(),
                       "\"overrides\" change what \"from\" brings, and there is no \"from\"");
  }
  draft_.clear();
  finish_own(keys, has_from, draft_, keys.placing);
  if (!has_id) return;
  keys.placing.incomplete = has_from;
  into_.table.append(id, draft_);
  into_.placings.push_back(keys.placing);
}

void EntityReader::finish_own(const Keys& keys, bool has_from, EntityDraft& draft, Placing& placing) {
  if (keys.components) components_.merge(*keys.components, draft);
  if (has_from || keys.placing.parent_reference != kNone) draft.ensure(vocabulary_.transform);
  components_.complete(draft, placing);
}

void EntityReader::add_instance(std::string_view id, const Keys& keys, const Placeable& placeable) {
  require_sound(!placeable.lacks_node);
  overrides_.clear();
  removed_.clear();
  if (keys.overrides) find_overrides(*keys.overrides, placeable);

  const auto rows =
      instancer_.add(id, placeable.entities, removed_, [&](std::uint32_t row, EntityDraft& draft, Placing& placing) {
        const auto override = std::ranges::lower_bound(overrides_, row, {}, &Override::row);
        if (override != overrides_.end() && override->row == row) {
          components_.merge_override(override->written.value, draft, placing);
          components_.complete(draft, placing);
        }
        placing.value = keys.placing.value;
        if (row != 0) return;
        placing.parent_reference = keys.placing.parent_reference;
        placing.section = keys.placing.section;
        if (keys.placing.is_static) placing.is_static = keys.placing.is_static;
        if (keys.placing.enabled) placing.enabled = keys.placing.enabled;
        if (keys.placing.left_out) placing.left_out = keys.placing.left_out;
        finish_own(keys, true, draft, placing);
      });

  for (const auto& [row, written] : overrides_) {
    if (rows[row] != kNone || written.value.kind() == JsonKind::Null) continue;
    diagnostics_.error(
        written.key.location(),
        fmt::format("{} is removed with an entity above it, so this has no effect", in_quotes(written.key.text())));
  }
}

void EntityReader::find_overrides(JsonValue overrides, const Placeable& placeable) {
  expect(overrides, JsonKind::Object, "\"overrides\"", diagnostics_);
  for (const JsonMember written : overrides.members()) {
    const std::string_view id = written.key.text();
    const bool removes = written.value.kind() == JsonKind::Null;
    const bool replaces = written.value.find("$from").has_value();
    const auto found = id.empty() ? std::nullopt : placeable.ids.find(id == kRootId ? "" : id);
    if (!found) {
      if (placeable.ids.may_have_lost(id)) continue;
      diagnostics_.error(written.key.location(),
                         fmt::format("{} has no entity {} to override{}", placeable.entities.files[0], in_quotes(id),
                                     hints_.spend() ? explain_missing_id(id, placeable.entities) : ""));
    } else if (found->entry.at.row == 0 && (removes || replaces)) {
      diagnostics_.error(written.key.location(),
                         "this is the instance itself, which an override cannot remove or replace");
    } else if (replaces && found->id != id) {
      diagnostics_.error(written.key.location(),
                         fmt::format("to replace this entity, call it by its own id, {}", in_quotes(found->id)));
    } else if (removes || expect(written.value, JsonKind::Object, "an override", diagnostics_)) {
      overrides_.push_back({found->entry.at.row, written});
      if (removes) removed_.push_back(found->entry.at.row);
    }
  }

  std::ranges::stable_sort(overrides_, {}, &Override::row);
  for (std::size_t index = 1; index < overrides_.size(); ++index) {
    const JsonValue first = overrides_[index - 1].written.key;
    const JsonValue second = overrides_[index].written.key;
    if (overrides_[index - 1].row != overrides_[index].row || first.text() == second.text()) continue;
    diagnostics_.error(second.location(), fmt::format("{} and {} are the same entity; override it once",
                                                      in_quotes(first.text()), in_quotes(second.text())));
  }
}

EntityReader::Keys EntityReader::read_keys(JsonValue entity, Role role) {
  static constexpr std::string_view kRootKeys[] = {"components", "enabled",   "entities", "from",
                                                   "only",       "overrides", "static"};
  static constexpr std::string_view kKeys[] = {"components", "enabled",      "from",   "only",   "overrides",
                                               "parent",     "renamed_from", "static", "section"};
  const bool is_root = role == Role::PrefabRoot;
  std::span<const std::string_view> known = kKeys;
  if (role == Role::InPrefab) known = known.first(known.size() - 1);
  if (is_root) known = kRootKeys;
  Keys keys;
  expect(entity, JsonKind::Object, "an entity", diagnostics_);
  for (const auto [key, value] : entity.members()) {
    const std::string_view name = key.text();
    if (same_text(name, "from") || (is_root && (name == "kiln" || name == "$schema" || name == "entities"))) continue;
    if (same_text(name, "components")) {
      keys.components = value;
    } else if (name == "overrides") {
      keys.overrides = value;
    } else if (name == "parent" && !is_root) {
      read_parent(value, keys.placing);
    } else if (name == "section" && role == Role::InScene) {
      read_section(value, keys.placing);
    } else if (name == "static") {
      keys.placing.is_static = read_bool(value, diagnostics_);
    } else if (name == "enabled") {
      keys.placing.enabled = read_bool(value, diagnostics_);
    } else if (name == "only") {
      keys.placing.left_out = target_.leaves_out(value, vocabulary_, diagnostics_);
    } else if (name == "renamed_from" && !is_root) {
      keys.renamed_from = value;
    } else if (vocabulary_.schemas.find_component(name) != nullptr) {
      diagnostics_.error(key.location(), fmt::format("{} is a component: put it in \"components\"", in_quotes(name)));
    } else if (name == "position" || name == "rotation" || name == "euler" || name == "scale") {
      diagnostics_.error(key.location(),
                         fmt::format(R"({} is a field: put it in "Transform", in "components")", in_quotes(name)));
    } else {
      report_unknown_key(key, is_root ? "a prefab" : "an entity", known, diagnostics_);
    }
  }
  return keys;
}

void EntityReader::read_parent(JsonValue value, Placing& placing) {
  if (value.kind() == JsonKind::Null || !expect(value, JsonKind::String, "\"parent\"", diagnostics_)) return;
  placing.parent_reference = components_.add_reference(value);
}

void EntityReader::read_section(JsonValue value, Placing& placing) {
  if (!expect(value, JsonKind::String, "\"section\"", diagnostics_)) return;
  if (value.text().empty() || value.text().find('@') != std::string_view::npos) {
    diagnostics_.error(value.location(), "a section's name cannot be empty or contain \"@\"; give a layer a \"group\"");
    return;
  }
  placing.section = static_cast<std::uint32_t>(into_.sections.size());
  into_.sections.push_back({std::string(value.text()), {0, value.number()}});
}

}  // namespace kiln::baker
