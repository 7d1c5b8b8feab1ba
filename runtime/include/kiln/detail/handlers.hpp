// The typed layer of the bridge: turns functions of events and commands into functions of bytes.
#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "kiln/detail/storage.hpp"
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

// For values whose bytes differ, which may be in their padding alone.
template <Component T>
bool compare_equal(std::span<const std::byte> one, std::span<const std::byte> other) {
  if constexpr (requires(const T& value) { value == value; }) {
    return copy_from<CopyOf<T>>(one) == copy_from<CopyOf<T>>(other);
  } else {
    return false;
  }
}

struct InputSource {
  const ComponentLayout* component = nullptr;
  bool (*equal)(std::span<const std::byte>, std::span<const std::byte>) = nullptr;
  std::span<const std::byte> defaults;
  std::function<void(std::byte* value)> pull;
};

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
    if (compare_equal<T>(bytes.before, bytes.value)) return;
    function(Changed<T>{bytes.entity, copy_from<CopyOf<T>>(bytes.before), copy_from<CopyOf<T>>(bytes.value)});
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

// The type that is stated, or else that of the function's first parameter.
template <class Stated, class Function>
struct Subject : std::remove_cvref<Stated> {};
template <class Function>
struct Subject<void, Function> : std::remove_cvref<decltype(first_parameter(std::declval<Function>()))> {};

// So that a std::function can hold one that only moves.
template <class Function>
auto shared(Function function) {
  return std::make_shared<Function>(std::move(function));
}

template <class Event, class Function>
EventHandler event_handler(Function function) {
  using Traits = EventTraits<Event>;
  return {Traits::kKind, &kTypeTag<Event>, Traits::kComponent,
          [held = shared(std::move(function))](const EventBytes& event) { Traits::deliver(*held, event); }};
}

template <class Function>
InputSource input_source(Function function) {
  using T = std::remove_cvref_t<decltype(function())>;
  static_assert(Component<T>, "an input is a component");
  static_assert(is_stored_as<T>(Storage::PerEntity) && !kIsTag<T>, "an input is no tag, buffer or shared component");
  return {&layout_of<T>(), compare_equal<T>, default_value<T>().bytes,
          [held = shared(std::move(function))](std::byte* bytes) {
            const T value = (*held)();
            std::memcpy(bytes, &value, sizeof value);
          }};
}

}  // namespace kiln::detail
