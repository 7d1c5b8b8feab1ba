// Orders a schedule's systems, and groups those that can run at once.
#pragma once

#include <deque>
#include <vector>

#include "kiln/world.hpp"
#include "world/access_checker.hpp"

namespace kiln::detail {

struct System {
  System(std::string name, SystemOptions system_options, SystemBody system_body);

  const std::string& name() const { return declaration.system; }
  bool takes_world() const { return static_cast<bool>(body.on_world); }

  SystemOptions options;
  SystemBody body;
  Declaration declaration;
  bool parallel = false;
  bool is_built_in = false;
  bool only_emits = false;  // so it need not run while nobody subscribes
};

// The systems of one phase that run between two playbacks of commands; or one that takes the World.
struct Segment {
  Phase phase = Phase::Update;
  std::vector<System*> systems;             // in order
  std::vector<std::vector<System*>> waves;  // the same, in groups that run at once
};

Result<std::vector<Segment>> plan_segments(std::deque<System>& systems);

}  // namespace kiln::detail
