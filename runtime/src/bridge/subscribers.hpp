// Who has subscribed to what, and the delivery of one frame's events to them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include "bridge/connections.hpp"
#include "bridge/watch.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {

class Subscribers {
 public:
  explicit Subscribers(WorldState& world) : world_(world) {}

  std::weak_ptr<Connected> add(EventHandler handler, const Query& query);

  // What the handlers cause is left for the next call.
  void deliver();

 private:
  // Of a system's own events. It is in the world's audience for as long as it lasts.
  struct Listener {
    Listener(WorldState& world, EventHandler own, std::size_t first);
    Listener(const Listener&) = delete;
    ~Listener();

    std::weak_ptr<Audience> audience;
    EventHandler handler;
    std::size_t first_event;  // it hears none that was emitted before it subscribed
  };

  struct Watcher {
    Watcher(Store& store, EventHandler own, const Conditions& conditions)
        : handler(std::move(own)), watch(store, handler.kind, *handler.component, conditions) {}

    EventHandler handler;
    Watch watch;
    std::span<const EventBytes> events;
  };

  void deliver_watched(EventKind kind);
  void deliver_emitted();

  WorldState& world_;
  std::unordered_map<const TypeTag*, Connections<Listener>> listeners_;
  Connections<Watcher> watchers_;
  EventLog taken_;
  std::size_t taken_count_ = 0;  // of all events so far
};

}  // namespace kiln::detail
