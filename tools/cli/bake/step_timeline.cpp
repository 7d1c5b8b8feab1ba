#include "bake/step_timeline.hpp"

#include <cmath>
#include <cstdint>

#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {

std::string step_timeline(std::span<const baker::StepReport> steps) {
  const auto microseconds = [](double seconds) -> std::int64_t { return std::llround(seconds * 1e6); };
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("traceEvents").begin_array();
  for (const baker::StepReport& step : steps) {
    json.begin_object().key("name").string(step.subject.empty() ? step.kind : step.kind + " " + step.subject);
    json.key("cat").string(step.ran ? "ran" : "cached").key("ph").string("X");
    json.key("pid").uint64(1).key("tid").uint64(step.thread).key("ts").int64(microseconds(step.start));
    // Rounding the end, not the length, keeps a step inside the one that waited for it.
    json.key("dur").int64(microseconds(step.start + step.seconds) - microseconds(step.start));
    if (step.ran) {
      json.key("args").begin_object().key("reason").string(step.reason);
      if (!step.worker.empty()) json.key("worker").string(step.worker);
      json.end_object();
    }
    json.end_object();
  }
  json.end_array().end_object();
  return text + "\n";
}

}  // namespace kiln::cli
