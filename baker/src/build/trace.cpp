#include "kiln/baker/trace.hpp"

#include <fmt/core.h>

#include <map>

#include "build/project_run.hpp"
#include "build/scene_choice.hpp"
#include "build/shipment.hpp"
#include "format/files.hpp"
#include "resolve/traced_values.hpp"
#include "steps/link_steps.hpp"
#include "steps/project_steps.hpp"

namespace kiln::baker {
namespace {

class FilesInMemory final : public Files {
 public:
  explicit FilesInMemory(const OutputFiles& output) {
    files_.emplace(format::kCatalogFile, output.catalog);
    for (const auto* list : {&output.sections, &output.blobs}) {
      for (const OutputFile& file : *list) files_.emplace(file.name, file.bytes.load());
    }
  }

  Result<Bytes> open(std::string_view name) override {
    const auto found = files_.find(name);
    return found != files_.end() ? Result<Bytes>(found->second) : Error{ErrorCode::NotFound, std::string(name)};
  }

 private:
  std::map<std::string, Bytes, std::less<>> files_;
};

bool find_entity(std::span<const std::shared_ptr<const Fragment>> fragments, std::string_view id, EntityDraft& draft) {
  for (const auto& fragment : fragments) {
    for (std::uint32_t row = 0; row < fragment->table.size(); ++row) {
      if (fragment->table.id(row) != id) continue;
      fragment->table.copy_to(row, draft);
      return true;
    }
  }
  return false;
}

std::string explain_absence(std::span<const std::shared_ptr<const Fragment>> fragments, std::string_view id) {
  std::vector<std::string_view> ids;
  for (const auto& fragment : fragments) {
    for (std::uint32_t row = 0; row < fragment->table.size(); ++row) ids.push_back(fragment->table.id(row));
  }
  return fmt::format("there is no entity {}{}", in_quotes(id), explain_missing_id(id, ids));
}

void trace_entity(ProjectRun& run, std::string_view id, TraceReport& report) {
  StepContext& context = run.context();
  if (run.selected().files.size() != 1 || !run.selected().folders.empty()) {
    return context.diagnostics().error({}, "name the file of one scene, prefab or model");
  }
  const Vocabulary* vocabulary = context.need(ReadSchemas{});
  if (vocabulary == nullptr) return;
  const Project& project = *context.need(ReadProject{});
  const std::vector<std::string> scenes = scenes_to_bake(project, run.selected(), context, context.diagnostics());
  std::optional<Shipment> shipment = bake_shipment(scenes, context);
  if (!shipment) return;

  report.scene = scenes.front();
  StepScenes linked(context);
  const auto authored = linked.ids(report.scene).find(id);
  report.id = authored ? authored->id : id;
  const auto& fragments = context.need(BakeScene{report.scene})->fragments.value;
  EntityDraft entity;
  if (!find_entity(fragments, report.id, entity)) {
    return context.diagnostics().error(
        {.file = report.scene},
        authored ? fmt::format("the target leaves {} out", in_quotes(id)) : explain_absence(fragments, id));
  }
  Locator locator(context);
  report.location = linked.locate(report.scene, id, locator);
  report.values = traced_values(entity, *vocabulary);
  report.output =
      std::make_shared<FilesInMemory>(write_catalog(std::move(shipment->scenes), shipment->assets, project.moved));
}

}  // namespace

TraceReport trace(const BakeOptions& options, std::string_view id) {
  Histories histories;
  TraceReport report;
  report.diagnostics = run_on_project(options, &histories, [&](ProjectRun& run) { trace_entity(run, id, report); });
  report.ok = !has_errors(report.diagnostics);
  return report;
}

}  // namespace kiln::baker
