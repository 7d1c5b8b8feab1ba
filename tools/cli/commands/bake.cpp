#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "console/progress_bar.hpp"
#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "kiln/baker/json_writer.hpp"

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

void write_placed_message(baker::JsonWriter& json, const baker::Location& location, std::string_view message) {
  json.key("file").string(location.file);
  json.key("line").uint64(location.line);
  json.key("column").uint64(location.column);
  json.key("message").string(message);
}

void write_diagnostic(baker::JsonWriter& json, const baker::Diagnostic& diagnostic) {
  json.begin_object();
  json.key("severity").string(diagnostic.severity == baker::Severity::Error ? "error" : "warning");
  write_placed_message(json, diagnostic.location, diagnostic.message);
  if (!diagnostic.notes.empty()) {
    json.key("notes").begin_array();
    for (const baker::Note& note : diagnostic.notes) {
      write_placed_message(json.begin_object(), note.location, note.message);
      json.end_object();
    }
    json.end_array();
  }
  json.end_object();
}

std::string to_json(const baker::BakeReport& report) {
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("ok").boolean(report.ok);
  json.key("steps").begin_object().key("run").uint64(report.steps_run).key("cached").uint64(0).end_object();
  json.key("diagnostics").begin_array();
  for (const baker::Diagnostic& diagnostic : report.diagnostics) write_diagnostic(json, diagnostic);
  json.end_array().end_object();
  return text + "\n";
}

std::string summary(const baker::BakeReport& report, const std::string& output, double seconds) {
  const std::size_t warnings =
      std::ranges::count(report.diagnostics, baker::Severity::Warning, &baker::Diagnostic::severity);
  const std::string and_warnings = warnings != 0 ? ", " + count_of(warnings, "warning") : "";
  if (output.empty()) {
    return fmt::format("Checked in {}: {}{}\n", time_text(seconds),
                       count_of(report.diagnostics.size() - warnings, "error"), and_warnings);
  }
  if (!report.ok) {
    return fmt::format("Bake failed: {}{}; {} is as it was\n", count_of(report.diagnostics.size() - warnings, "error"),
                       and_warnings, printable(output));
  }
  return fmt::format("Baked {} into {} in {}: {}, {}, {}, {}; {} written{}\n", count_of(report.scenes, "scene"),
                     printable(output), time_text(seconds), count_of(report.entities, "entity"),
                     count_of(report.sections, "section"), count_of(report.blobs, "blob"), size_text(report.bytes),
                     count_of(report.files_written, "file"), and_warnings);
}

}  // namespace

ExitStatus execute(const BakeCommand& command) {
  const Stopwatch stopwatch;
  const baker::BakeReport report = bake_with_progress(command.options);
  print_diagnostics(report.diagnostics);
  print_message(summary(report, command.options.output.string(), stopwatch.seconds()));
  if (command.json) print_data(to_json(report));
  return report.ok ? ExitStatus::Done : ExitStatus::Failed;
}

ExitStatus execute(const CheckCommand& command) {
  return execute(command.bake);
}

}  // namespace kiln::cli
