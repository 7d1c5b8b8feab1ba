#include "vcs/rewrite/entity_outline.hpp"

#include <algorithm>
#include <set>

#include "resolve/resolved.hpp"
#include "vcs/renames.hpp"
#include "vcs/rewrite/addresses.hpp"

namespace kiln::baker::vcs::rewrite {

EntityOutline::EntityOutline(const ProjectTexts& texts, ProjectFiles& project) {
  for (const auto& [path, text] : texts) {
    const FileKind kind = kind_by_suffix(path);
    if (kind == FileKind::Scene || kind == FileKind::Layer || kind == FileKind::Prefab) files_[path].path = path;
  }
  for (auto& [path, file] : files_) {
    const JsonValue root = texts.find(path)->second.root();
    file.root = outline(file, {root, root}, project);
    for (const JsonMember entity : members_at(root, "entities"))
      file.entities.emplace(entity.key.text(), outline(file, entity, project));
  }
  for (auto& [path, file] : files_) {
    if (kind_by_suffix(path) == FileKind::Scene) add_layers(file, file.root.written.value, project);
  }
}

EntityOutline::Entity EntityOutline::outline(const File& file, JsonMember written, ProjectFiles& project) const {
  const auto prefab_at = [&](JsonValue from) {
    return kind_by_suffix(from.text()) == FileKind::Prefab ? find(project.find(from.text()).path) : nullptr;
  };
  Entity entity{&file, written};
  if (const std::optional<JsonValue> from = written.value.find("from")) entity.from = prefab_at(*from);
  for (const auto [id, override] : members_at(written.value, "overrides")) {
    if (const std::optional<JsonValue> from = override.find("$from"))
      entity.substitutions[id.text()] = prefab_at(*from);
  }
  return entity;
}

void EntityOutline::add_layers(File& scene, JsonValue root, ProjectFiles& project) {
  std::set<std::string> paths = {std::string(scene.path)};
  for (const JsonValue pattern : elements_at(root, "include")) {
    for (std::string& path : listed_files(pattern.text(), project)) {
      if (kind_by_suffix(path) == FileKind::Layer && files_.contains(path)) paths.insert(std::move(path));
    }
  }
  for (const std::string& path : paths) {
    File& layer = files_.at(path);
    scene.layers.push_back(&layer);
    layer.scenes.push_back(&scene);
    if (&layer == &scene) continue;
    for (const auto& [id, entity] : layer.entities) scene.included.emplace(id, &entity);
  }
}

const EntityOutline::File* EntityOutline::find(std::string_view path) const {
  const auto file = files_.find(path);
  return file != files_.end() ? &file->second : nullptr;
}

std::vector<const EntityOutline::File*> EntityOutline::lineage_of(const File& prefab) {
  std::vector<const File*> lineage;
  for (const File* file = &prefab; file != nullptr && lineage.size() <= kMaxPrefabNesting; file = file->root.from)
    lineage.push_back(file);
  return lineage;
}

std::vector<EntityOutline::Stop> EntityOutline::way_of(std::string_view id, const File& file) {
  std::vector<Stop> way;
  std::vector<std::pair<const Entity*, std::size_t>> overriders;  // from the outermost, with where their keys start
  const auto pass = [&](const Entity& entity, std::size_t start) {
    if (!entity.substitutions.empty()) overriders.emplace_back(&entity, start);
    return entity.from;
  };
  const File* inside = &file;  // null in a model
  for (std::size_t start = 0; start < id.size() && way.size() <= 2 * kMaxPrefabNesting;) {
    const std::string_view part = outermost_id(id.substr(start));
    const Entity* entity = nullptr;
    if (inside != nullptr) {
      if (const auto own = inside->entities.find(part); own != inside->entities.end()) entity = &own->second;
      if (const auto other = inside->included.find(part); other != inside->included.end()) entity = other->second;
      way.push_back({inside, start, entity});
      if (entity == nullptr) {
        inside = pass(inside->root, start);
        continue;
      }
    }
    const std::size_t end = start + part.size();
    std::optional<const File*> substitute;
    for (const auto& [overrider, key_start] : overriders) {
      const auto found = overrider->substitutions.find(id.substr(key_start, end - key_start));
      if (!substitute && found != overrider->substitutions.end()) substitute = found->second;
    }
    start = end + 1;
    inside = substitute.value_or(entity != nullptr ? pass(*entity, start) : nullptr);
  }
  return way;
}

}  // namespace kiln::baker::vcs::rewrite
