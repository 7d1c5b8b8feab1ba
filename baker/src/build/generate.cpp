#include <fmt/core.h>

#include <fstream>

#include "build/project_run.hpp"
#include "build/sights.hpp"
#include "kiln/baker/bake.hpp"
#include "kiln/baker/json_schemas.hpp"
#include "kiln/baker/spelling.hpp"
#include "schema/generate_cpp.hpp"
#include "schema/generate_json_schema.hpp"
#include "steps/project_steps.hpp"
#include "write/durable_file.hpp"

namespace kiln::baker {
namespace {

std::optional<Schemas> read_selected_schemas(ProjectRun& run) {
  StepContext& context = run.context();
  std::vector<std::string> files = run.selected().files;
  if (files.empty()) {
    const Vocabulary* vocabulary = context.need(ReadSchemas{});
    return vocabulary != nullptr ? std::optional(vocabulary->schemas) : std::nullopt;
  }
  for (const std::string& file : files) {
    if (context.kind_of(file) != FileKind::Schema)
      context.diagnostics().error({.file = file}, "this is not a .fbs schema");
  }
  return context.has_errors() ? std::nullopt : Schemas::read(files, context, context.diagnostics());
}

// A link in a header's place is replaced, and not followed.
bool is_written_by_hand(const std::filesystem::path& header) {
  std::error_code ignored;
  if (!is_regular_file(symlink_status(header, ignored))) return false;
  std::string start(kGeneratedHeaderStart.size(), '\0');
  start.resize(std::ifstream(header, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  return !kGeneratedHeaderStart.starts_with(start);
}

}  // namespace

GenerateReport generate(const Selection& selection, const std::filesystem::path& output) {
  GenerateReport report;
  report.diagnostics = run_on_project({.selection = selection, .jobs = 1}, nullptr, [&](ProjectRun& run) {
    const std::optional<Schemas> schemas = read_selected_schemas(run);
    report.inputs = inputs_of(run.selected().root, essential_sights(run.graph().snapshot().sights()));
    if (!schemas || !run.is_clean()) return;
    std::vector<GeneratedFile> files = generate_cpp(*schemas);
    for (const GeneratedFile& header : files) {
      if (!is_written_by_hand(output / header.path)) continue;
      run.context().diagnostics().error(
          {}, fmt::format("cannot write {}: Kiln did not generate it; remove it, or choose another folder",
                          in_quotes((output / header.path).native())));
    }
    if (!run.is_clean()) return;
    for (GeneratedFile& file : generate_json_schema(*schemas)) files.push_back(std::move(file));
    for (const GeneratedFile& file : files) {
      report.files.push_back(output / file.path);
      const Result<> written = replace_if_different(output, file.path, std::as_bytes(std::span(file.text)));
      if (!written) run.context().diagnostics().error({}, written.error().message);
    }
  });
  report.ok = !has_errors(report.diagnostics);
  return report;
}

JsonSchemas json_schemas_of(const std::filesystem::path& project) {
  JsonSchemas result;
  result.diagnostics = run_on_project({.selection = {.inputs = {project}}, .jobs = 1}, nullptr, [&](ProjectRun& run) {
    const std::optional<Schemas> schemas = read_selected_schemas(run);
    if (!schemas || !run.is_clean()) return;
    for (GeneratedFile& file : generate_json_schema(*schemas)) result.files.emplace(file.path, std::move(file.text));
  });
  return result;
}

}  // namespace kiln::baker
