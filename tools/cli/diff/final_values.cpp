#include "diff/final_values.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "baked_output.hpp"
#include "diff/change_words.hpp"
#include "dump/entity_lines.hpp"

namespace kiln::cli {
namespace {

using FormerIds = std::map<std::string, std::string, std::less<>>;

// A scene's entities, loaded and as lines. There are none if this version lacks the scene.
class DumpedScene {
 public:
  DumpedScene(const BakedScene& scene, ThreadPool& pool) {
    if (!scene.name) return;
    loaded_.emplace(scene.content, *scene.name);
    write_entity_lines(*loaded_, scene.content, pool, [this](std::string_view lines) {
      text_ += lines;
      return true;
    });
    for (std::string_view rest = text_; !rest.empty(); rest.remove_prefix(lines_.back().size() + 1))
      lines_.push_back(rest.substr(0, rest.find('\n')));
  }

  // The former id by the present one, both as JSON, where `later` has one of these entities under another.
  FormerIds renamed_in(DumpedScene& later) {
    FormerIds former_ids;
    if (!loaded_ || !later.loaded_) return former_ids;
    World& world = loaded_->world();
    const World& later_world = later.loaded_->world();
    Query all;
    world.each(all.include_disabled(), [&](Entity entity) {
      const std::string_view id = world.id_of(entity);
      const std::string_view present = later_world.id_of(later_world.find(id));
      if (!present.empty() && present != id) former_ids.emplace(as_json_string(present), as_json_string(id));
    });
    return former_ids;
  }

  // The lines that `other` lacks, in the form of a scene's file, which baker::diff() reads.
  std::string as_scene_text(const DumpedScene& other, const FormerIds& former_ids) const {
    constexpr std::string_view kBeforeId = R"({"id": )";
    constexpr std::string_view kAfterId = R"(, "section": )";  // no string holds this, since its quotes are escaped
    if (!loaded_) return {};
    const std::unordered_set<std::string_view> unchanged(other.lines_.begin(), other.lines_.end());
    std::string text = R"({"kiln": 1, "entities": {)";
    for (const std::string_view line : lines_) {
      if (unchanged.contains(line)) continue;
      const std::size_t end = line.find(kAfterId);
      const std::string_view id = line.substr(kBeforeId.size(), end - kBeforeId.size());
      text.append(id).append(": {");
      if (const auto former = former_ids.find(id); former != former_ids.end())
        text.append(R"("renamed_from": )").append(former->second).append(", ");
      text.append(line.substr(end + 2)).append(",\n");
    }
    return text + "}}";
  }

 private:
  std::optional<LoadedWorld> loaded_;
  std::string text_;
  std::vector<std::string_view> lines_;
};

// A dump repeats WorldTransform.position and Parent.entity as keys of the entity. "renamed_from" is no value.
bool is_repetition(const Change& change) {
  return change.component == "Parent" ||
         (change.component.empty() && (change.field == "position" || change.field == "renamed_from"));
}

}  // namespace

baker::DiffReport compare_final_values(const BakedScene& before, const BakedScene& after, ThreadPool& pool) {
  DumpedScene old_scene(before, pool);
  DumpedScene new_scene(after, pool);
  baker::DiffReport report = baker::diff(
      {std::string(before.name.value_or("")), old_scene.as_scene_text(new_scene, {})},
      {std::string(after.name.value_or("")), new_scene.as_scene_text(old_scene, old_scene.renamed_in(new_scene))});
  std::erase_if(report.changes, is_repetition);
  for (Change& change : report.changes) {
    if (change.component == "WorldTransform" && change.field == "position") change.kind = Change::Kind::Moved;
  }
  return report;
}

}  // namespace kiln::cli
