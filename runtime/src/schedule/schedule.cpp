#include "kiln/world.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "schedule/frame.hpp"
#include "schedule/plan.hpp"

namespace kiln {
namespace detail {

struct ScheduleState {
  Result<> prepare() {
    if (!std::isfinite(step) || step <= 0) return Error{ErrorCode::Misuse, "the fixed step must be a positive time"};
    if (!has_new_systems || is_running) return {};
    auto planned = plan_segments(systems);
    if (!planned) return planned.error();
    segments = *std::move(planned);
    has_new_systems = false;
    return {};
  }

  // How many fixed steps a frame of this length brings.
  std::uint32_t take_steps(float delta) {
    if (delta > 0) unstepped += delta;
    const double steps = std::floor(unstepped / step);
    unstepped = std::max(0.0, unstepped - steps * step);
    return static_cast<std::uint32_t>(std::min<double>(steps, most_steps));
  }

  std::deque<System> systems;
  std::vector<std::pair<std::vector<Term>, Query>> expected_writes;
  std::vector<Segment> segments;
  bool has_new_systems = false;  // one that a system adds starts with the next frame
  bool is_running = false;
  std::vector<Started> wave;

  float step = 1.0F / 60;
  std::uint32_t most_steps = 8;
  double unstepped = 0;
  Time fixed_time;
};

void each_writer(const Schedule& schedule, WriterVisitor visit) {
  for (const System& system : schedule.state_->systems)
    visit(system.body.signature.terms, QueryRun::conditions_of(system.options.query));
  for (const auto& [terms, query] : schedule.state_->expected_writes) visit(terms, QueryRun::conditions_of(query));
}

void mark_built_in(Schedule& schedule) {
  for (System& system : schedule.state_->systems) system.is_built_in = true;
}

}  // namespace detail

Schedule::Schedule() : state_(std::make_unique<detail::ScheduleState>()) {}
Schedule::Schedule(Schedule&& other) noexcept = default;
Schedule& Schedule::operator=(Schedule&& other) noexcept = default;
Schedule::~Schedule() = default;

void Schedule::insert(std::string&& name, SystemOptions&& options, detail::SystemBody&& body) {
  state_->systems.emplace_back(std::move(name), std::move(options), std::move(body));
  state_->has_new_systems = true;
}

void Schedule::expect_write(const ComponentLayout& layout, const Query& query) {
  using namespace detail;
  std::vector<Term> terms = {{&layout, Need::Present, Access::Write, Fetch::Values}};
  if (layout.enableable) terms.push_back({&layout, Need::Present, Access::Write, Fetch::Bits});
  state_->expected_writes.emplace_back(std::move(terms), query);
}

void Schedule::set_fixed_step(float seconds, std::uint32_t most_steps) {
  state_->step = seconds;
  state_->most_steps = most_steps;
}

Result<std::vector<std::vector<std::string>>> Schedule::plan() {
  if (const Result<> prepared = state_->prepare(); !prepared) return prepared.error();
  std::vector<std::vector<std::string>> groups;
  for (const detail::Segment& segment : state_->segments) {
    for (const auto& wave : segment.waves) {
      std::ranges::transform(wave, std::back_inserter(groups.emplace_back()), &detail::System::name);
    }
  }
  return groups;
}

Result<> Schedule::run(World& world, float delta, Timeline* timeline) {
  detail::WorldState& state = detail::state_of(world);
  detail::Reporter& reporter = state.store->reporter();
  if (state_->is_running || state.in_frame || state.store->is_iterating()) {
    return reporter.keep({ErrorCode::Misuse, "a schedule cannot run inside a system or each()"});
  }
  if (!std::isfinite(delta)) return reporter.keep({ErrorCode::Misuse, "a frame's length must be finite"});
  if (const Result<> prepared = state_->prepare(); !prepared) return reporter.keep(prepared.error());
  state_->is_running = state.in_frame = true;
  state.arena.reset();
  detail::Frame frame(world, timeline, state_->wave);

  Time time = state.time;
  time.delta = delta;
  state.time = time;
  frame.run(state_->segments, Phase::Early);

  const float step = state_->step;
  for (std::uint32_t steps = state_->take_steps(delta); steps != 0; --steps) {
    state_->fixed_time.delta = step;
    state.time = state_->fixed_time;
    frame.run(state_->segments, Phase::Fixed);
    state_->fixed_time.elapsed += step;
    ++state_->fixed_time.frame;
  }

  time.blend = std::min(static_cast<float>(state_->unstepped / step), std::nextafter(1.0F, 0.0F));
  state.time = time;
  for (const Phase phase : {Phase::Update, Phase::Derive, Phase::Late}) frame.run(state_->segments, phase);
  state.time.elapsed += delta;
  ++state.time.frame;
  state_->is_running = state.in_frame = false;
  if (detail::Observer* observer = state.store->observer()) observer->end_frame();
  return world.status();
}

}  // namespace kiln
