#include "schedule/frame.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace kiln::detail {

void Frame::run(std::span<const Segment> segments, Phase phase) {
  for (const Segment& segment : segments) {
    if (segment.phase != phase) continue;
    if (System& first = *segment.systems.front(); first.takes_world()) {
      announce(first);
      trace(first.name(), [&] { first.body.on_world(world_); });
      continue;
    }
    for (const auto& wave : segment.waves) state_.store->observer() != nullptr ? run_in_turn(wave) : run_wave(wave);
    play_commands(segment);
  }
}

// One at a time, so that the observer can tell who did what.
void Frame::run_in_turn(std::span<System* const> systems) {
  for (System* const& system : systems) {
    announce(*system);
    run_wave({&system, 1});
  }
}

void Frame::announce(const System& system) const {
  if (Observer* observer = state_.store->observer()) observer->begin_system(system.name(), system.is_built_in);
}

void Frame::run_wave(std::span<System* const> systems) {
  const Store::Iteration iteration(*state_.store);
  wave_.clear();
  std::size_t lanes = 0;
  for (System* system : systems) {
    const Audience* audience = state_.audience_of(system->body.signature);
    QueryRun& run = QueryRun::of(system->options.query, state_.store);
    if (system->only_emits && audience == nullptr) {
      run.skip();
      continue;
    }
    RunSettings settings{.signature = system->body.signature,
                         .parallel = system->parallel,
                         .time = state_.time,
                         .arena = &state_.arena,
                         .audience = audience,
                         .first_lane = lanes_ + static_cast<std::uint32_t>(lanes),
                         .batch = system->options.batch};
    if (system->options.count) {
      settings.indices = system->options.count();
    } else if (!takes_entities(settings.signature) && !has_conditions(QueryRun::conditions_of(system->options.query))) {
      settings.indices = 1;
    }
    lanes += run.start(settings);
    wave_.push_back({system, &run, lanes});
  }
  parallel_for(state_.executor, lanes, [&](std::size_t lane) { run_lane(lane); });
  for (const Started& started : wave_) started.run->finish();
  lanes_ += static_cast<std::uint32_t>(lanes);
}

void Frame::run_lane(std::size_t lane) {
  const auto started = std::ranges::upper_bound(wave_, lane, {}, &Started::lanes_end);
  const std::size_t first = started != wave_.begin() ? (started - 1)->lanes_end : 0;
  const System& system = *started->system;
  const AccessChecker::Running running(state_.checker.get(), system.declaration);
  trace(system.name(), [&] { started->run->run_lane(lane - first, system.body.on_rows); });
}

void Frame::play_commands(const Segment& segment) {
  for (System* system : segment.systems) {
    QueryRun& run = QueryRun::of(system->options.query, state_.store);
    if (!std::ranges::all_of(run.commands(), &Commands::empty)) {
      if (Observer* observer = state_.store->observer()) observer->begin_commands(system->name());
      trace("commands", [&] {
        for (Commands& commands : run.commands()) world_.apply(commands);
      });
    }
    run.forget_commands();
  }
}

void Frame::trace(std::string_view name, FunctionRef<void()> work) const {
  if (timeline_ == nullptr) return work();
  const Timeline::Clock::time_point begin = Timeline::Clock::now();
  work();
  timeline_->add(name, begin);
}

}  // namespace kiln::detail
