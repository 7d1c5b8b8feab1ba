// What a Bridge is made of.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "bridge/command_queue.hpp"
#include "bridge/connections.hpp"
#include "bridge/subscribers.hpp"
#include "kiln/schedule.hpp"

namespace kiln::detail {

struct BridgeState {
  BridgeState(World& simulated, Schedule& systems)
      : world(simulated), schedule(systems), is_second(std::exchange(state_of(world).has_bridge, true)) {}
  BridgeState(const BridgeState&) = delete;
  ~BridgeState() {
    if (is_second) return;
    state_of(world).has_bridge = false;
    state_of(world).events.clear();
  }

  World& world;
  Schedule& schedule;
  bool is_second;  // of its world, and so of no use
  bool is_exchanging = false;
  std::set<std::string> modules;
  std::unordered_map<const TypeTag*, std::shared_ptr<const void>> interfaces;
  CommandQueue commands;
  Connections<std::function<void(FunctionRef<void(const ComponentValue&)>)>> inputs;
  Subscribers subscribers{state_of(world)};
};

}  // namespace kiln::detail
