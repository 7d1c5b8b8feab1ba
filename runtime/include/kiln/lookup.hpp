// Reaches one component of any entity. As a system's parameter it declares that access: Lookup<const T> only reads.
#pragma once

#include <cstring>
#include <type_traits>

#include "kiln/detail/storage.hpp"

namespace kiln {

// Stands in for a pointer to an (soa) component, whose fields lie apart. It holds a copy, and when it goes writes back
// the fields that have changed.
template <class T>
class Gathered {
 public:
  Gathered(detail::Store& store, Entity entity, detail::Version now) : store_(store), entity_(entity), now_(now) {
    const detail::Cell cell = detail::find_cell(store, entity, layout_of<T>());
    if (cell.chunk == nullptr || !detail::read_cell(cell, reinterpret_cast<std::byte*>(&value_))) entity_ = {};
    if constexpr (!std::is_const_v<T>) std::memcpy(before_, &value_, sizeof value_);
  }
  Gathered(const Gathered&) = delete;
  Gathered& operator=(const Gathered&) = delete;

  ~Gathered() {
    if constexpr (!std::is_const_v<T>) {
      // The row may have moved meanwhile.
      const detail::Cell cell = detail::find_cell(store_, entity_, layout_of<T>());
      if (cell.chunk != nullptr)
        detail::write_cell(store_, cell, before_, reinterpret_cast<const std::byte*>(&value_), now_);
    }
  }

  explicit operator bool() const { return static_cast<bool>(entity_); }
  bool operator==(std::nullptr_t) const { return !entity_; }
  T& operator*() const { return value_; }
  T* operator->() const { return &value_; }

 private:
  detail::Store& store_;
  Entity entity_;
  detail::Version now_;
  mutable std::remove_const_t<T> value_{};
  std::byte before_[std::is_const_v<T> ? 1 : sizeof(T)];
};

// Hold it as `auto`, and the code is the same with or without (soa). It lasts until the next structural change. One for
// reading no longer sees changes once its column has been promoted. One for writing counts as a change only when it is
// made.
template <Component T>
using Pointer = std::conditional_t<layout_of<T>().soa, Gathered<T>, T*>;

template <Component T>
class Lookup {
 public:
  Lookup(detail::Store& store, const detail::Locator& locator, detail::Version now)
      : store_(&store), locator_(&locator), now_(std::is_const_v<T> ? detail::kReading : now) {}

  bool has(Entity entity) const { return cell(entity).chunk != nullptr; }

  // Null if the entity does not have it. Unless T is const, it promotes the column and counts as a change.
  Pointer<T> operator[](Entity entity) const {
    static_assert(!detail::kIsTag<T>, "a tag has no value: use has()");
    static_assert(!detail::is_stored_as<T>(Storage::Buffer), "a buffer has many values: use buffer()");
    static_assert(detail::check_writable<T>());
    if constexpr (layout_of<T>().soa) {
      return {*store_, entity, now_};
    } else if constexpr (std::is_const_v<T> && detail::is_stored_as<T>(Storage::PerEntity)) {
      if (T* value = locator_->find<T>(entity)) [[likely]]
        return value;
      return reinterpret_cast<T*>(detail::find_and_index(*store_, entity, layout_of<T>()));
    } else {
      return reinterpret_cast<T*>(detail::find_value(*store_, entity, layout_of<T>(), now_));
    }
  }

  Buffer<T> buffer(Entity entity) const {
    static_assert(detail::is_stored_as<T>(Storage::Buffer), "this component is not declared (buffer)");
    return {reinterpret_cast<detail::BufferHeader*>(detail::find_value(*store_, entity, layout_of<T>(), now_)),
            &detail::pool_of(*store_)};
  }

  // Whether the entity has the component and it is not disabled.
  bool enabled(Entity entity) const { return detail::is_enabled(cell(entity)); }

  // No structural change, and safe from several threads. False if the entity does not have it.
  bool set_enabled(Entity entity, bool enabled) const {
    static_assert(!std::is_const_v<T> && layout_of<T>().enableable,
                  "this needs write access to an (enableable) component");
    return detail::set_enabled(*store_, cell(entity), enabled, now_);
  }

 private:
  detail::Cell cell(Entity entity) const { return detail::find_cell(*store_, entity, layout_of<T>()); }

  detail::Store* store_;
  const detail::Locator* locator_;
  detail::Version now_;
};

}  // namespace kiln
