// The simulation as ordinary code sees it: UI, sound and game flow. It has no way to the World. All but send() is for
// the game's thread, outside systems. Functions that it calls must not throw.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "kiln/detail/handlers.hpp"
#include "kiln/query.hpp"

namespace kiln {

namespace detail {
struct BridgeState;
class Connected;
}  // namespace detail

// Keeps a subscription or an input going. Its end stops that at once, also from inside a handler. It may outlive the
// bridge.
class [[nodiscard]] Connection {
 public:
  Connection() = default;
  Connection(Connection&& other) noexcept = default;
  Connection& operator=(Connection&& other) noexcept;
  ~Connection() { end(); }

  void end();

  // Lets it go on for as long as the bridge does.
  void keep() { connected_.reset(); }

 private:
  friend class Port;

  explicit Connection(std::weak_ptr<detail::Connected> connected) : connected_(std::move(connected)) {}

  std::weak_ptr<detail::Connected> connected_;
};

class Port {
 public:
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;

  // `pull` returns a component. It is called at the start of every frame, and its value becomes a singleton. Of several
  // for one component only the newest is called; when the last ends, the singleton gets its defaults.
  template <class Function>
  Connection input(Function pull) {
    return add_input(detail::input_source(std::move(pull)));
  }

  // `handler` takes one event: see kiln/events.hpp. It is called at the start of the next frame. State the Event where
  // the handler's parameter does not.
  template <class Event = void, class Function>
  Connection on(Function handler) {
    using Heard = typename detail::Subject<Event, Function>::type;
    return subscribe(detail::event_handler<Heard>(std::move(handler)), Query());
  }

  // For Added, Changed and Removed: an entity counts only while it also matches the query.
  template <class Event = void, class Function>
  Connection on(const Query& query, Function handler) {
    using Heard = typename detail::Subject<Event, Function>::type;
    static_assert(detail::EventTraits<Heard>::kKind != detail::EventKind::Emitted,
                  "a query cannot pick among a system's own events");
    return subscribe(detail::event_handler<Heard>(std::move(handler)), query);
  }

  // What Bridge::provide() was given for this interface, which lasts as long as the bridge; or null.
  template <class Interface>
  const Interface* find() const {
    return static_cast<const Interface*>(find(detail::kTypeTag<std::remove_cv_t<Interface>>));
  }

  // From any thread. A command is a Commands, or any value for which the bridge has a handler. Commands apply in the
  // order sent, just before the next frame's systems.
  template <class Command>
  void send(Command command) {
    send(detail::kTypeTag<Command>, std::make_shared<Command>(std::move(command)));
  }

 private:
  friend class Bridge;

  explicit Port(std::unique_ptr<detail::BridgeState> state);
  ~Port();

  Connection add_input(detail::InputSource source);
  Connection subscribe(detail::EventHandler handler, const Query& query);
  const void* find(const detail::TypeTag& type) const;
  void send(const detail::TypeTag& type, std::shared_ptr<void> command);

  std::unique_ptr<detail::BridgeState> state_;
};

}  // namespace kiln
