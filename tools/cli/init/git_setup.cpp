#include "init/git_setup.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <sstream>
#include <utility>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "environment.hpp"
#include "failure.hpp"
#include "init/git_attributes.hpp"
#include "read_file.hpp"
#include "run_git.hpp"
#include "this_program.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

bool is_kiln_on_path(const fs::path& program) {
  std::istringstream folders{std::string(environment("PATH"))};
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path found = fs::path(folder) / "kiln";
    std::error_code error;
    // Git runs its drivers in another folder, where a relative path leads elsewhere.
    if (fs::is_regular_file(found, error) && access(found.c_str(), X_OK) == 0)
      return found.is_absolute() && fs::equivalent(found, program, error);
  }
  return false;
}

std::string this_program_for_shell() {
  const fs::path program = this_program();
  return program.empty() || is_kiln_on_path(program) ? "kiln" : as_shell_word(program.string());
}

// In a merge driver, "%" starts a placeholder.
std::string with_percents_doubled(std::string_view text) {
  std::string doubled;
  for (const char c : text) doubled.append(c == '%' ? 2 : 1, c);
  return doubled;
}

[[noreturn]] void fail_with_git(const GitResult& result) {
  throw Failure("git was not set up: " + result.output.substr(0, result.output.find('\n')));
}

bool is_in_repository(const fs::path& folder) {
  const GitResult result = run_git({"-C", folder, "rev-parse", "--git-dir"});
  if (result.status != 0 && result.output.find("not a git repository (or any") == std::string::npos)
    fail_with_git(result);
  return result.status == 0;
}

// These two return whether they changed anything.
bool configure_drivers(const fs::path& folder, const std::string& program) {
  const std::pair<std::string, std::string> settings[] = {
      {"diff.kiln.command", program + " diff --git-driver --"},
      {"merge.kiln.name", "Kiln's merge by meaning"},
      {"merge.kiln.driver", with_percents_doubled(program) + " merge %O %A %B --marker-size %L --name %P"},
      {"merge.kiln.recursive", "binary"}};
  bool changed = false;
  for (const auto& [key, value] : settings) {
    if (run_git({"-C", folder, "config", "--local", "--get", key}).output == value + "\n") continue;
    const GitResult result = run_git({"-C", folder, "config", "--local", "--replace-all", key, value});
    if (result.status != 0) fail_with_git(result);
    changed = true;
  }
  return changed;
}

bool complete_attributes(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(file, error);
  if (fs::exists(status) && !fs::is_regular_file(status))
    throw Failure(
        fmt::format("git was not set up: it reads {} only if that is a plain file", printable(file.string())));
  const std::string text = fs::exists(status) ? read_file_or_fail(file) : "";
  if (text.find('\0') != std::string::npos)
    throw Failure(fmt::format("git was not set up: it cannot read {}; save that as UTF-8", printable(file.string())));
  const std::string missing = missing_git_attributes(text);
  if (!missing.empty()) replace_file_or_fail(file, text + missing);
  return !missing.empty();
}

}  // namespace

void set_up_git(const fs::path& folder) {
  const bool has_repository = is_in_repository(folder);
  const fs::path attributes = (folder / ".gitattributes").lexically_normal();
  const bool wrote_attributes = complete_attributes(attributes);
  if (wrote_attributes)
    print_message(fmt::format("Named Kiln's drivers in {}; commit it\n", printable(attributes.string())));
  if (!has_repository) {
    print_warning(
        fmt::format("{} is not in a git repository, so the drivers are not set up; run `git init`, and then "
                    "`kiln init --git` again",
                    printable(folder.string())));
    return;
  }
  const std::string program = this_program_for_shell();
  if (configure_drivers(folder, program)) {
    print_message(fmt::format("Git now diffs and merges with {}; run `kiln init --git` in every other clone too\n",
                              without_controls(program)));
  } else if (!wrote_attributes) {
    print_message("Git is set up already\n");
  }
}

}  // namespace kiln::cli
