#include "commands/merge.hpp"

#include <fmt/core.h>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "project_folder.hpp"
#include "read_file.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

// Whoever names a file with -o has chosen it, but OURS may be a link that came with a checkout.
void refuse_link_out_of_project(const std::filesystem::path& ours) {
  std::error_code error;
  if (!std::filesystem::is_symlink(ours, error) || !std::filesystem::is_regular_file(ours, error)) return;
  const std::filesystem::path folder = std::filesystem::absolute(ours).parent_path();
  if (!really_lies_in(ours, nearest_project(folder).value_or(folder))) throw cannot_write(ours, kLinkLeadsOutside);
}

ExitStatus merge_and_report(const MergeCommand& command) {
  if (command.output.empty()) refuse_link_out_of_project(command.ours);
  using Conflicts = baker::MergeOptions::Conflicts;
  const std::string base = read_file_or_fail(command.base);
  const std::string ours = read_file_or_fail(command.ours);
  const std::string theirs = read_file_or_fail(command.theirs);
  const auto name_of = [&](const std::filesystem::path& path, std::string_view side) {
    return command.name.empty() ? path.string() : fmt::format("{} ({})", command.name, side);
  };
  const baker::MergeReport report =
      baker::merge({name_of(command.base, "base"), base}, {name_of(command.ours, "ours"), ours},
                   {name_of(command.theirs, "theirs"), theirs}, command.options);
  print_diagnostics(report.diagnostics);

  const std::filesystem::path& output = command.output.empty() ? command.ours : command.output;
  const std::string name = printable(command.name.empty() ? output.string() : command.name);
  if (!report.ok) throw Failure(fmt::format("{} is not merged, and no file has changed", name));
  if (output == "-") {
    print_data(report.bytes);
  } else {
    replace_file_or_fail(output, report.bytes);
  }

  const Conflicts policy = command.options.conflicts;
  const std::string_view label = policy == Conflicts::Mark       ? "conflict"
                                 : policy == Conflicts::KeepOurs ? "kept ours"
                                                                 : "kept theirs";
  std::string lines;
  for (const baker::Conflict& conflict : report.conflicts)
    lines += fmt::format("{}:{}: {}: {}\n", name, conflict.line, label, without_controls(conflict.message));
  print_message(lines);
  return policy == Conflicts::Mark && !report.conflicts.empty() ? ExitStatus::Failed : ExitStatus::Done;
}

}  // namespace

ExitStatus execute(const MergeCommand& command) {
  try {
    return merge_and_report(command);
  } catch (const std::exception& error) {
    throw Failure(cause_of(error), ExitStatus::Unreadable);  // since 1 would mean conflicts
  }
}

}  // namespace kiln::cli
