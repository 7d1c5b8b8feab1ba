#include "run/flight_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "console/wording.hpp"
#include "flight/flight_figures.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

using flight::Frame;
using flight::Lap;

struct LapFigures {
  LapFigures(const Lap& lap, double frame_seconds)
      : frame(times_of(lap.frames, &Frame::wall)),
        streaming(times_of(lap.frames, &Frame::streaming)),
        shifting(times_of(lap.frames, &Frame::shifting)),
        hitches(std::ranges::count_if(lap.frames, [&](const Frame& one) { return one.wall > frame_seconds; })),
        outran(std::ranges::count_if(lap.frames, &Frame::outran)),
        shifts(std::ranges::count_if(lap.frames, [](const Frame& one) { return one.shifting > 0; })) {}

  flight::Times frame;
  flight::Times streaming;
  flight::Times shifting;
  std::uint64_t hitches;
  std::uint64_t outran;
  std::uint64_t shifts;
};

std::string lap_table(const FlightReport& report) {
  constexpr std::string_view kRow = "{:>5} {:>12} {:>16} {:>9} {:>10} {:>10} {:>9} {:>12}\n";
  std::string text = fmt::format(kRow, "lap", "worst frame", "worst streaming", "sections", "resident", "private",
                                 "mappings", "descriptors");
  std::size_t number = 0;
  for (const Lap& lap : report.laps) {
    const LapFigures figures(lap, report.frame_seconds);
    text += fmt::format(kRow, ++number, time_text(figures.frame.worst), time_text(figures.streaming.worst),
                        with_commas(lap.sections_loaded), size_text(lap.settled.resident_bytes),
                        size_text(lap.settled.private_bytes), with_commas(lap.settled.mappings),
                        with_commas(lap.settled.descriptors));
  }
  return text;
}

void write_times(baker::JsonWriter& json, const flight::Times& times) {
  json.begin_object().key("median").number(times.median).key("p90").number(times.p90).key("p99").number(times.p99);
  json.key("worst").number(times.worst).key("total").number(times.total).end_object();
}

void write_lap_members(baker::JsonWriter& json, const Lap& lap, double frame_seconds) {
  const LapFigures figures(lap, frame_seconds);
  json.key("frames").uint64(lap.frames.size()).key("hitches").uint64(figures.hitches);
  json.key("frames_outran").uint64(figures.outran).key("origin_shifts").uint64(figures.shifts);
  write_times(json.key("frame_seconds"), figures.frame);
  write_times(json.key("streaming_seconds"), figures.streaming);
  json.key("worst_shift_seconds").number(figures.shifting.worst).key("late_promotions").uint64(lap.late_promotions);
  json.key("sections_loaded").uint64(lap.sections_loaded).key("sections_unloaded").uint64(lap.sections_unloaded);
  json.key("bytes_loaded").uint64(lap.bytes_loaded).key("most_bytes_held").uint64(lap.most_memory);
  json.key("most_sections_over_budget").uint64(lap.most_over_budget);
  json.key("major_faults").uint64(lap.game_thread.major_faults);
  json.key("minor_faults").uint64(lap.game_thread.minor_faults).key("reads").uint64(lap.game_thread.reads);
  json.key("resident_bytes").uint64(lap.settled.resident_bytes).key("private_bytes").uint64(lap.settled.private_bytes);
  json.key("mappings").uint64(lap.settled.mappings).key("descriptors").uint64(lap.settled.descriptors);
}

}  // namespace

std::string flight_as_text(const FlightReport& report) {
  const Lap all = joined(report.laps);
  const LapFigures figures(all, report.frame_seconds);
  std::string text = fmt::format("Flew {} of {} at {:.6g} m/s, loading within {:.6g} m; a lap is {:.0f} m\n",
                                 count_of(all.frames.size(), "frame"), time_text(report.frame_seconds), report.speed,
                                 report.radius, report.length);
  const auto add = [&](std::string_view name, const std::string& rest) {
    text += fmt::format("  {:14}{}\n", name, rest);
  };
  add("frames",
      fmt::format("median {}, 90% {}, 99% {}, worst {}", time_text(figures.frame.median), time_text(figures.frame.p90),
                  time_text(figures.frame.p99), time_text(figures.frame.worst)));
  add("hitches", fmt::format("{} over {}", count_of(figures.hitches, "frame"), time_text(report.frame_seconds)));
  add("streaming", fmt::format("worst {} of a budget of {}, {} in all, with {}", time_text(figures.streaming.worst),
                               time_text(report.budget_seconds), time_text(figures.streaming.total),
                               count_of(all.late_promotions, "late promotion")));
  add("sections",
      fmt::format("{} loaded ({}), {} unloaded, at most {} held", with_commas(all.sections_loaded),
                  size_text(all.bytes_loaded), with_commas(all.sections_unloaded), size_text(all.most_memory)));
  add("outran", fmt::format("the loader in {}", count_of(figures.outran, "frame")));
  add("game's thread", fmt::format("{}, {} minor, {}", count_of(all.game_thread.major_faults, "major page fault"),
                                   with_commas(all.game_thread.minor_faults), count_of(all.game_thread.reads, "read")));
  if (all.most_over_budget != 0)
    add("no memory", fmt::format("for up to {}", count_of(all.most_over_budget, "section")));
  if (figures.shifts != 0) {
    add("origin", fmt::format("{}, worst {}", count_of(figures.shifts, "shift"), time_text(figures.shifting.worst)));
  }
  if (report.failures != 0) add("failures", with_commas(report.failures));
  return text + "\n" + lap_table(report);
}

std::string flight_as_json(const FlightReport& report) {
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("ok").boolean(report.failures == 0).key("failures").uint64(report.failures);
  json.key("scene").string(report.scene).key("lap_length").number(report.length).key("speed").number(report.speed);
  json.key("radius").number(report.radius).key("dt").number(static_cast<float>(report.frame_seconds));
  json.key("budget_seconds").number(report.budget_seconds);
  write_lap_members(json, joined(report.laps), report.frame_seconds);
  json.key("laps").begin_array();
  for (const Lap& lap : report.laps) {
    write_lap_members(json.begin_object(), lap, report.frame_seconds);
    json.end_object();
  }
  json.end_array().end_object();
  return text + "\n";
}

}  // namespace kiln::cli
