// Keeps "include", "bake", "schemas" and import rules naming the same files across a move. A file that a glob loses
// is added to its list. A glob cannot be told to pass over a file, so one that gains a file gets a warning.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "vcs/rewrite/project_files.hpp"
#include "vcs/rewrite/relocation.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs::rewrite {

class PatternLists {
 public:
  PatternLists(const Relocation& move, ProjectFiles& project, Diagnostics& diagnostics);

  // Those of a scene or of kiln.json.
  void follow(std::string_view path, JsonValue root, std::vector<TextEdit>& edits);

 private:
  using Positions = std::set<std::size_t>;  // in a purpose's `moved`

  struct Purpose {
    std::string_view effect;  // of being in the list, for a message
    std::vector<FileKind> kinds;
    bool finds_hidden = false;
    std::vector<std::string> moved;    // the files of those kinds that move; sorted
    std::vector<std::string> arrived;  // their new paths, which sort the same
  };

  void follow_list(JsonValue root, JsonValue list, const Purpose& purpose, std::vector<TextEdit>& edits);
  std::vector<std::string> patterns_for_lost(const std::string& pattern, const Positions& was_named,
                                             Positions& is_named, const Purpose& purpose) const;
  bool still_names_a_file(const std::string& pattern, const Purpose& purpose);
  static std::vector<std::size_t> positions_named(std::string_view pattern, const std::vector<std::string>& paths,
                                                  const Purpose& purpose);
  static bool names(std::string_view pattern, std::string_view path, const Purpose& purpose);

  const Relocation& move_;
  ProjectFiles& project_;
  Diagnostics& diagnostics_;
  Purpose include_{"this scene includes", {FileKind::Layer}};
  Purpose bake_{"\"bake\" names", {FileKind::Scene, FileKind::Prefab, FileKind::Model}};
  Purpose schemas_{"\"schemas\" names", {FileKind::Schema}};
  Purpose rule_{"this import rule applies to", {FileKind::Model, FileKind::Image}, true};
};

}  // namespace kiln::baker::vcs::rewrite
