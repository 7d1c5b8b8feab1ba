// What the simulation tells ordinary code. Port::on() subscribes to any of these.
//
// Types of events, commands, inputs and interfaces are told apart by an address. Across shared libraries, both sides
// must see the same one: so not across a DLL, nor with hidden visibility.
#pragma once

#include <type_traits>
#include <vector>

#include "kiln/detail/blittable.hpp"
#include "kiln/detail/event_log.hpp"
#include "kiln/field_types.hpp"
#include "kiln/layout.hpp"

namespace kiln {

// A system's parameter, through which it emits events of its own: any blittable struct. It conflicts with no other
// system, and keeps none on one thread. While nobody subscribes to T, emit() does nothing.
template <class T>
class Events {
  static_assert(!std::is_const_v<T>, "name the event's type without const");

 public:
  explicit Events(detail::EventLog* log) : log_(log) {}

  // Whether anybody subscribes, for when the event takes work to make.
  explicit operator bool() const { return log_ != nullptr; }

  void emit(const T& event) const {
    static_assert(detail::is_blittable<T>(), "an event must be blittable: trivially copyable, with no pointers");
    if (log_ != nullptr) log_->add(detail::kTypeTag<T>, &event, sizeof(T));
  }

 private:
  detail::EventLog* log_;
};

// A copy of a component or, for a buffer, of its elements.
template <Component T>
using CopyOf = std::conditional_t<layout_of<T>().storage == Storage::Buffer, std::vector<T>, T>;

// The next three need no system: they are how the world differs from one frame's start to the next.

// An entity has come to have T, as a query sees it: it was loaded, spawned, created or enabled, or was given T.
template <Component T>
struct Added {
  Entity entity;
  CopyOf<T> value;
};

template <Component T>
struct Changed {
  Entity entity;
  CopyOf<T> before;
  CopyOf<T> value;
};

// The reverse of Added. The handle may be stale, and the value is as the frame before began.
template <Component T>
struct Removed {
  Entity entity;
  CopyOf<T> value;
};

}  // namespace kiln
