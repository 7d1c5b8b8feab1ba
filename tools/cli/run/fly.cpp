#include "run/fly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "console/streams.hpp"
#include "console/wording.hpp"
#include "run/flight_report.hpp"
#include "run/stop_request.hpp"

namespace kiln::cli {
namespace {

constexpr double kCellsInRadius = 4;
constexpr double kLongestDefaultLap = 60;  // in seconds
constexpr double kMostFlownFrames = 10'000'000;

void check_groups(const Content& content, std::string_view scene, std::span<const std::string> groups) {
  std::set<std::string_view> known;
  for (const SectionInfo& section : content.sections(scene)) known.insert(section.group);
  known.erase("");
  for (const std::string& group : groups) {
    if (known.contains(group)) continue;
    throw Failure(fmt::format("{} has no group {}{}", printable(scene), in_quotes(group),
                              suggestion(group, std::vector(known.begin(), known.end()))));
  }
}

std::vector<CellInfo> cells_of(const Content& content, std::string_view scene, std::span<const std::string> groups) {
  check_groups(content, scene, groups);
  std::vector<CellInfo> cells;
  for (const SectionInfo& section : flight::cells_to_fly(content, scene, groups)) {
    cells.push_back(section.cell.value_or(CellInfo{}));
  }
  if (!cells.empty()) return cells;
  throw Failure(fmt::format("{} has no cells to fly over; give it a \"cell_size\", or switch a group on with --group",
                            printable(scene)));
}

double usual_size(std::span<const CellInfo> cells) {
  std::map<double, std::size_t> counts;
  for (const CellInfo& cell : cells) ++counts[cell.size];
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace

ExitStatus fly_through(const Content& content, std::string_view scene, const FlyOptions& options, const Frames& frames,
                       Executor& executor) {
  if (frames.seconds == 0) throw Failure("--fly needs a --dt above 0", ExitStatus::WrongUsage);

  if (options.laps == 0U || frames.count == 0U) throw Failure("--fly needs a frame to fly", ExitStatus::WrongUsage);
  const std::vector<CellInfo> cells = cells_of(content, scene, options.groups);
  const double radius = options.radius.value_or(kCellsInRadius * usual_size(cells));
  const flight::Route route =
      options.route.empty() ? flight::Route::sweeping(cells, radius) : flight::Route(options.route);
  const double speed = options.speed.value_or(std::max(radius, route.length() / kLongestDefaultLap));
  const double step = speed * frames.seconds;
  // A route of one point has no laps to count: it hovers.
  const double lap_frames = route.length() > 0 ? std::ceil(route.length() / step) : frames.count.value_or(1);
  double frames_left = frames.count && !options.laps ? *frames.count : lap_frames * options.laps.value_or(1);
  if (frames.count) frames_left = std::min<double>(frames_left, *frames.count);
  if (frames_left > kMostFlownFrames) {
    throw Failure(fmt::format("this flight would take over {} frames; raise --speed or --dt", kMostFlownFrames),
                  ExitStatus::WrongUsage);
  }

  FlightReport report{.scene = scene,
                      .length = route.length(),
                      .speed = speed,
                      .radius = radius,
                      .frame_seconds = frames.seconds,
                      .budget_seconds = options.budget_seconds};
  const auto print_problem = [&](const flight::Problem& problem) {
    report.failures += problem.is_failure ? 1 : 0;
    (problem.is_failure ? print_error : print_warning)(problem.message);
  };
  print_message(fmt::format("Flying over {} of {} for {}\n", count_of(cells.size(), "cell"), printable(scene),
                            time_text(frames_left * frames.seconds)));
  const StopRequest stop;
  const auto begun = flight::Flight::begin(content, scene, route.at(0),
                                           {.radius = radius,
                                            .frame_seconds = report.frame_seconds,
                                            .budget_seconds = report.budget_seconds,
                                            .memory_budget = options.memory,
                                            .groups = options.groups,
                                            .origin_leash = options.origin_leash,
                                            .executor = &executor,
                                            .on_problem = print_problem,
                                            .must_stop = StopRequest::has_come});
  if (!begun) throw Failure(begun.error().message);
  flight::Flight& flight = **begun;
  while (frames_left > 0 && (report.laps.empty() || !StopRequest::has_come())) {
    const double this_lap = std::min(frames_left, lap_frames);
    flight::Lap& lap = report.laps.emplace_back(flight.fly(static_cast<std::size_t>(this_lap), [&](std::size_t frame) {
      return route.at(static_cast<double>(frame + 1) * step);
    }));
    lap.settled = flight.settle();
    frames_left -= this_lap;
  }
  if (std::ranges::all_of(report.laps, [](const flight::Lap& lap) { return lap.sections_loaded == 0; }))
    print_warning("no section loaded during the flight, so its figures say nothing of streaming");
  print_data(options.json ? flight_as_json(report) : flight_as_text(report));
  return report.failures == 0 ? ExitStatus::Done : ExitStatus::Failed;
}

}  // namespace kiln::cli
