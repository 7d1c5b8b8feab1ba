// The typed layer of the bridge: turns functions of events and commands into functions of bytes.
#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>

#include "kiln/events.hpp"

namespace kiln::detail {

// In the order of delivery.
enum class EventKind { Added, Emitted, Changed, Removed };

struct EventBytes {
  Entity entity;
  std::span<const std::byte> before;
  std::span<const std::byte> value;
};

struct EventHandler {
  EventKind kind = EventKind::Emitted;
  const TypeTag* type = nullptr;               // of one that is emitted
  const ComponentLayout* component = nullptr;  // of the other kinds
  std::function<void(const EventBytes&)> call;
};

template <class T>
T copy_from(std::span<const std::byte> bytes) {
  T value{};
  if constexpr (!std::is_trivially_copyable_v<T>) {
    value.resize(bytes.size() / sizeof value[0]);
    if (!bytes.empty()) std::memcpy(value.data(), bytes.data(), bytes.size());
  } else if constexpr (!std::is_empty_v<T>) {
    std::memcpy(&value, bytes.data(), sizeof value);
  }
  return value;
}

template <class Event>
struct EventTraits {
  static_assert(is_blittable<Event>(), "an event must be blittable: trivially copyable, with no pointers");
  static constexpr EventKind kKind = EventKind::Emitted;
  static constexpr const ComponentLayout* kComponent = nullptr;

  static void deliver(auto& function, const EventBytes& event) { function(copy_from<Event>(event.value)); }
};

template <class Event, class T, EventKind Kind>
struct PresenceTraits {
  static constexpr EventKind kKind = Kind;
  static constexpr const ComponentLayout* kComponent = &layout_of<T>();

  static void deliver(auto& function, const EventBytes& event) {
    function(Event{event.entity, copy_from<CopyOf<T>>(event.value)});
  }
};

template <Component T>
struct EventTraits<Added<T>> : PresenceTraits<Added<T>, T, EventKind::Added> {};
template <Component T>
struct EventTraits<Removed<T>> : PresenceTraits<Removed<T>, T, EventKind::Removed> {};

template <Component T>
struct EventTraits<Changed<T>> {
  static_assert(layout_of<T>().size != 0, "a tag has no value to change: subscribe to Added and Removed");
  static constexpr EventKind kKind = EventKind::Changed;
  static constexpr const ComponentLayout* kComponent = &layout_of<T>();

  static void deliver(auto& function, const EventBytes& bytes) {
    Changed<T> event{bytes.entity, copy_from<CopyOf<T>>(bytes.before), copy_from<CopyOf<T>>(bytes.value)};
    // Bytes can differ in their padding alone.
    if constexpr (requires(const T& value) { value == value; }) {
      if (event.before == event.value) return;
    }
    function(std::move(event));
  }
};

template <class Return, class First, class... Rest>
First first_parameter(Return (*)(First, Rest...));
template <class Return, class Class, class First, class... Rest>
First first_parameter(Return (Class::*)(First, Rest...));
template <class Return, class Class, class First, class... Rest>
First first_parameter(Return (Class::*)(First, Rest...) const);
template <class Function>
auto first_parameter(Function) -> decltype(first_parameter(&Function::operator()));

template <class Function>
using FirstParameter = std::remove_cvref_t<decltype(first_parameter(std::declval<Function>()))>;

template <class Function>
EventHandler event_handler(Function function) {
  using Event = FirstParameter<Function>;
  using Traits = EventTraits<Event>;
  return {Traits::kKind, &kTypeTag<Event>, Traits::kComponent,
          [function = std::move(function)](const EventBytes& event) mutable { Traits::deliver(function, event); }};
}

}  // namespace kiln::detail
