#include "vcs/rewrite/id_references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "vcs/renames.hpp"
#include "vcs/rewrite/addresses.hpp"
#include "vcs/rewrite/container_edits.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

class IdFollower {
  using File = EntityOutline::File;
  using Entity = EntityOutline::Entity;

 public:
  IdFollower(const Entity& entity, const std::string& id, const EntityOutline& outline, ProjectFiles& project,
             Diagnostics& diagnostics)
      : entity_(entity),
        old_id_(entity.written.key.text()),
        new_id_(id),
        outline_(outline),
        project_(project),
        diagnostics_(diagnostics) {}

  std::vector<TextEdit> edits_of(const std::string& path, JsonValue root) {
    const File* file = outline_.find(path);
    std::vector<TextEdit> edits =
        reword_mentions(path, root, project_.schemas(), [&](const Mention& mention) { return follow(mention, file); });
    if (file == entity_.file) rename_and_record(root, edits);
    return edits;
  }

  // A prefab's ids below an entity still apply when a "$from" replaces what that entity places. So they may name
  // entities of two prefabs at once, and then neither can be renamed alone. Call it after edits_of().
  void check_substitutions(const File& file) {
    check_substitutions(file, file.root, "");
    for (const auto& [id, entity] : file.entities) check_substitutions(file, entity, std::string(id) + '/');
  }

 private:
  std::optional<std::string> follow(const Mention& mention, const File* file) {
    if (mention.text().find(old_id_) == std::string_view::npos) return std::nullopt;
    if (mention.naming != Naming::Unknown) return follow_known(mention, file);
    if (follow_known({Naming::Link, mention.string}, file).value_or(std::string(mention.text())) != mention.text())
      diagnostics_.warning(mention.string.location(),
                           "the schemas do not say whether this is an id, so it is left as it is");
    return std::nullopt;
  }

  std::optional<std::string> follow_known(const Mention& mention, const File* file) {
    const std::string_view text = mention.text();
    if (const std::string_view typed = typed_file(mention, project_);
        mention.naming == Naming::Link && !typed.empty()) {
      const File* scene = outline_.find(project_.find(typed).path);
      if (scene == nullptr) return std::nullopt;
      return fmt::format("{}#{}", typed, renamed(text.substr(typed.size() + 1), *scene));
    }
    if (file == nullptr) return std::nullopt;
    if (mention.naming == Naming::Id || mention.naming == Naming::Link) return follow_id(text, mention.string, *file);
    if (mention.naming != Naming::OverrideKey) return std::nullopt;
    if (mention.detail.empty()) return follow_id(text, mention.string, *file);
    const std::string whole = follow_id(fmt::format("{}/{}", mention.detail, text), mention.string, *file);
    return whole.substr(whole.find('/') + 1);
  }

  std::string follow_id(std::string_view id, JsonValue where, const File& file) {
    if (kind_by_suffix(file.path) == FileKind::Prefab) ids_in_prefabs_[&file].emplace(id, where);
    if (file.scenes.empty() || file.entities.contains(outermost_id(id))) return renamed(id, file);
    std::string result = renamed(id, *file.scenes.front());
    for (const File* scene : file.scenes) {
      if (renamed(id, *scene) == result) continue;
      diagnostics_.error(where.location(), fmt::format("this names one entity in {} and another in {}, so it cannot "
                                                       "follow the rename",
                                                       file.scenes.front()->path, scene->path));
      break;
    }
    return result;
  }

  // Where the entity's own id stands in `id`: more than once if a "$from" puts a prefab inside itself.
  std::vector<std::size_t> places_in(std::string_view id, const File& file) const {
    std::vector<std::size_t> places;
    for (const EntityOutline::Stop& stop : EntityOutline::way_of(id, file)) {
      if (stop.entity == &entity_) places.push_back(stop.start);
    }
    return places;
  }

  std::string renamed(std::string_view id, const File& file) const {
    std::string result(id);
    std::vector<std::size_t> places = places_in(id, file);
    std::ranges::reverse(places);
    for (const std::size_t place : places) result.replace(place, old_id_.size(), new_id_);
    return result;
  }

  void check_substitutions(const File& file, const Entity& entity, const std::string& prefix) {
    for (const auto& [key, substitute] : entity.substitutions) {
      const std::string replaced = prefix + std::string(key);
      for (const EntityOutline::Stop& stop : EntityOutline::way_of(replaced, file)) {
        const auto& ids = ids_in_prefabs_[stop.file];
        const std::string below = replaced.substr(stop.start) + '/';
        for (auto id = ids.lower_bound(below); id != ids.end() && id->first.starts_with(below); ++id) {
          std::vector<std::size_t> places;
          for (const std::size_t place : places_in(replaced.substr(0, stop.start) + id->first, file)) {
            if (place >= stop.start) places.push_back(place - stop.start);
          }
          if (places == places_in(id->first, *stop.file) || !reported_.insert(&id->second).second) continue;
          diagnostics_.error(id->second.location(),
                             "this names entities of two prefabs, so it cannot follow the rename",
                             {{entity.written.key.location(), "a \"$from\" here brings the second"}});
        }
      }
    }
  }

  // An id that it takes back is no longer a former one.
  void rename_and_record(JsonValue root, std::vector<TextEdit>& edits) const {
    const auto [key, value] = entity_.written;
    edits.push_back(replace_string(key, new_id_));
    const std::optional<JsonValue> former_ids = value.find("renamed_from");
    if (!former_ids)
      return append_items(root, value, std::vector{"\"renamed_from\": [" + json_string(old_id_) + "]"}, edits);
    for (const JsonValue former : strings_in(*former_ids)) {
      if (former.text() == new_id_) return edits.push_back(replace_string(former, old_id_));
    }
    if (former_ids->kind() == JsonKind::Object)
      return diagnostics_.error(former_ids->location(), "\"renamed_from\" must be a list of ids");
    append_strings(root, *former_ids, std::vector{std::string(old_id_)}, edits);
  }

  const Entity& entity_;
  std::string_view old_id_;
  const std::string& new_id_;
  const EntityOutline& outline_;
  ProjectFiles& project_;
  Diagnostics& diagnostics_;
  std::map<const File*, std::map<std::string, JsonValue, std::less<>>> ids_in_prefabs_;  // that have the old id in them
  std::set<const JsonValue*> reported_;
};

}  // namespace

NewTexts follow_new_id(const EntityOutline::Entity& entity, const std::string& id, const EntityOutline& outline,
                       const ProjectTexts& texts, ProjectFiles& project, Diagnostics& diagnostics) {
  IdFollower follower(entity, id, outline, project, diagnostics);
  NewTexts changed;
  for (const auto& [path, file] : texts) {
    std::vector<TextEdit> edits = file.json ? follower.edits_of(path, file.root()) : std::vector<TextEdit>();
    if (!edits.empty()) changed.emplace(path, apply_edits(file.source.text(), std::move(edits)));
  }
  for (const auto& [path, file] : outline.files()) follower.check_substitutions(file);
  return changed;
}

}  // namespace kiln::baker::vcs::rewrite
