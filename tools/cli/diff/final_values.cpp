#include "diff/final_values.hpp"

#include <algorithm>
#include <unordered_set>

#include "baked_output.hpp"
#include "dump/entity_lines.hpp"

namespace kiln::cli {
namespace {

std::string dump_of(const BakedScene& scene, ThreadPool& pool) {
  std::string text;
  if (!scene.name) return text;
  LoadedWorld loaded(scene.content, *scene.name);
  write_entity_lines(loaded, scene.content, pool, [&text](std::string_view lines) {
    text += lines;
    return true;
  });
  return text;
}

std::vector<std::string_view> lines_of_dump(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size() + 1)) lines.push_back(text.substr(0, text.find('\n')));
  return lines;
}

// The lines that `others` lacks, in the form of a scene's file, which baker::diff() reads.
std::string as_scene_text(std::span<const std::string_view> lines, std::span<const std::string_view> others) {
  constexpr std::string_view kBeforeId = R"({"id": )";
  constexpr std::string_view kAfterId = R"(, "section": )";  // no string holds this, since its quotes are escaped
  const std::unordered_set<std::string_view> unchanged(others.begin(), others.end());
  std::string text = R"({"kiln": 1, "entities": {)";
  for (const std::string_view line : lines) {
    if (unchanged.contains(line)) continue;
    const std::size_t end = line.find(kAfterId);
    text.append(line.substr(kBeforeId.size(), end - kBeforeId.size())).append(": {").append(line.substr(end + 2));
    text += ",\n";
  }
  return text + "}}";
}

// A dump repeats WorldTransform.position and Parent.entity as keys of the entity.
bool is_repetition(const Change& change) {
  return change.component == "Parent" || (change.component.empty() && change.field == "position");
}

}  // namespace

baker::DiffReport compare_final_values(const BakedScene& before, const BakedScene& after, ThreadPool& pool) {
  const std::string old_dump = dump_of(before, pool);
  const std::string new_dump = dump_of(after, pool);
  const std::vector<std::string_view> old_lines = lines_of_dump(old_dump);
  const std::vector<std::string_view> new_lines = lines_of_dump(new_dump);
  baker::DiffReport report =
      baker::diff({std::string(before.name.value_or("")), before.name ? as_scene_text(old_lines, new_lines) : ""},
                  {std::string(after.name.value_or("")), after.name ? as_scene_text(new_lines, old_lines) : ""});
  std::erase_if(report.changes, is_repetition);
  for (Change& change : report.changes) {
    if (change.component == "WorldTransform" && change.field == "position") change.kind = Change::Kind::Moved;
  }
  return report;
}

}  // namespace kiln::cli
