#include "report.hpp"

#include <fmt/core.h>

#include "kiln/baker/json_writer.hpp"

namespace kiln::bench {
namespace {

std::string_view verdict_of(const Outcome& outcome) {
  const std::optional<Target>& target = outcome.comparison->target;
  if (!outcome.absent.empty()) return "skipped";
  if (!outcome.results_equal) return "results differ";
  if (!target) return "measured";
  return target->met_by(outcome.ratio) ? "met" : "missed";
}

std::string text_of(const std::optional<Target>& target) {
  if (!target) return "";
  return fmt::format("{} {}", target->bound == Target::Bound::AtLeast ? ">=" : "<=", target->ratio);
}

std::string text_of(const Side& side, Figure figure) {
  if (side.unit == Unit::Misses) return fmt::format("{} {:.4f} a triangle", side.name, figure.cost);
  if (side.unit == Unit::Count) return fmt::format("{} {}", side.name, figure.cost);
  const auto [scale, unit] = side.unit == Unit::Bytes
                                 ? (figure.cost < 1e6 ? std::pair(1e-3, "kB") : std::pair(1e-6, "MB"))
                             : figure.cost < 1e-6 ? std::pair(1e9, "ns")
                             : figure.cost < 1e-3 ? std::pair(1e6, "us")
                             : figure.cost < 1    ? std::pair(1e3, "ms")
                                                  : std::pair(1.0, "s");
  return fmt::format("{} {:.3g} {} ({:.0f}%)", side.name, figure.cost * scale, unit, figure.spread * 100);
}

void write_side(baker::JsonWriter& json, const Side& side, Figure figure) {
  json.begin_object().key("name").string(side.name);
  constexpr std::string_view kUnits[] = {"seconds", "bytes", "misses", "count"};
  json.key(kUnits[static_cast<int>(side.unit)]).number(figure.cost);
  json.key("spread").number(figure.spread).end_object();
}

void write_outcome(baker::JsonWriter& json, const Outcome& outcome) {
  const Comparison& comparison = *outcome.comparison;
  json.begin_object().key("name").string(comparison.name).key("verdict").string(verdict_of(outcome));
  if (const std::optional<Target>& target = comparison.target) {
    json.key(target->bound == Target::Bound::AtLeast ? "at_least" : "at_most").number(target->ratio);
  }
  if (outcome.absent.empty()) {
    json.key("ratio").number(outcome.ratio);
    write_side(json.key("numerator"), comparison.numerator, outcome.numerator);
    write_side(json.key("denominator"), comparison.denominator, outcome.denominator);
  } else {
    json.key("reason").string(outcome.absent);
  }
  json.end_object();
}

}  // namespace

std::string as_table(std::span<const Outcome> outcomes, const Settings& settings) {
  constexpr std::string_view kRow = "{:<30} {:>8}  {:<8} {:<9} {}\n";
  std::string text = fmt::format("{} entities, medians of {} repetitions (distance between quartiles)\n\n",
                                 settings.entities, settings.repetitions);
  text += fmt::format(kRow, "comparison", "ratio", "target", "verdict", "ratio of");
  for (const Outcome& outcome : outcomes) {
    const Comparison& comparison = *outcome.comparison;
    const bool measured = outcome.absent.empty();
    const std::string sides =
        text_of(comparison.numerator, outcome.numerator) + " / " + text_of(comparison.denominator, outcome.denominator);
    text += fmt::format(kRow, comparison.name, measured ? fmt::format("{:.3g}", outcome.ratio) : "",
                        text_of(comparison.target), verdict_of(outcome), measured ? sides : outcome.absent);
  }
  return text;
}

std::string as_json(std::span<const Outcome> outcomes, const Settings& settings) {
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("entities").uint64(settings.entities).key("repetitions").int64(settings.repetitions);
  json.key("comparisons").begin_array();
  for (const Outcome& outcome : outcomes) write_outcome(json, outcome);
  json.end_array().end_object();
  return text + "\n";
}

}  // namespace kiln::bench
