#include "build/project_run.hpp"
#include "build/sights.hpp"
#include "kiln/baker/bake.hpp"
#include "kiln/baker/json_schemas.hpp"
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

}  // namespace

GenerateReport generate(const Selection& selection, const std::filesystem::path& output) {
  GenerateReport report;
  report.diagnostics = run_on_project({.selection = selection, .jobs = 1}, nullptr, [&](ProjectRun& run) {
    const std::optional<Schemas> schemas = read_selected_schemas(run);
    report.inputs = inputs_of(run.selected().root, essential_sights(run.graph().snapshot().sights()));
    if (!schemas || !run.is_clean()) return;
    std::vector<GeneratedFile> files = generate_cpp(*schemas);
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
