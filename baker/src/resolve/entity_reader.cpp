#include "resolve/entity_reader.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for_each.h>

#include "kiln/baker/spelling.hpp"
#include "resolve/file_kinds.hpp"
#include "resolve/model_entities.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {

Placeables::Placeables(std::span<const JsonMember> entities, Sources& sources) : expanded_count_(entities.size()) {
  FileFinder files(sources.inputs());
  std::vector<Entry*> in_order;
  for (const JsonMember& entity : entities) {
    const std::optional<JsonValue> from = entity.value.find("from");
    if (!from || from->kind() != JsonKind::String) continue;
    Entry& entry = entries_[from->text()];
    if (entry.uses++ != 0) continue;
    const Address address = split_address(from->text());
    entry.file = files.find(address.file);
    entry.part = address.part;
    if (entry.file.path.empty()) continue;
    if (kind_of(entry.file.path) == FileKind::Model) {
      in_order.push_back(&entry);
    } else {
      entry.file = {"",
                    fmt::format("\"from\" takes a .gltf or .glb model, and {} is not one", in_quotes(from->text()))};
    }
  }

  tbb::parallel_for_each(in_order,
                         [&](Entry* entry) { entry->placeable = sources.placeable(entry->file.path, entry->part); });

  HintBudget hints;
  for (Entry* entry : in_order) {
    if (entry->placeable == nullptr) continue;
    if (const CookedModel* model = entry->placeable->lacking) {
      entry->file = {"", fmt::format("{} has no node {}{}", entry->file.path, in_quotes(entry->part),
                                     hints.spend() ? explain_missing_node(entry->part, *model) : "")};
    } else {
      expanded_count_ += entry->uses * (entry->placeable->entities.table.size() - 1);
    }
  }
}

const Resolved* Placeables::find(JsonValue from, Diagnostics& diagnostics) const {
  if (!expect(from, JsonKind::String, "\"from\"", diagnostics)) return nullptr;
  const Entry& entry = entries_.at(from.text());
  return report_found(entry.file, from, diagnostics) && entry.placeable != nullptr ? &entry.placeable->entities
                                                                                   : nullptr;
}

EntityReader::EntityReader(const Placeables& placeables, Sources& sources, Resolved& into, Diagnostics& diagnostics)
    : placeables_(placeables),
      vocabulary_(sources.vocabulary()),
      into_(into),
      diagnostics_(diagnostics),
      components_(sources, into, diagnostics) {}

void EntityReader::read(JsonMember entity) {
  Keys keys = read_keys(entity.value);
  keys.placing.offset = entity.key.offset();

  const Resolved* brought = keys.from ? placeables_.find(*keys.from, diagnostics_) : nullptr;
  draft_.clear();
  if (brought != nullptr) {
    brought->table.copy_to(0, draft_);
    keys.placing.alias = brought->placings[0].alias;
  }
  keys.placing.incomplete = keys.from && brought == nullptr;
  if (keys.components) components_.merge(*keys.components, draft_);
  if (keys.from || keys.placing.parent_reference != kNone) draft_.ensure(vocabulary_.transform);
  components_.complete(draft_);

  if (!check_id(entity.key)) return;
  into_.table.append(entity.key.text(), draft_);
  into_.placings.push_back(keys.placing);
  if (brought != nullptr) append_inner(entity.key.text(), *brought, keys.placing);
}

bool EntityReader::check_id(JsonValue key) {
  const std::string_view id = key.text();
  const char* problem = id.empty()  ? "an id cannot be empty"
                        : id == "." ? "\".\" cannot be an id: it means a prefab's root"
                        : id.find('/') != std::string_view::npos
                            ? "an id cannot contain \"/\", which leads into an instance"
                            : nullptr;
  if (problem != nullptr) diagnostics_.error(key.location(), problem);
  return problem == nullptr;
}

EntityReader::Keys EntityReader::read_keys(JsonValue entity) {
  static constexpr std::string_view kKeys[] = {"components", "from", "parent", "section", "static"};
  Keys keys;
  expect(entity, JsonKind::Object, "an entity", diagnostics_);
  for (const auto [key, value] : entity.members()) {
    const std::string_view name = key.text();
    if (name == "components") {
      keys.components = value;
    } else if (name == "from") {
      keys.from = value;
    } else if (name == "parent") {
      read_parent(value, keys.placing);
    } else if (name == "section") {
      read_section(value, keys.placing);
    } else if (name == "static") {
      keys.placing.is_static = read_bool(value, diagnostics_);
    } else if (vocabulary_.schemas.find_component(name) != nullptr) {
      diagnostics_.error(key.location(), fmt::format("{} is a component: put it in \"components\"", in_quotes(name)));
    } else {
      report_unknown_key(key, "an entity", kKeys, diagnostics_);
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
  into_.sections.push_back({std::string(value.text()), {0, value.offset()}});
}

void EntityReader::append_inner(std::string_view instance, const Resolved& brought, const Placing& outer) {
  if (adopted_.insert(&brought).second)
    into_.asset_files.insert(brought.asset_files.begin(), brought.asset_files.end());
  const std::uint32_t first_row = into_.table.size() - 1;
  for (std::uint32_t row = 1; row < brought.table.size(); ++row) {
    brought.table.copy_to(row, draft_);
    id_.assign(instance).append("/").append(brought.table.id(row));
    into_.table.append(id_, draft_);
    Placing& placing = into_.placings.emplace_back(brought.placings[row]);
    placing.parent_row += first_row;
    placing.offset = outer.offset;
  }
}

}  // namespace kiln::baker
