#include "vcs/rewrite/repairs.hpp"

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
      return has_wildcard(text) ? with_forward_slashes(text) : repaired_path(text, "", project);
    case Naming::Moved:
      return with_forward_slashes(text);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::vector<TextEdit> repairs_of(std::string_view path, JsonValue root, ProjectFiles& project) {
  return reword_mentions(path, root, project.schemas(),
                         [&](const Mention& mention) { return repaired(mention, project); });
}

}  // namespace kiln::baker::vcs::rewrite
