#include "vcs/rewrite/mentions.hpp"

#include "resolve/import_rules.hpp"
#include "source/file_kinds.hpp"
#include "vcs/rewrite/extras_mentions.hpp"
#include "vcs/rewrite/value_walker.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

void walk_entity(JsonValue entity, std::string_view id, ValueWalker& walker) {
  for (const auto [key, value] : entity.members()) {
    if (key.text() == "from") walker.mention({Naming::Address, value});
    if (key.text() == "parent") walker.mention({Naming::Id, value});
    if (key.text() == "components") walker.components(value);
  }
  for (const auto [key, override] : members_at(entity, "overrides")) {
    walker.mention({Naming::OverrideKey, key, id});
    if (const std::optional<JsonValue> from = override.find("$from")) walker.mention({Naming::Address, *from});
    walker.components(override);
  }
}

void walk_import_rule(JsonValue rule, ValueWalker& walker) {
  for (const auto [key, value] : rule.members()) {
    if (key.text() == "match") {
      for (const JsonValue pattern : strings_in(value)) walker.mention({Naming::Match, pattern});
    } else if (key.text() == "components") {
      walker.components(value);
    } else if (key.text() == "nodes") {
      for (const JsonMember node : value.members()) walker.components(node.value);
    } else {
      walker.choice(value, choices_of_import_key(key.text()));
    }
  }
}

void walk_project_file(JsonValue root, ValueWalker& walker) {
  for (const std::string_view list : {"schemas", "bake"}) {
    for (const JsonValue pattern : elements_at(root, list)) walker.mention({Naming::Listed, pattern});
  }
  for (const JsonValue rule : import_rules_in(root)) walk_import_rule(rule, walker);
  for (const auto [from, to] : members_at(root, "moved")) {
    walker.mention({Naming::Moved, from});
    walker.mention({Naming::Moved, to});
  }
}

void walk_model(JsonValue root, ValueWalker& walker) {
  for (const std::string_view list : {"buffers", "images"}) {
    for (const JsonValue element : elements_at(root, list)) {
      if (const std::optional<JsonValue> uri = element.find_last("uri")) walker.mention({Naming::Uri, *uri});
    }
  }
  for (const JsonValue node : elements_at(root, "nodes")) {
    if (const std::optional<JsonValue> extras = node.find_last("extras")) walk_extras(*extras, walker);
  }
}

void walk_authoring_file(FileKind kind, JsonValue root, ValueWalker& walker) {
  if (const std::optional<JsonValue> schema = root.find("$schema")) walker.mention({Naming::JsonSchema, *schema});
  if (kind == FileKind::Other) return walk_project_file(root, walker);
  if (kind == FileKind::Blob) return walker.blob(root);
  if (kind == FileKind::Prefab) walk_entity(root, "", walker);
  for (const JsonValue pattern : elements_at(root, "include")) walker.mention({Naming::Listed, pattern});
  for (const auto [id, entity] : members_at(root, "entities")) walk_entity(entity, id.text(), walker);
}

}  // namespace

std::vector<TextEdit> reword_mentions(std::string_view path, JsonValue root, const Schemas* schemas, Reword reword) {
  ValueWalker walker(schemas, reword);
  const FileKind kind = kind_by_suffix(path);
  kind == FileKind::Model ? walk_model(root, walker) : walk_authoring_file(kind, root, walker);
  return walker.take_edits();
}

std::vector<JsonValue> import_rules_in(JsonValue project) {
  std::vector<JsonValue> rules;
  for (const JsonValue rule : elements_at(project, "import")) rules.push_back(rule);
  for (const JsonMember target : members_at(project, "targets")) {
    for (const JsonValue rule : elements_at(target.value, "import")) rules.push_back(rule);
  }
  return rules;
}

}  // namespace kiln::baker::vcs::rewrite
