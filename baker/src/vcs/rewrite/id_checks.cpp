#include "vcs/rewrite/id_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "import/import_nodes.hpp"
#include "kiln/baker/spelling.hpp"
#include "source/unicode.hpp"
#include "vcs/renames.hpp"
#include "vcs/rewrite/mentions.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

// The files whose ids must differ from those of `home`.
std::set<std::string_view> neighbours_of(const EntityOutline::File& home, const EntityOutline& outline) {
  std::set<std::string_view> paths = {home.path};
  for (const EntityOutline::File* scene : home.scenes) {
    for (const EntityOutline::File* layer : scene->layers) paths.insert(layer->path);
  }
  for (const auto& [path, file] : outline.files()) {
    const std::vector<const EntityOutline::File*> lineage = EntityOutline::lineage_of(file);
    if (std::ranges::count(lineage, &home) == 0) continue;
    for (const EntityOutline::File* prefab : lineage) paths.insert(prefab->path);
  }
  return paths;
}

bool has_node(JsonValue model, std::string_view id) {
  const JsonRange<JsonValue> nodes = elements_at(model, "nodes");
  return std::any_of(nodes.begin(), nodes.end(), [&](JsonValue node) {
    std::optional<JsonValue> name = node.find_last("extras").value_or(node).find_last("kiln_id");
    if (!name) name = node.find_last("name");
    return name && std::ranges::equal(name->text(), id, {}, [](char letter) { return letter == '/' ? '_' : letter; });
  });
}

// The outline would take a file under a symbolic link for another file, and so miss what refers to it.
void check_single_path(std::string_view home, const EntityOutline& outline, const std::filesystem::path& root,
                       Diagnostics& diagnostics) {
  std::error_code error;
  for (const auto& [path, file] : outline.files()) {
    if (path == home || !std::filesystem::equivalent(root / path, root / home, error)) continue;
    diagnostics.error({.file = std::string(path)},
                      fmt::format("this is another path to {}, and references through it cannot be followed", home));
  }
}

}  // namespace

const EntityOutline::Entity* entity_to_rename(const EntityOutline::File& file, std::string_view id,
                                              Diagnostics& diagnostics) {
  const std::vector<EntityOutline::Stop> way = EntityOutline::way_of(id, file);
  const EntityOutline::Entity* last = way.empty() ? nullptr : way.back().entity;
  if (last != nullptr && way.size() == 1 && last->written.key.text() == id) return last;

  std::string advice;
  if (last != nullptr && last->written.key.text() == id.substr(way.back().start)) {
    advice = fmt::format("; rename it where it is declared, as {}#{}", last->file->path, last->written.key.text());
  } else if (!way.empty() && way.front().entity != nullptr) {
    advice = "; what \"from\" brings is named in its prefab or model";
  } else {
    std::vector<std::string_view> ids;
    ids.reserve(file.entities.size() + file.included.size());
    for (const auto& [other, entity] : file.entities) ids.push_back(other);
    for (const auto& [other, entity] : file.included) ids.push_back(other);
    advice = suggestion(id, ids);
  }
  diagnostics.error({.file = std::string(file.path)},
                    fmt::format("this file declares no entity {}{}", in_quotes(id), advice));
  return nullptr;
}

void check_new_id(const EntityOutline::Entity& entity, const std::string& id, const EntityOutline& outline,
                  const ProjectTexts& texts, ProjectFiles& project, Diagnostics& diagnostics) {
  if (!is_valid_id(id) || find_invalid_utf8(id) != std::string::npos)
    return diagnostics.error(
        {}, fmt::format("{} cannot be an id: that is any text without \"/\", but \".\"", in_quotes(id)));
  if (entity.written.value.kind() != JsonKind::Object)
    return diagnostics.error(entity.written.value.location(), "an entity must be an object");
  const std::vector<std::string_view> former_ids = former_ids_of(entity.written.value);
  const Limits& limits = project.limits();
  if (former_ids.size() >= limits.former_ids && std::ranges::count(former_ids, id) == 0) {
    diagnostics.error(entity.written.key.location(),
                      fmt::format("this entity has the limit of {} former ids, so drop one{}", limits.former_ids,
                                  limits.advice(&Limits::former_ids)));
  }
  check_single_path(entity.file->path, outline, project.root(), diagnostics);

  for (const std::string_view path : neighbours_of(*entity.file, outline)) {
    const JsonValue root = outline.find(path)->root.written.value;
    for (const auto [key, other] : members_at(root, "entities")) {
      if (key.text() == id) diagnostics.error(key.location(), fmt::format("the id {} is taken", in_quotes(id)));
      const bool is_itself = path == entity.file->path && key.offset() == entity.written.key.offset();
      if (is_itself || std::ranges::count(former_ids_of(other), id) == 0) continue;
      diagnostics.error(key.location(), fmt::format("{} is a former id of this entity, which saves may still use; to "
                                                    "free it, take it out of \"renamed_from\"",
                                                    in_quotes(id)));
    }
    const std::optional<JsonValue> from = root.find("from");
    const auto model = from ? texts.find(project.find(split_address(from->text(), project).file).path) : texts.end();
    if (model != texts.end() && model->second.json && has_node(model->second.root(), id))
      diagnostics.error(from->location(), fmt::format("the id {} is taken by a node of this model", in_quotes(id)));
  }
}

}  // namespace kiln::baker::vcs::rewrite
