#include "vcs/rewrite/repairs.hpp"

#include <map>

#include "source/paths.hpp"
#include "vcs/rewrite/addresses.hpp"
#include "vcs/rewrite/mentions.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

std::optional<std::string> repaired_path(std::string_view file, std::string_view rest, ProjectFiles& project) {
  const FoundFile& found = project.find(file);
  if (found.path.empty() || found.problem.empty()) return std::nullopt;
  return found.path + std::string(rest);
}

std::optional<std::string> repaired(const Mention& mention, ProjectFiles& project) {
  const std::string_view text = mention.text();
  switch (mention.naming) {
    case Naming::Misspelling:
      return std::string(mention.detail);
    case Naming::Address:
    case Naming::Link: {
      const std::string_view file = typed_file(mention, project);
      return repaired_path(file, text.substr(file.size()), project);
    }
    case Naming::Listed:
    case Naming::Match:
      return is_glob(text) ? with_forward_slashes(text) : repaired_path(text, "", project);
    case Naming::Moved:
      return with_forward_slashes(text);
    default:
      return std::nullopt;
  }
}

using RepairsByOffset = std::map<std::size_t, TextEdit>;

// Two spellings of one key would become a repeated key. The baker reports those, and they are left to it.
// Limits::json_nesting bounds the recursion.
void drop_clashing_repairs(JsonValue value, RepairsByOffset& repairs) {
  for (const JsonValue element : value.elements()) drop_clashing_repairs(element, repairs);
  bool has_repaired_key = false;
  for (const auto [key, inner] : value.members()) {
    has_repaired_key |= repairs.contains(key.offset());
    drop_clashing_repairs(inner, repairs);
  }
  if (!has_repaired_key) return;

  std::map<std::string, std::size_t> offsets_by_key;
  for (const auto [key, inner] : value.members()) {
    const auto repair = repairs.find(key.offset());
    const auto [first, is_new] = offsets_by_key.try_emplace(
        repair != repairs.end() ? repair->second.replacement : json_string(key.text()), key.offset());
    if (is_new) continue;
    repairs.erase(first->second);
    repairs.erase(key.offset());
  }
}

}  // namespace

std::vector<TextEdit> repairs_of(std::string_view path, JsonValue root, ProjectFiles& project) {
  const auto repair = [&](const Mention& mention) { return repaired(mention, project); };
  RepairsByOffset repairs;
  for (TextEdit& edit : reword_mentions(path, root, project.schemas(), repair)) {
    const std::size_t offset = edit.offset;
    repairs.emplace(offset, std::move(edit));
  }
  if (!repairs.empty()) drop_clashing_repairs(root, repairs);
  std::vector<TextEdit> edits;
  edits.reserve(repairs.size());
  for (auto& [offset, edit] : repairs) edits.push_back(std::move(edit));
  return edits;
}

}  // namespace kiln::baker::vcs::rewrite
