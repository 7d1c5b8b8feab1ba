#include "merge/merge_command.hpp"

#include <fmt/core.h>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "read_file.hpp"
#include "write_file.hpp"

namespace kiln::cli {

ExitStatus execute(const MergeCommand& command) {
  using Conflicts = baker::MergeOptions::Conflicts;
  const std::string base = read_file_or_fail(command.base, ExitStatus::Unreadable);
  const std::string ours = read_file_or_fail(command.ours, ExitStatus::Unreadable);
  const std::string theirs = read_file_or_fail(command.theirs, ExitStatus::Unreadable);
  const auto name_of = [&](const std::filesystem::path& path, std::string_view side) {
    return command.name.empty() ? path.string() : fmt::format("{} ({})", command.name, side);
  };
  const baker::MergeReport report =
      baker::merge({name_of(command.base, "base"), base}, {name_of(command.ours, "ours"), ours},
                   {name_of(command.theirs, "theirs"), theirs}, command.options);
  print_diagnostics(report.diagnostics);

  const std::filesystem::path& output = command.output.empty() ? command.ours : command.output;
  const std::string name = printable(command.name.empty() ? output.string() : command.name);
  if (!report.ok) throw Failure(fmt::format("{} is not merged, and no file has changed", name), ExitStatus::Unreadable);
  if (output == "-") {
    print_data(report.bytes);
  } else if (const std::error_code error = replace_file(output, report.bytes)) {
    throw Failure(fmt::format("cannot write {}: {}", printable(output.string()), error.message()),
                  ExitStatus::Unreadable);
  }

  const Conflicts policy = command.options.conflicts;
  const std::string_view label = policy == Conflicts::Mark       ? "conflict"
                                 : policy == Conflicts::KeepOurs ? "kept ours"
                                                                 : "kept theirs";
  std::string lines;
  for (const baker::Conflict& conflict : report.conflicts)
    lines += fmt::format("{}:{}: {}: {}\n", name, conflict.line, label, conflict.message);
  print_message(lines);
  return policy == Conflicts::Mark && !report.conflicts.empty() ? ExitStatus::Failed : ExitStatus::Done;
}

}  // namespace kiln::cli
