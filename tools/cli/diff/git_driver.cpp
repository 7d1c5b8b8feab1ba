#include "diff/git_driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "console/wording.hpp"
#include "diff/differences.hpp"
#include "failure.hpp"
#include "read_file.hpp"
#include "run_git.hpp"

namespace kiln::cli {
namespace {

struct GitVersion {
  std::string path;  // in the repository
  std::string file;  // temporary, or in the working tree
  std::string mode;  // "." if it does not exist

  bool exists() const { return mode != "."; }
};

std::string git_heading(const GitVersion& before, const GitVersion& after, bool is_copy) {
  std::string text = "kiln diff " + printable(after.path);
  if (before.path != after.path)
    text += fmt::format(" ({} from {})", is_copy ? "copied" : "renamed", printable(before.path));
  if (before.exists() && after.exists() && before.mode != after.mode)
    text += fmt::format(" (mode {} -> {})", printable(before.mode), printable(after.mode));
  return text;
}

// Git's own, from its first hunk. Empty for binary files.
std::string diff_by_lines(const GitVersion& before, const GitVersion& after) {
  const std::string output =
      run_git({"diff", "--no-index", "--no-ext-diff", "--no-color", "--", before.file, after.file}).output;
  std::istringstream lines(output.substr(std::min(output.find("\n@@"), output.size())));
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::ranges::replace(line, '\t', ' ');
    if (!line.empty()) text += without_controls(line) + "\n";
  }
  return text;
}

std::string diff_of_versions(const GitVersion& before, const GitVersion& after, bool colour) {
  const std::string old_bytes = read_file_or_fail(before.file);
  const std::string new_bytes = read_file_or_fail(after.file);
  if (old_bytes == new_bytes && before.exists() == after.exists()) return "The content is the same\n";

  // The files beside a model in the working tree belong to neither version for certain, so none is read.
  Differences differences;
  differences.add("", baker::diff({"a/" + before.path, old_bytes}, {"b/" + after.path, new_bytes}));
  std::string text = diff_text(differences, {.colour = colour});
  for (const baker::Diagnostic& diagnostic : differences.diagnostics) text += baker::to_text(diagnostic, colour);
  if (!differences.ok) {
    const std::string lines = diff_by_lines(before, after);
    if (!lines.empty()) return text + "By lines instead:\n" + lines;
    return text + fmt::format("The bytes differ: {} -> {}\n", size_text(old_bytes.size()), size_text(new_bytes.size()));
  }
  if (!differences.files.empty()) return text;
  if (!differences.complete) return text + "The rest is the same\n";
  if (before.exists() != after.exists()) return after.exists() ? "+ file: empty\n" : "- file: empty\n";
  return text + "Only comments or layout changed\n";
}

}  // namespace

std::string diff_for_git(std::span<const std::string> arguments, bool colour) {
  const auto as_heading = [colour](const std::string& text) {
    return colour ? fmt::format("\x1b[1m{}\x1b[0m\n", text) : text + "\n";
  };
  if (arguments.size() == 1) return as_heading(fmt::format("kiln diff {} (unmerged)", printable(arguments[0])));
  // Git leaves its note out where it has nothing to say.
  if (arguments.size() < 7 || arguments.size() > 9) {
    throw Failure(fmt::format("--git-driver takes git's 1, 7 or 9 arguments, not {}", arguments.size()),
                  ExitStatus::WrongUsage);
  }
  const GitVersion before{arguments[0], arguments[1], arguments[3]};
  const GitVersion after{arguments[arguments.size() > 7 ? 7 : 0], arguments[4], arguments[6]};
  const bool is_copy = arguments.size() == 9 && arguments[8].find("\ncopy from ") != std::string::npos;
  const std::string heading = as_heading(git_heading(before, after, is_copy));
  try {
    return heading + diff_of_versions(before, after, colour);
  } catch (const std::exception& error) {
    return heading + baker::to_text({.message = cause_of(error)}, colour);
  }
}

}  // namespace kiln::cli
