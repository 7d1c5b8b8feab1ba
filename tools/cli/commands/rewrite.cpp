#include "commands/rewrite.hpp"

#include <fmt/core.h>

#include "console/streams.hpp"
#include "console/wording.hpp"

namespace kiln::cli {

ExitStatus execute(const FmtCommand& command) {
  const baker::FormatReport report = baker::format_files(command.options);
  print_diagnostics(report.diagnostics);
  std::string names;
  for (const std::string& file : report.changed) names += printable(file) + '\n';
  print_data(names);
  if (report.changed.empty()) return report.ok ? ExitStatus::Done : ExitStatus::Failed;

  const bool is_check = command.options.dry_run;
  print_message(fmt::format("{} {}\n", count_of(report.changed.size(), "file"),
                            is_check ? "not in canonical form; run `kiln fmt`" : "formatted"));
  return report.ok && !is_check ? ExitStatus::Done : ExitStatus::Failed;
}

ExitStatus execute(const MvCommand& command) {
  const baker::MoveReport report = baker::move_and_fix_references(command.options);
  print_diagnostics(report.diagnostics);
  if (!report.ok) return ExitStatus::Failed;
  const bool is_dry = command.options.dry_run;
  std::string lines =
      fmt::format("{} {} to {}\n", is_dry ? "would move" : "moved", printable(report.from), printable(report.to));
  for (const std::string& file : report.changed)
    lines += fmt::format("{} {}\n", is_dry ? "would change" : "changed", printable(file));
  print_data(lines);
  return ExitStatus::Done;
}

}  // namespace kiln::cli
