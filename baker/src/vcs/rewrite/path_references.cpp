#include "vcs/rewrite/path_references.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/uri.hpp"
#include "schema/parse/builtin_schemas.hpp"
#include "schema/parse/tokens.hpp"
#include "source/paths.hpp"
#include "vcs/rewrite/addresses.hpp"
#include "vcs/rewrite/pattern_lists.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

namespace fs = std::filesystem;

std::string as_uri(std::string_view path) {
  std::string uri;
  for (const char character : path) {
    const bool is_reserved = std::string_view(" \"#%:<>?[\\]^`{|}").find(character) != std::string_view::npos;
    uri += is_reserved ? fmt::format("%{:02X}", static_cast<int>(character)) : std::string(1, character);
  }
  return uri;
}

class PathFollower {
 public:
  PathFollower(const Relocation& move, ProjectFiles& project, Diagnostics& diagnostics)
      : move_(move), project_(project), diagnostics_(diagnostics), lists_(move, project, diagnostics) {}

  std::vector<TextEdit> edits_of(const std::string& path, const EditableFile& file) {
    if (!file.json) return follow_includes(path, file.source);
    std::vector<TextEdit> edits = reword_mentions(path, file.root(), project_.schemas(),
                                                  [&](const Mention& mention) { return follow(mention, path); });
    lists_.follow(path, file.root(), edits);
    return edits;
  }

 private:
  std::optional<std::string> follow(const Mention& mention, const std::string& path) {
    if (mention.naming == Naming::JsonSchema) return follow_json_schema(mention.text(), path);
    if (mention.naming == Naming::Uri) {
      const std::string target = file_of_uri(mention.text(), folder_of(path), project_);
      const std::optional<std::string> relative = follow_relative(mention.text(), target, path);
      return relative ? std::optional(as_uri(*relative)) : std::nullopt;
    }
    const std::string_view typed = typed_file(mention, project_);
    if (typed.empty()) return std::nullopt;
    const std::string& target = project_.find(typed).path;
    if (!move_.moves(target)) return std::nullopt;
    if (mention.naming != Naming::Unknown) return move_.after(target).append(mention.text().substr(typed.size()));
    diagnostics_.warning(mention.string.location(),
                         "the schemas do not say whether this is a path, so it is left as it is");
    return std::nullopt;
  }

  // What `typed`, which leads from the file at `path` to `target`, must become.
  std::optional<std::string> follow_relative(std::string_view typed, const std::string& target,
                                             const std::string& path) const {
    if (target.empty() || (!move_.moves(target) && !move_.moves(path))) return std::nullopt;
    const std::string folder(folder_of(move_.after(path)));
    const std::string relative = way_to(move_.after(target), folder);
    const bool climbs = typed.find("..") != std::string_view::npos;
    const bool still_leads_there =
        climbs ? normalize_path(folder, typed) == move_.after(target) : relative == way_to(target, folder_of(path));
    return still_leads_there ? std::nullopt : std::optional(relative);
  }

  std::string way_to(const std::string& target, std::string_view folder) const {
    return (project_.root() / target).lexically_normal().lexically_relative(project_.root() / folder).generic_string();
  }

  // Editors count it from its own file. It may be outside the project, or not generated yet.
  std::optional<std::string> follow_json_schema(std::string_view typed, const std::string& path) const {
    if (is_absolute(typed) || typed.find(':') != std::string_view::npos) return std::nullopt;
    return follow_relative(typed, (fs::path(folder_of(path)) / typed).lexically_normal().generic_string(), path);
  }

  std::vector<TextEdit> follow_includes(const std::string& path, const SourceText& source) const {
    std::vector<TextEdit> edits;
    const std::vector<Token> tokens = tokenize(source.text(), 0).tokens;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
      if (tokens[at - 1].text != "include" || tokens[at].kind != TokenKind::String) continue;
      const std::string_view typed = tokens[at].text.substr(1, tokens[at].text.size() - 2);
      if (std::ranges::count(builtin_schemas(), typed, &BuiltinSchema::name) != 0) continue;
      if (auto relative = follow_relative(typed, find_file(project_, folder_of(path), typed).path, path))
        edits.push_back({tokens[at].place + 1, typed.size(), *std::move(relative)});
    }
    return edits;
  }

  const Relocation& move_;
  ProjectFiles& project_;
  Diagnostics& diagnostics_;
  PatternLists lists_;
};

}  // namespace

NewTexts follow_relocation(const Relocation& move, const ProjectTexts& texts, ProjectFiles& project,
                           Diagnostics& diagnostics) {
  PathFollower follower(move, project, diagnostics);
  NewTexts changed;
  for (const auto& [path, file] : texts) {
    std::vector<TextEdit> edits = follower.edits_of(path, file);
    if (!edits.empty()) changed.emplace(path, apply_edits(file.source.text(), std::move(edits)));
  }
  return changed;
}

}  // namespace kiln::baker::vcs::rewrite
