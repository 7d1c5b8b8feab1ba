#include "vcs/rewrite/guessed_root.hpp"

#include <fmt/core.h>

#include "vcs/rewrite/addresses.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

bool leads_nowhere(const Mention& mention, ProjectFiles& project) {
  if (mention.naming == Naming::Unknown) return false;
  if (mention.naming == Naming::Listed) return listed_files(mention.text(), project).empty();
  const std::string_view typed = typed_file(mention, project);
  return !typed.empty() && project.find(typed).path.empty();
}

}  // namespace

void check_guessed_root(const ProjectTexts& texts, ProjectFiles& project, Diagnostics& diagnostics) {
  std::optional<JsonValue> stray;
  for (const auto& [path, file] : texts) {
    if (!file.json || project.is_in_inner_project(path)) continue;
    reword_mentions(path, file.root(), project.schemas(), [&](const Mention& mention) -> std::optional<std::string> {
      if (!stray && leads_nowhere(mention, project)) stray = mention.string;
      return std::nullopt;
    });
  }
  if (!stray) return;
  diagnostics.error(stray->location(),
                    fmt::format("{} names no file in {}, and no kiln.json says which folder paths count from; give "
                                "it as --root",
                                in_quotes(stray->text()), project.root().string()));
}

}  // namespace kiln::baker::vcs::rewrite
