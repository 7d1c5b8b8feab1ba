#include "commands/bake.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <optional>

#include "bake/division.hpp"
#include "bake/explanation.hpp"
#include "bake/interruption.hpp"
#include "bake/progress_bar.hpp"
#include "bake/report_json.hpp"
#include "bake/step_timeline.hpp"
#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "rebake/watcher.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

// Whatever happens there is a report, so that --json always has its object to print.
baker::BakeReport bake_with_progress(baker::BakeOptions options) {
  ProgressBar bar;
  options.progress = [&bar](baker::Progress progress) {
    if (!Interruption::flag()) bar.show(progress);
  };
  try {
    return baker::bake(options);
  } catch (const std::exception& error) {
    return {.diagnostics = {{.message = cause_of(error)}}};
  }
}

std::string summary(const baker::BakeReport& report, const baker::BakeOptions& options, double seconds) {
  const std::string output = options.output.string();
  const std::size_t warnings =
      std::ranges::count(report.diagnostics, baker::Severity::Warning, &baker::Diagnostic::severity);
  const std::string and_warnings = warnings != 0 ? ", " + count_of(warnings, "warning") : "";
  const std::string on_farm =
      report.steps_on_farm != 0 ? fmt::format(" ({} on the farm)", with_commas(report.steps_on_farm)) : "";
  const std::string steps =
      fmt::format("{} run{}, {} cached", count_of(report.steps_run, "step"), on_farm, with_commas(report.steps_cached));
  if (output.empty()) {
    const std::string done =
        options.shard ? fmt::format("Ran shard {} of {}", options.shard->index + 1, options.shard->count) : "Checked";
    return fmt::format("{} in {}: {}{}; {}\n", done, time_text(seconds),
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

// `kiln trace` takes a scene, so `--trace SCENE` is an easy slip.
bool names_source(const std::filesystem::path& path, const baker::BakeInputs& inputs) {
  std::error_code error;
  return !path.empty() &&
         std::ranges::binary_search(inputs.files, std::filesystem::relative(path, inputs.root, error).native());
}

// Does not return if it is interrupted.
baker::BakeReport bake_until_interrupted(const BakeCommand& command) {
  const std::filesystem::path& output = command.options.output;
  const Interruption interruption(output);
  baker::BakeReport report = bake_with_progress(command.options);
  if (!report.cancelled) return report;
  if (!command.trace.empty() && !names_source(command.trace, report.inputs))
    replace_file(command.trace, step_timeline(report.steps));
  Interruption::end_process(output.empty() ? "Interrupted\n"
                                           : fmt::format("Interrupted; {} is as it was\n", printable(output.string())));
}

// What could not be written after the bake makes its report a failure. Returns false if whoever read the JSON has gone.
bool print_report(const BakeCommand& command, const baker::BakeReport& report, double seconds,
                  const std::string& unwritten) {
  if (command.explain) print_message(explanation(report));
  print_diagnostics(report.diagnostics);
  print_message(summary(report, command.options, seconds));
  if (!unwritten.empty()) print_error(unwritten);
  if (!command.json) return true;
  baker::BakeReport whole = report;
  whole.ok = report.ok && unwritten.empty();
  if (!unwritten.empty()) whole.diagnostics.push_back({.message = unwritten});
  return print_data(report_json(whole, command.explain, !command.options.farm.scheduler.empty()));
}

// The timeline and the depfile. Returns why one cannot be written, or nothing.
std::string write_reports(const BakeCommand& command, const baker::BakeReport& report, Depfile* depfile) {
  try {
    for (const auto* path : {&command.trace, &command.depfile.depfile, &command.depfile.stamp}) {
      if (names_source(*path, report.inputs)) throw cannot_write(*path, "it is one of the bake's sources");
    }
    const bool has_rule = depfile != nullptr && report.ok;
    if (has_rule) depfile->after_work(report.inputs);
    if (!command.trace.empty()) replace_file_or_fail(command.trace, step_timeline(report.steps));
    const std::filesystem::path& output = command.options.output;
    if (has_rule) depfile->write({output / "catalog.kiln"}, {output / "sections", output / "blobs"});
    return {};
  } catch (const Failure& failure) {
    return failure.what();
  }
}

OwnFiles own_files_of(const BakeCommand& command) {
  return {command.options.output,
          command.options.cache.folder,
          {command.trace, command.depfile.depfile, command.depfile.stamp}};
}

ExitStatus bake_once(const BakeCommand& command) {
  const Stopwatch stopwatch;
  std::optional<Depfile> depfile;
  if (!command.depfile.depfile.empty())
    depfile.emplace(command.depfile, command.options.selection, own_files_of(command));
  const baker::BakeReport report = bake_until_interrupted(command);
  const double seconds = stopwatch.seconds();
  const std::string unwritten = write_reports(command, report, depfile ? &*depfile : nullptr);
  print_report(command, report, seconds, unwritten);
  return report.ok && unwritten.empty() ? ExitStatus::Done : ExitStatus::Failed;
}

ExitStatus bake_on_every_change(const BakeCommand& command) {
  Watcher watcher(command.options.selection, own_files_of(command));
  for (bool is_first = true;; is_first = false) {
    watcher.before_bake();
    const Stopwatch stopwatch;
    const baker::BakeReport report = bake_until_interrupted(command);
    const double seconds = stopwatch.seconds();
    watcher.after_bake(report.inputs);
    if (!print_report(command, report, seconds, write_reports(command, report, nullptr))) return ExitStatus::Done;
    if (is_first) print_message("Watching for changes; Ctrl-C stops\n");
    watcher.wait_for_change();
  }
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started
void tune_heap(bool has_budget) {
  // Left alone, glibc keeps freed blocks of up to 32 MiB for later, beyond any budget.
  mallopt(M_MMAP_THRESHOLD, has_budget ? 1 << 20 : 8 << 20);
  if (has_budget) return;
  // Or each model's memory would go back to the kernel, and be faulted in again for the next.
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace

ExitStatus execute(const BakeCommand& command) {
  if (const std::filesystem::path& output = command.options.output; output.extension() == ".kpack") {
    throw Failure(fmt::format("a bake writes a folder: bake into OUT, and then run `kiln pack OUT -o {}`",
                              printable(output.string())),
                  ExitStatus::WrongUsage);
  }
  BakeCommand settled = command;
  settled.options.cache = choose_caches(command.cache);
  settle_division(command.cache, settled.options);
  settled.options.list_steps = command.explain || !command.trace.empty();
  tune_heap(command.options.memory_budget != 0);
  settled.options.cancel = &Interruption::flag();
  return command.watch ? bake_on_every_change(settled) : bake_once(settled);
}

ExitStatus execute(const CheckCommand& command) {
  return execute(command.bake);
}

}  // namespace kiln::cli
