// Runs the segments of one frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "query/query_run.hpp"
#include "schedule/plan.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {

// A system whose turn it is. The lanes of a wave are numbered through all its systems.
struct Started {
  System* system = nullptr;
  QueryRun* run = nullptr;
  std::size_t lanes_end = 0;
};

class Frame {
 public:
  // `wave` is scratch, kept from frame to frame.
  Frame(World& world, Timeline* timeline, std::vector<Started>& wave)
      : world_(world), state_(state_of(world)), timeline_(timeline), wave_(wave) {}

  void run(std::span<const Segment> segments, Phase phase);

 private:
  void run_in_turn(std::span<System* const> systems);
  void announce(const System& system) const;
  void run_wave(std::span<System* const> systems);
  void run_lane(std::size_t lane);
  void play_commands(const Segment& segment);

  // Runs `work`, as a span of the timeline if there is one.
  void trace(std::string_view name, FunctionRef<void()> work) const;

  World& world_;
  WorldState& state_;
  Timeline* timeline_;
  std::vector<Started>& wave_;
  std::uint32_t lanes_ = 0;  // so far in this frame
};

}  // namespace kiln::detail
