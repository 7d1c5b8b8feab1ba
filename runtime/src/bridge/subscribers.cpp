#include "bridge/subscribers.hpp"

#include <utility>

#include "query/query_run.hpp"

namespace kiln::detail {

Subscribers::Listener::Listener(WorldState& world, EventHandler own, std::size_t first)
    : audience(std::shared_ptr<Audience>(world.store, &world.audience)), handler(std::move(own)), first_event(first) {
  world.audience.add(*handler.type);
}

Subscribers::Listener::~Listener() {
  if (const auto all = audience.lock()) all->remove(*handler.type);
}

std::weak_ptr<Connected> Subscribers::add(EventHandler handler, const Query& query) {
  if (handler.kind != EventKind::Emitted)
    return watchers_.add(*world_.store, std::move(handler), QueryRun::conditions_of(query));
  Connections<Listener>& listeners = listeners_[handler.type];
  return listeners.add(world_, std::move(handler), taken_count_ + world_.events.count());
}

void Subscribers::deliver() {
  taken_.clear();
  std::swap(taken_, world_.events);
  taken_count_ += taken_.count();
  watchers_.each([](Watcher& watcher, const bool& /*goes_on*/) { watcher.events = watcher.watch.look(); });

  deliver_watched(EventKind::Added);
  deliver_emitted();
  deliver_watched(EventKind::Changed);
  deliver_watched(EventKind::Removed);
}

void Subscribers::deliver_watched(EventKind kind) {
  watchers_.each([&](Watcher& watcher, const bool& goes_on) {
    if (watcher.handler.kind != kind) return;
    for (const EventBytes& event : watcher.events) {
      if (goes_on) watcher.handler.call(event);
    }
  });
}

void Subscribers::deliver_emitted() {
  std::size_t number = taken_count_ - taken_.count();
  const std::byte* bytes = taken_.bytes();
  for (const EventLog::Run& run : taken_.runs()) {
    Connections<Listener>& listeners = listeners_[run.type];
    for (const std::size_t end = number + run.count; number < end; ++number, bytes += run.size) {
      listeners.each([&](Listener& listener, const bool& /*goes_on*/) {
        if (number >= listener.first_event) listener.handler.call({.value = {bytes, run.size}});
      });
    }
  }
}

}  // namespace kiln::detail
