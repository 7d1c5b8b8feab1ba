#include "bake/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "console/wording.hpp"

namespace kiln::cli {
namespace {

// Quotes are at home in a sentence, so only a control character has it escaped.
std::string on_one_line(const std::string& text) {
  return without_controls(text) == text ? text : printable(text);
}

}  // namespace

std::vector<const baker::StepReport*> steps_that_ran(const baker::BakeReport& report) {
  std::vector<const baker::StepReport*> steps;
  for (const baker::StepReport& step : report.steps) {
    if (step.ran) steps.push_back(&step);
  }
  std::ranges::sort(steps, {},
                    [](const baker::StepReport* step) { return std::tie(step->kind, step->subject, step->reason); });
  return steps;
}

std::string explanation(const baker::BakeReport& report) {
  std::string text;
  for (const baker::StepReport* step : steps_that_ran(report)) {
    const std::string where = step->worker.empty() ? "" : " (on worker " + on_one_line(step->worker) + ")";
    text += fmt::format("{}{}{}: {}{}\n", on_one_line(step->kind), step->subject.empty() ? "" : " ",
                        on_one_line(step->subject), on_one_line(step->reason), where);
  }
  return text.empty() ? "No step ran\n" : text;
}

}  // namespace kiln::cli
