#include "commands/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "rebake/make_syntax.hpp"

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
    // A header is named after its schema, and a target can have no alias. The others stand in for it.
    std::vector<std::filesystem::path> targets = report.files;
    std::erase_if(targets, [&](const std::filesystem::path& file) {
      return !has_make_spelling(file.lexically_relative(command.output).native());
    });
    depfile->write(targets);
  }
  const std::size_t headers =
      std::ranges::count_if(report.files, [](const std::filesystem::path& file) { return file.extension() == ".hpp"; });
  print_message(fmt::format("{} and {} up to date in {}\n", count_of(headers, "header"),
                            count_of(report.files.size() - headers, "JSON Schema"),
                            printable(command.output.string())));
  return ExitStatus::Done;
}

}  // namespace kiln::cli
