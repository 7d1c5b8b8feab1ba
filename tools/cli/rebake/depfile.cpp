#include "rebake/depfile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "failure.hpp"
#include "kiln/hash.hpp"
#include "rebake/make_syntax.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAliasSuffix = ".alias";

void fail_on(const std::error_code& error, const fs::path& path) {
  if (error) throw cannot_write(path, error.message());
}

// A path that a depfile cannot spell is named by a symbolic link to it, through which build tools see its date. The
// links' folder is hidden, since it may lie where the project's globs look.
void replace_with_aliases(std::vector<std::string>& paths, const fs::path& depfile) {
  const fs::path folder = depfile.parent_path() / fmt::format(".{}.links", depfile.filename().string());
  std::set<fs::path> aliases;
  std::error_code error;
  for (std::string& path : paths) {
    if (has_make_spelling(path)) continue;
    const fs::path alias = folder / fmt::format("{:016x}{}", hash_name(path), kAliasSuffix);
    if (aliases.empty()) fs::create_directories(folder, error);
    if (fs::read_symlink(alias, error) != path) fs::create_symlink(path, alias, error);
    fail_on(error, alias);
    aliases.insert(alias);
    path = alias;
  }
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code ignored;
    if (at->path().extension() == kAliasSuffix && !aliases.contains(at->path())) fs::remove(at->path(), ignored);
  }
}

// Make would bake no more, and say nothing. It sets MAKELEVEL for the commands that it runs.
void warn_if_make_is_misled(const std::vector<std::string>& targets) {
  const auto target = std::ranges::find_if(targets, misleads_make);
  if (target == targets.end() || std::getenv("MAKELEVEL") == nullptr) return;
  print_warning(
      fmt::format(R"(a Makefile that includes the depfile will not see its rule, since {} has a "=" or a "%")",
                  in_quotes(*target)));
}

// The start of the work, so that a file saved since is newer. But the command's own writes have changed folders since
// then, which must not call for another run.
fs::file_time_type stamp_date(FileTime start, const std::set<fs::path>& folders) {
  fs::file_time_type date = std::chrono::file_clock::from_sys(std::chrono::sys_time<FileTime>(start));
  const fs::file_time_type now = fs::file_time_type::clock::now();
  for (const fs::path& folder : folders) {
    std::error_code error;
    const fs::file_time_type changed = fs::last_write_time(folder, error);
    if (!error && changed <= now) date = std::max(date, changed);
  }
  return date;
}

}  // namespace

Depfile::Depfile(DepfilePaths paths, const baker::Selection& selection, OwnFiles own)
    : paths_(std::move(paths)), selection_(selection), own_(std::move(own)) {
  own_.make_folders(selection);
  start_ = dividing_time();
}

void Depfile::after_work(const baker::BakeInputs& inputs) {
  dependencies_ = dependencies_of(inputs, own_);
  is_stale_ = !paths_.stamp.empty() && Snapshot(dependencies_, own_).changed_during_bake({}, start_);
  add_landmarks(dependencies_, selection_);
  for (const fs::path& landmark : dependencies_.landmarks) {
    if (std::error_code error; !fs::exists(landmark, error)) dependencies_.folders.insert(landmark.parent_path());
  }
}

void Depfile::write(const std::vector<fs::path>& outputs, const std::vector<fs::path>& output_folders) const {
  std::set<fs::path> folders = dependencies_.folders;
  const bool has_stamp = !paths_.stamp.empty();
  for (const fs::path& folder : output_folders) {
    if (has_stamp && fs::exists(folder)) folders.insert(fs::canonical(folder));
  }

  // What is missing cannot be listed, or it would always be out of date. The folder where it would appear stands in.
  std::vector<std::string> prerequisites(dependencies_.files.begin(), dependencies_.files.end());
  prerequisites.insert(prerequisites.end(), folders.begin(), folders.end());
  replace_with_aliases(prerequisites, paths_.depfile);
  std::vector<std::string> targets(outputs.begin(), outputs.end());
  if (has_stamp) targets = {paths_.stamp};
  warn_if_make_is_misled(targets);
  replace_file_or_fail(paths_.depfile, make_rule(targets, prerequisites));
  if (!has_stamp) return;

  replace_file_or_fail(paths_.stamp, "");
  std::error_code error;
  fs::last_write_time(paths_.stamp, stamp_date(start_, is_stale_ ? std::set<fs::path>() : folders), error);
  fail_on(error, paths_.stamp);
}

}  // namespace kiln::cli
