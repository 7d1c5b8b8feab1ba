#include "flight/flight.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <thread>

#include "flight/pacer.hpp"
#include "kiln/components.hpp"

namespace kiln::flight {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr float kEyeHeight = 2;

std::chrono::nanoseconds in_nanoseconds(double seconds) {
  return std::chrono::round<std::chrono::nanoseconds>(Seconds(seconds));
}

}  // namespace

std::vector<SectionInfo> cells_to_fly(const Content& content, std::string_view scene,
                                      std::span<const std::string> groups) {
  std::vector<SectionInfo> sections = content.sections(scene);
  std::erase_if(sections, [&](const SectionInfo& section) {
    return !section.cell || (!section.group.empty() && std::ranges::find(groups, section.group) == groups.end());
  });
  return sections;
}

Flight::Flight(FlightSettings settings)
    : settings_(std::move(settings)),
      world_({.executor = settings_.executor, .log = [this](std::string_view text) { note({std::string(text)}); }}),
      streamer_(world_, {.memory_budget = settings_.memory_budget,
                         .on_trouble = [this](const StreamTrouble& trouble) { note_trouble(trouble); }}) {
  streamer_.prepare_for(schedule_);
}

Result<std::unique_ptr<Flight>> Flight::begin(const Content& content, std::string_view scene, DVec3 start,
                                              FlightSettings settings) {
  std::unique_ptr<Flight> flight(new Flight(std::move(settings)));
  if (flight->settings_.origin_leash) flight->world_.set_origin(start);
  const Result<Instance> instance = flight->streamer_.open(content, scene);
  if (!instance) return instance.error();
  flight->instance_ = *instance;
  for (const std::string& group : flight->settings_.groups) flight->streamer_.set_group(*instance, group, true);
  for (const SectionInfo& section : cells_to_fly(content, scene, flight->settings_.groups)) {
    const CellInfo cell = section.cell.value_or(CellInfo{});
    flight->cells_[cell.size].emplace(std::pair<double, double>(cell.x, cell.z), section.name);
  }
  flight->camera_ = flight->world_.create(Transform{}, Camera{}, Viewport{}, Unsaved{});
  flight->position_ = start;
  flight->viewer_ = flight->streamer_.add_viewer(flight->viewer_at(start));
  flight->settle();
  return flight;
}

Lap Flight::fly(std::size_t frames, FunctionRef<DVec3(std::size_t frame)> position) {
  Lap lap;
  lap.frames.resize(frames);
  const StreamTotals before = streamer_.totals();
  const ThreadMeter meter;
  Pacer pacer(settings_.frame_seconds);
  std::size_t number = 0;
  for (; number < frames && !settings_.must_stop(); ++number) {
    lap.frames[number] = run_frame(position(number));
    lap.most_over_budget = std::max<std::uint64_t>(lap.most_over_budget, streamer_.progress().over_budget);
    lap.most_memory = std::max(lap.most_memory, streamer_.totals().memory);
    report_problems();
    pacer.wait();
  }
  lap.frames.resize(number);
  lap.game_thread = meter.used();
  const StreamTotals after = streamer_.totals();
  lap.sections_loaded = after.sections_loaded - before.sections_loaded;
  lap.sections_unloaded = after.sections_unloaded - before.sections_unloaded;
  lap.bytes_loaded = after.bytes_loaded - before.bytes_loaded;
  lap.late_promotions = after.late_promotions - before.late_promotions;
  return lap;
}

ProcessUsage Flight::settle() {
  // Sections are freed in the background, which nothing tells of.
  constexpr std::chrono::milliseconds kTimeToFree{20};
  streamer_.finish();
  report_problems();
  std::this_thread::sleep_for(kTimeToFree);
  return process_usage();
}

void Flight::start_over(DVec3 position) {
  streamer_.remove_viewer(viewer_);
  streamer_.finish();
  position_ = position;
  viewer_ = streamer_.add_viewer(viewer_at(position));
  settle();
}

Viewer Flight::viewer_at(DVec3 position) const {
  return {.position = position, .load_radius = settings_.radius, .unload_radius = settings_.radius * kUnloadFactor};
}

Frame Flight::run_frame(DVec3 position) {
  Frame frame;
  const std::chrono::nanoseconds late_before = streamer_.totals().late_promotion_time;
  const Clock::time_point began = Clock::now();

  // Any two readings of the clock have one reading's cost between them. The first after a sleep costs more.
  thread_seconds();
  const double idle = thread_seconds();
  const double start = thread_seconds();
  streamer_.move_viewer(viewer_, position);
  streamer_.update(in_nanoseconds(settings_.budget_seconds));
  const double updated = thread_seconds();
  frame.streaming = std::max(0.0, (updated - start) - (start - idle));

  if (settings_.origin_leash && glm::distance(position, world_.origin()) > *settings_.origin_leash) {
    world_.set_origin(position);
    frame.shifting = thread_seconds() - updated;
  }
  aim_camera(position);
  const Result<> status = schedule_.run(world_, static_cast<float>(settings_.frame_seconds));
  frame.cpu = thread_seconds() - start;
  frame.wall = Seconds(Clock::now() - began).count();

  frame.streaming += Seconds(streamer_.totals().late_promotion_time - late_before).count();
  const StreamProgress progress = streamer_.progress();
  const bool is_out_of_memory = progress.over_budget != 0 && progress.loaded + progress.over_budget == progress.wanted;
  frame.outran = !is_out_of_memory && lacks_cell_at(position);
  if (!status) note({status.error().message, true});
  world_.clear_status();
  return frame;
}

// It looks along its -Z, the way that it flies.
void Flight::aim_camera(DVec3 position) {
  const DVec3 step = position - std::exchange(position_, position);
  Transform& camera = *world_.write<Transform>(camera_);
  camera.position = Vec3(position - world_.origin()) + Vec3(0, kEyeHeight, 0);
  if (step == DVec3(0)) return;
  const auto half_yaw = static_cast<float>(std::atan2(-step.x, -step.z) / 2);
  camera.rotation = {0, std::sin(half_yaw), 0, std::cos(half_yaw)};
}

bool Flight::lacks_cell_at(DVec3 position) const {
  for (const auto& [size, cells] : cells_) {
    auto [cell, end] = cells.equal_range({std::floor(position.x / size), std::floor(position.z / size)});
    for (; cell != end; ++cell) {
      if (!streamer_.is_loaded(instance_, cell->second) && !failed_.contains(cell->second)) return true;
    }
  }
  return false;
}

// A section fails again each time that the viewer comes by, and is reported once.
void Flight::note_trouble(const StreamTrouble& trouble) {
  const std::string section = "the section " + std::string(trouble.section);
  if (trouble.kind == StreamTrouble::Kind::Slow) note({section + " is slow to read"});
  if (trouble.kind == StreamTrouble::Kind::Failed && failed_.emplace(trouble.section).second) {
    note({section + " did not load: " + trouble.error.message, true});
  }
}

// Damage is both logged and returned: the failure then takes the place of the warning.
void Flight::note(Problem problem) {
  const std::lock_guard lock(problems_mutex_);
  if (problem.is_failure) {
    std::erase_if(problems_,
                  [&](const Problem& known) { return !known.is_failure && problem.message.ends_with(known.message); });
  }
  problems_.push_back(std::move(problem));
}

void Flight::report_problems() {
  std::unique_lock lock(problems_mutex_);
  const std::vector<Problem> problems = std::exchange(problems_, {});
  lock.unlock();
  for (const Problem& problem : problems) settings_.on_problem(problem);
}

}  // namespace kiln::flight
