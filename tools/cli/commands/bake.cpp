#include <fmt/core.h>

#include <algorithm>

#include "bake/explanation.hpp"
#include "bake/report_json.hpp"
#include "bake/step_timeline.hpp"
#include "commands/commands.hpp"
#include "console/progress_bar.hpp"
#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

// Whatever happens there is a report, so that --json always has its object to print.
baker::BakeReport bake_with_progress(baker::BakeOptions options) {
  ProgressBar bar;
  options.progress = [&bar](baker::Progress progress) { bar.show(progress); };
  try {
    return baker::bake(options);
  } catch (const std::exception& error) {
    return {.diagnostics = {{.message = cause_of(error)}}};
  }
}

std::string summary(const baker::BakeReport& report, const std::string& output, double seconds) {
  const std::size_t warnings =
      std::ranges::count(report.diagnostics, baker::Severity::Warning, &baker::Diagnostic::severity);
  const std::string and_warnings = warnings != 0 ? ", " + count_of(warnings, "warning") : "";
  const std::string steps =
      fmt::format("{} run, {} cached", count_of(report.steps_run, "step"), with_commas(report.steps_cached));
  if (output.empty()) {
    return fmt::format("Checked in {}: {}{}; {}\n", time_text(seconds),
                       count_of(report.diagnostics.size() - warnings, "error"), and_warnings, steps);
  }
  if (!report.ok) {
    return fmt::format("Bake failed: {}{}; {} is as it was\n", count_of(report.diagnostics.size() - warnings, "error"),
                       and_warnings, printable(output));
  }
  return fmt::format("Baked {} into {} in {}: {}, {}, {}, {}; {} written{}; {}\n", count_of(report.scenes, "scene"),
                     printable(output), time_text(seconds), count_of(report.entities, "entity"),
                     count_of(report.sections, "section"), count_of(report.blobs, "blob"), size_text(report.bytes),
                     count_of(report.files_written, "file"), and_warnings, steps);
}

}  // namespace

ExitStatus execute(const BakeCommand& command) {
  const Stopwatch stopwatch;
  baker::BakeOptions options = command.options;
  options.cache = choose_caches(command.cache);
  options.list_steps = command.explain || !command.trace.empty();
  const baker::BakeReport report = bake_with_progress(options);
  if (command.explain) print_message(explanation(report));
  print_diagnostics(report.diagnostics);
  print_message(summary(report, command.options.output.string(), stopwatch.seconds()));
  if (command.json) print_data(report_json(report, command.explain));
  if (!command.trace.empty()) replace_file_or_fail(command.trace, step_timeline(report.steps));
  return report.ok ? ExitStatus::Done : ExitStatus::Failed;
}

ExitStatus execute(const CheckCommand& command) {
  return execute(command.bake);
}

}  // namespace kiln::cli
