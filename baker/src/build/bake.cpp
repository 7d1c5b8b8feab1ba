#include "kiln/baker/bake.hpp"

#include "build/file_steps.hpp"
#include "build/project_run.hpp"
#include "build/shipment.hpp"

namespace kiln::baker {
namespace {

void count(const Shipment& shipment, BakeReport& report) {
  report.scenes = shipment.scenes.size();
  for (const BakedScene& scene : shipment.scenes) {
    report.sections += scene.sections.size();
    for (const BakedSection* section : scene.sections) report.entities += section->entity_count;
  }
}

std::optional<Output> bake_in_memory(ProjectRun& run, BakeReport& report) {
  StepContext& context = run.context();
  if (context.need(ReadSchemas{}) == nullptr) return std::nullopt;
  const Project& project = *context.need(ReadProject{});
  std::optional<Shipment> shipment =
      bake_shipment(scenes_to_bake(project, run.selected(), context, context.diagnostics()), context);
  if (!shipment) return std::nullopt;
  count(*shipment, report);
  return write_catalog(std::move(shipment->scenes), shipment->assets, project.moved);
}

void write_output(const Output& output, const std::filesystem::path& folder, Diagnostics& diagnostics,
                  BakeReport& report) {
  std::vector<OutputFile> files = output.sections;
  files.insert(files.end(), output.blobs.begin(), output.blobs.end());
  report.blobs = output.blobs.size();
  report.bytes = output.catalog.size();
  for (const OutputFile& file : files) report.bytes += file.bytes.size();

  if (const Result<Published> published = publish(folder, files, output.catalog)) {
    report.files_written = published->written;
  } else {
    diagnostics.error({}, published.error().message);
  }
}

}  // namespace

BakeReport bake(const BakeOptions& options) {
  BakeReport report;
  const auto work = [&](ProjectRun& run) {
    const std::optional<Output> output = bake_in_memory(run, report);
    report.steps_run = run.steps_run();
    if (output && !options.output.empty() && run.is_clean())
      write_output(*output, options.output, run.context().diagnostics(), report);
  };
  report.diagnostics = run_on_project(options.selection, run_settings(options), work);
  report.ok = !has_errors(report.diagnostics);
  return report;
}

}  // namespace kiln::baker
