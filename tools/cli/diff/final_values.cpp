#include "diff/final_values.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "baked_output.hpp"
#include "diff/change_words.hpp"
#include "dump/entity_lines.hpp"

namespace kiln::cli {
namespace {

std::optional<LoadedWorld> load_if_there(const BakedScene& scene) {
  if (!scene.name) return std::nullopt;
  return std::optional<LoadedWorld>(std::in_place, scene.content, *scene.name);
}

// The present id by the former one, where `later` has one of these entities under an id that is new.
auto renamed_entities(World& world, const World& later) {
  std::unordered_map<std::string_view, std::string_view> present_ids;
  std::unordered_set<std::string_view> taken;
  Query all;
  world.each(all.include_disabled(), [&](Entity entity) {
    const std::string_view id = world.id_of(entity);
    const std::string_view present = later.id_of(later.find(id));
    if (present.empty() || present == id || world.id_of(world.find(present)) == present) return;
    if (taken.insert(present).second) present_ids.emplace(id, present);
  });
  return present_ids;
}

// A scene's entities as lines. There are none if this version lacks the scene.
class DumpedScene {
 public:
  DumpedScene(std::optional<LoadedWorld>& loaded, const Content& content, const Aliases& aliases, ThreadPool& pool)
      : exists_(loaded.has_value()) {
    if (!loaded) return;
    write_entity_lines(*loaded, content, aliases, pool, [this](std::string_view lines) {
      text_ += lines;
      return true;
    });
    for (std::string_view rest = text_; !rest.empty(); rest.remove_prefix(lines_.back().size() + 1))
      lines_.push_back(rest.substr(0, rest.find('\n')));
  }

  // The lines that `other` lacks, in the form of a scene's file, which baker::diff() reads.
  std::string as_scene_text(const DumpedScene& other) const {
    constexpr std::string_view kBeforeId = R"({"id": )";
    constexpr std::string_view kAfterId = R"(, "section": )";  // no string holds this, since its quotes are escaped
    if (!exists_) return {};
    const std::unordered_set<std::string_view> unchanged(other.lines_.begin(), other.lines_.end());
    std::string text = R"({"kiln": 1, "entities": {)";
    for (const std::string_view line : lines_) {
      if (unchanged.contains(line)) continue;
      const std::size_t end = line.find(kAfterId);
      text.append(line.substr(kBeforeId.size(), end - kBeforeId.size())).append(": {");
      text.append(line.substr(end + 2)).append(",\n");
    }
    return text + "}}";
  }

 private:
  bool exists_;
  std::string text_;
  std::vector<std::string_view> lines_;
};

// A dump repeats WorldTransform.position and Parent.entity as keys of the entity.
bool is_repetition(const Change& change) {
  return change.component == "Parent" || (change.component.empty() && change.field == "position");
}

}  // namespace

baker::DiffReport compare_final_values(const BakedScene& before, const BakedScene& after, ThreadPool& pool) {
  std::optional<LoadedWorld> old_world = load_if_there(before);
  std::optional<LoadedWorld> new_world = load_if_there(after);
  // The old state is written in the new one's names, so that references, and only they, follow a rename.
  Aliases aliases{.paths_from = &after.content};
  if (old_world && new_world) aliases.ids = renamed_entities(old_world->world(), new_world->world());
  const DumpedScene old_scene(old_world, before.content, aliases, pool);
  const DumpedScene new_scene(new_world, after.content, {}, pool);
  baker::DiffReport report = baker::diff({std::string(before.name.value_or("")), old_scene.as_scene_text(new_scene)},
                                         {std::string(after.name.value_or("")), new_scene.as_scene_text(old_scene)});
  std::erase_if(report.changes, is_repetition);
  for (Change& change : report.changes) {
    if (change.component == "WorldTransform" && change.field == "position") change.kind = Change::Kind::Moved;
  }
  for (const auto& [former, present] : aliases.ids)
    report.changes.push_back(renaming(Change::Subject::Entity, former, present));
  std::ranges::stable_sort(report.changes, {}, [](const Change& change) {
    return std::pair(std::string_view(change.id), change.kind != Change::Kind::Renamed);
  });
  return report;
}

}  // namespace kiln::cli
