#include "bake/report_json.hpp"

#include <string_view>

#include "bake/explanation.hpp"
#include "diagnostics_json.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

void write_explanation(baker::JsonWriter& json, const baker::BakeReport& report) {
  json.begin_array();
  for (const baker::StepReport* step : steps_that_ran(report)) {
    json.begin_object().key("kind").string(step->kind).key("subject").string(step->subject);
    json.key("reason").string(step->reason);
    if (!step->worker.empty()) json.key("worker").string(step->worker);
    json.end_object();
  }
  json.end_array();
}

}  // namespace

std::string report_json(const baker::BakeReport& report, bool explain, bool has_farm) {
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("ok").boolean(report.ok);
  json.key("steps").begin_object().key("run").uint64(report.steps_run);
  json.key("cached").uint64(report.steps_cached).end_object();
  if (has_farm) json.key("farm").begin_object().key("run").uint64(report.steps_on_farm).end_object();
  write_diagnostics(json, report.diagnostics);
  if (explain) write_explanation(json.key("explain"), report);
  json.end_object();
  return text + "\n";
}

}  // namespace kiln::cli
