#include <fmt/core.h>

#include "commands/commands.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"

namespace kiln::cli {

ExitStatus execute(const GenerateCommand& command) {
  const baker::GenerateReport report = baker::generate(command.selection, command.output);
  print_diagnostics(report.diagnostics);
  if (!report.ok) return ExitStatus::Failed;
  print_message(fmt::format("{} up to date in {}\n", count_of(report.files.size(), "header"),
                            printable(command.output.string())));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
