// What a Bridge is made of.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "bridge/command_queue.hpp"
#include "bridge/inputs.hpp"
#include "bridge/subscribers.hpp"
#include "kiln/world.hpp"

namespace kiln::detail {

struct BridgeState {
  BridgeState(World& simulated, Schedule& systems)
      : world(simulated), schedule(systems), is_second(std::exchange(state_of(world).has_bridge, true)) {}
  BridgeState(const BridgeState&) = delete;
  ~BridgeState() {
    if (is_second || has_lost_its_world()) return;
    state_of(world).has_bridge = false;
    state_of(world).events.clear();
  }

  // The World has been assigned another.
  bool has_lost_its_world() const { return store.expired(); }

  World& world;
  std::weak_ptr<Store> store = state_of(world).store;
  Schedule& schedule;
  bool is_second;  // of its world, and so of no use
  bool is_exchanging = false;
  std::set<std::string> modules;
  std::unordered_map<const TypeTag*, std::shared_ptr<const void>> interfaces;
  CommandQueue commands;
  Inputs inputs;
  Subscribers subscribers{state_of(world)};
};

}  // namespace kiln::detail
