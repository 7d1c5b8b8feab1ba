#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "commands/commands.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"

namespace kiln::cli {

ExitStatus execute(const GenerateCommand& command) {
  std::optional<Depfile> depfile;
  if (!command.depfile.depfile.empty()) {
    depfile.emplace(command.depfile, command.selection,
                    OwnFiles(command.output, {}, {command.depfile.depfile, command.depfile.stamp}));
  }
  const baker::GenerateReport report = baker::generate(command.selection, command.output);
  print_diagnostics(report.diagnostics);
  if (!report.ok) return ExitStatus::Failed;
  if (depfile) {
    depfile->after_work(report.inputs);
    depfile->write(report.files);
  }
  const std::size_t headers =
      std::ranges::count_if(report.files, [](const std::filesystem::path& file) { return file.extension() == ".hpp"; });
  print_message(fmt::format("{} and {} up to date in {}\n", count_of(headers, "header"),
                            count_of(report.files.size() - headers, "JSON Schema"),
                            printable(command.output.string())));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
