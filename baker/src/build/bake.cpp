#include "kiln/baker/bake.hpp"

#include <algorithm>

#include "build/file_steps.hpp"
#include "build/project_run.hpp"
#include "build/shipped_assets.hpp"

namespace kiln::baker {
namespace {

// The prefabs inside one that is too large may each be just below the limit, and would take long to bake for nothing.
bool any_prefab_is_too_large(const std::vector<BakeScene>& scenes, StepContext& context) {
  std::vector<CheckNesting> checks;
  for (const BakeScene& step : scenes) {
    if (kind_of(step.scene) == FileKind::Prefab) checks.push_back({step.scene});
  }
  return std::ranges::any_of(context.need_all(checks),
                             [](const Nesting* nesting) { return *nesting == Nesting::TooLarge; });
}

std::optional<Output> bake_in_memory(ProjectRun& run, BakeReport& report) {
  StepContext& context = run.context();
  if (context.need(ReadSchemas{}) == nullptr) return std::nullopt;
  std::vector<BakeScene> steps;
  for (std::string& scene :
       scenes_to_bake(*context.need(ReadProject{}), run.selected(), context, context.diagnostics())) {
    steps.push_back({std::move(scene)});
  }
  if (any_prefab_is_too_large(steps, context)) return std::nullopt;
  const std::vector<const BakeScene::Output*> baked = context.need_all(steps);
  const std::set<std::string> asset_files = asset_files_of(baked, context);
  if (context.has_errors()) return std::nullopt;

  std::vector<BakedScene> scenes;
  for (const BakeScene::Output* output : baked) {
    scenes.push_back(output->scene);
    report.sections += output->scene.sections.size();
    for (const BakedSection* section : output->scene.sections) report.entities += section->entity_count;
  }
  report.scenes = scenes.size();
  return write_catalog(std::move(scenes), shipped_assets(baked, asset_files, context));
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
  report.diagnostics = run_on_project(options.selection, {options.jobs, options.strict, options.progress}, work);
  report.ok = !has_errors(report.diagnostics);
  return report;
}

}  // namespace kiln::baker
