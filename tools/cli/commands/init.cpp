#include "commands/init.hpp"

#include <fmt/core.h>

#include <fstream>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "init/git_setup.hpp"
#include "init/new_files.hpp"
#include "init/starter_files.hpp"
#include "init/survey.hpp"
#include "kiln/baker/json_schemas.hpp"
#include "project_folder.hpp"

namespace kiln::cli {
namespace {

// The outer project would take the inner one's schemas and scenes for its own.
void refuse_nested_projects(const std::filesystem::path& folder, const std::optional<std::filesystem::path>& inner) {
  if (const std::optional<std::filesystem::path> outer = nearest_project(folder)) {
    throw Failure(fmt::format("{} is inside the project {}; run `kiln init` there, or choose a folder outside it",
                              printable(folder.string()), printable(outer->string())));
  }
  if (inner) {
    throw Failure(fmt::format("{} holds the project {}; run `kiln init` there, or choose a folder beside it",
                              printable(folder.string()), printable(inner->string())));
  }
}

bool names_json_schemas(const std::filesystem::path& settings) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(settings, error)) return false;
  std::ifstream file(settings);
  for (std::string line; std::getline(file, line);) {
    if (line.find("scene.schema.json") != std::string::npos) return true;
  }
  return false;
}

std::string change_folder_line(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::equivalent(folder, ".", error)) return {};
  const std::string name = folder.string();
  return fmt::format("  cd {}{}\n", name.starts_with('-') ? "./" : "", as_printable_shell_word(name));
}

std::string next_commands(const std::filesystem::path& folder, Holdings holdings) {
  // Among scenes of the user's own, `kiln run` may need to be told which.
  const std::string look = holdings < Holdings::Scenes ? fmt::format("run {} --dump", kBakedFolder)
                                                       : fmt::format("inspect {}", kBakedFolder);
  return fmt::format(
      "\nNext:\n{}  kiln bake . -o {}\n  kiln {}\n  kiln generate . -o {}  # after each change to a .fbs\n",
      change_folder_line(folder), kBakedFolder, look, kGeneratedFolder);
}

std::string list_added(const std::filesystem::path& folder, const std::vector<std::string>& names) {
  if (names.empty()) return fmt::format("Nothing to add to {}\n", printable(folder.string()));
  std::string text = fmt::format("Added {} to {}:\n", count_of(names.size(), "file"), printable(folder.string()));
  for (const std::string& name : names) text += fmt::format("  {}\n", name);
  return text;
}

}  // namespace

ExitStatus execute(const InitCommand& command) {
  const std::filesystem::path& folder = command.folder;
  const auto [holdings, project_below] = survey(folder);
  if (holdings != Holdings::Project) refuse_nested_projects(folder, project_below);

  NewFiles files(folder);
  for (const StarterFile& file : starter_sources(holdings)) files.add(file.path, file.text);
  files.add(git_ignore_file().path, git_ignore_file().text);
  const StarterFile settings = editor_settings_file();
  const bool editor_knows = files.add(settings.path, settings.text) || names_json_schemas(folder / settings.path);
  const baker::JsonSchemas schemas = baker::json_schemas_of(folder);
  for (const auto& [name, text] : schemas.files) files.add(fmt::format("{}/{}", kGeneratedFolder, name), text);

  print_message(list_added(folder, files.keep()));
  if (!editor_knows) {
    print_message(fmt::format("\n{} was left as it is. For VS Code to check Kiln's files, merge this into it:\n{}",
                              settings.path, settings.text));
  }
  if (command.git) set_up_git(folder);
  print_diagnostics(schemas.diagnostics);
  if (schemas.files.empty()) throw Failure("no JSON Schemas were written; mend the above, and run `kiln init` again");
  print_message(next_commands(folder, holdings));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
