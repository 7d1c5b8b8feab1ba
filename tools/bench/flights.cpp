#include "flights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "file_calls.hpp"
#include "kiln/components.hpp"
#include "memory.hpp"
#include "programs.hpp"
#include "projects/open_world.hpp"

namespace kiln::bench {
namespace {

constexpr double kCell = OpenWorld::kCellSize;
constexpr double kMetresInFrame = kCell / 4;
constexpr double kFlightRadius = 4 * kCell;
constexpr double kOriginLeash = 1000;

struct Itinerary {
  std::vector<DVec3> positions;  // in each frame of a lap, which ends where it begins
  std::size_t laps = 1;
  double radius = kFlightRadius;
  bool is_cold = true;
};

OpenWorld large_world(const Bakery& bakery) {
  return OpenWorld::of_about(10 * bakery.entities());
}

// A small run hurries, since it only checks results.
double frame_seconds_for(const Bakery& bakery) {
  return std::clamp(static_cast<double>(bakery.entities()) / 1e6, 0.05, 1.0) / 240;
}

// In a process of its own, whose memory then does not stay with this one.
std::filesystem::path baked_open_world(const Bakery& bakery, OpenWorld world, Medium medium) {
  world.has_relative_cells = medium == Medium::Relative;
  const std::filesystem::path loose =
      bakery.folder() / fmt::format("{}_world_{}", world.has_relative_cells ? "relative" : "open", world.side);
  if (!exists(loose)) {
    const std::filesystem::path project = loose.string() + "_source";
    world.write(project);
    run_program({KILN_COMMAND, "bake", project, "-o", loose, "--no-cache"});
    remove_all(project);
  }
  const std::filesystem::path pack = loose.string() + (medium == Medium::Pack ? ".kpack" : "_stored.kpack");
  if (medium == Medium::Pack && !exists(pack)) run_program({KILN_COMMAND, "pack", loose, "-o", pack});
  if (medium == Medium::StoredPack && !exists(pack)) run_program({KILN_COMMAND, "pack", loose, "-o", pack, "--store"});
  return medium == Medium::Pack || medium == Medium::StoredPack ? pack : loose;
}

std::vector<DVec3> positions_along(const flight::Route& route) {
  std::vector<DVec3> positions(static_cast<std::size_t>(route.length() / kMetresInFrame) + 1);
  for (std::size_t frame = 0; frame < positions.size(); ++frame) {
    positions[frame] = route.at(static_cast<double>(frame + 1) * kMetresInFrame);
  }
  return positions;
}

std::vector<DVec3> around_square(double low, double high) {
  return positions_along(flight::Route({{low, 0, low}, {high, 0, low}, {high, 0, high}, {low, 0, high}}));
}

double distance_to_cell(const OpenWorld& world, DVec3 position, std::size_t cell) {
  const auto gap = [](double at, std::size_t number) {
    return std::max(0.0, std::abs(at - (static_cast<double>(number) + 0.5) * kCell) - kCell / 2);
  };
  const double x = gap(position.x, cell % world.side);
  const double z = gap(position.z, cell / world.side);
  return std::sqrt(x * x + z * z);
}

std::set<std::size_t> cells_in_reach(const OpenWorld& world, DVec3 position, double radius) {
  std::set<std::size_t> cells;
  for (std::size_t cell = 0; cell < world.side * world.side; ++cell) {
    if (distance_to_cell(world, position, cell) <= radius) cells.insert(cell);
  }
  return cells;
}

std::uint64_t count_sections_due(const OpenWorld& world, const Itinerary& itinerary) {
  std::set<std::size_t> loaded = cells_in_reach(world, itinerary.positions.back(), itinerary.radius);
  std::uint64_t due = 0;
  for (std::size_t frame = 0; frame < itinerary.laps * itinerary.positions.size(); ++frame) {
    const DVec3 position = itinerary.positions[frame % itinerary.positions.size()];
    std::erase_if(loaded, [&](std::size_t cell) {
      return distance_to_cell(world, position, cell) > itinerary.radius * flight::kUnloadFactor;
    });
    for (const std::size_t cell : cells_in_reach(world, position, itinerary.radius))
      due += loaded.insert(cell).second ? 1 : 0;
  }
  return due;
}

// After all the coming and going, the world must hold what the generator put around the viewer, and the camera.
bool holds_what_was_generated(flight::Flight& flight, const OpenWorld& world, DVec3 position, double radius) {
  position += DVec3(0.25, 0, 0.25);  // so that no cell is exactly a radius away
  flight.start_over(position);
  const std::size_t cells = cells_in_reach(world, position, radius).size();
  return flight.world().entity_count() == cells * world.entities_in_cell() + 1 &&
         flight.world().count(Query().with<Velocity>()) == cells * world.turns && flight.world().check_invariants();
}

FlightRecord record_flight(Bakery& bakery, const OpenWorld& world, Medium medium, const Itinerary& itinerary) {
  const std::filesystem::path baked = baked_open_world(bakery, world, medium);
  FlightRecord record{.sections_due = count_sections_due(world, itinerary), .is_right = true};
  if (itinerary.is_cold) record.eviction = evict_from_page_cache(baked);
  lock_code_in_memory();
  release_freed_memory();
  record.before = flight::process_usage();

  const auto print_problem = [&](const flight::Problem& problem) {
    fmt::print(stderr, "kiln-bench: {}\n", problem.message);
    record.is_right &= !problem.is_failure;
  };
  const std::vector<DVec3>& positions = itinerary.positions;
  const std::uint64_t calls_at_first = file_calls_of_this_thread();
  const flight::ThreadMeter meter;
  const Content content = check(Content::open(baked));
  const bool has_read = medium != Medium::Pack || meter.used().reads != 0;
  if (file_calls_of_this_thread() == calls_at_first || !has_read)
    throw std::runtime_error("calls on files are not being counted");
  const auto flight = check(
      flight::Flight::begin(content, OpenWorld::kScene, positions.back(),
                            {.radius = itinerary.radius,
                             .frame_seconds = frame_seconds_for(bakery),
                             .budget_seconds = kStreamingBudget,
                             .origin_leash = medium == Medium::Relative ? std::optional(kOriginLeash) : std::nullopt,
                             .on_problem = print_problem}));
  while (record.laps.size() < itinerary.laps) {
    const std::uint64_t calls_before = file_calls_of_this_thread();
    flight::Lap lap = flight->fly(positions.size(), [&](std::size_t frame) { return positions[frame]; });
    record.file_calls += file_calls_of_this_thread() - calls_before;
    lap.settled = flight->settle();
    record.laps.push_back(std::move(lap));
  }
  record.is_right &= holds_what_was_generated(*flight, world, positions.back(), itinerary.radius);
  return record;
}

}  // namespace

FlightRecord sweep_whole_world(Bakery& bakery, Medium medium) {
  const OpenWorld world = large_world(bakery);
  const auto last = static_cast<std::int32_t>(world.side - 1);
  std::vector<CellInfo> edges;
  for (std::int32_t z = 0; z <= last; ++z) edges.insert(edges.end(), {{0, z, kCell}, {last, z, kCell}});
  return record_flight(bakery, world, medium, {positions_along(flight::Route::sweeping(edges, kFlightRadius))});
}

FlightRecord teleport_around(Bakery& bakery, Medium medium) {
  constexpr std::size_t kJumps = 8;
  constexpr std::size_t kFramesAtEach = 60;
  const OpenWorld world = large_world(bakery);
  const double spacing = static_cast<double>(world.side) * kCell / kJumps;
  Itinerary itinerary{.radius = 2 * kFlightRadius};
  for (std::size_t jump = 0; jump < kJumps; ++jump) {
    const DVec3 place(static_cast<double>(jump) + 0.5, 0, static_cast<double>(jump * 3 % kJumps) + 0.5);
    itinerary.positions.insert(itinerary.positions.end(), kFramesAtEach, place * spacing);
  }
  return record_flight(bakery, world, medium, itinerary);
}

FlightRecord fly_ten_laps(Bakery& bakery, Medium medium) {
  const OpenWorld world = large_world(bakery);
  const double width = static_cast<double>(world.side) * kCell;
  return record_flight(bakery, world, medium, {around_square(0.425 * width, 0.575 * width), 10});
}

FlightRecord circle_the_corner(Bakery& bakery, bool in_small_world) {
  const OpenWorld large = large_world(bakery);
  const OpenWorld small{large.side / 10, large.turns};
  const double width = static_cast<double>(small.side) * kCell;
  const Itinerary itinerary{around_square(0.05 * width, 0.65 * width), 5, 0.25 * width, false};
  return record_flight(bakery, in_small_world ? small : large, Medium::Loose, itinerary);
}

}  // namespace kiln::bench
