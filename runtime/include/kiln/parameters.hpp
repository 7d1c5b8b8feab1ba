// What a function that runs on entities can take. Its parameters say what it needs, and `const` what it only reads:
//
//   once for each entity       once for each run of rows                 in both, or alone
//   T&, const T&, T            std::span<T>, <const T>                   const T& for a shared component or a tag
//   T*, const T*: optional     std::optional<std::span<T>>, <const T>    Lookup<T>, <const T>
//   Buffer<T>, <const T>       ReadField<&T::x>, WriteField<&T::x>       Singleton<T>, <const T>
//   Enabled<T>, <const T>                                                Commands&, Arena&, Lane
//   Entity, an Aspect          Entities                                  Events<T>, Time, Links, Assets
//
// An entity matches if it has all the components that are not optional, enabled, and passes the Query's conditions.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "kiln/blob_layout.hpp"
#include "kiln/bytes.hpp"
#include "kiln/lookup.hpp"

namespace kiln {

class Arena;
class Commands;

struct Time {
  float delta = 0;          // the length in seconds of this frame or, in Phase::Fixed, of one step
  double elapsed = 0;       // the sum of all earlier frames, or steps
  std::uint64_t frame = 0;  // or step; from zero
  float blend = 0;          // after Phase::Fixed, how much of a step is left over: from 0 up to 1
};

// The entities of a run of rows.
class Entities {
 public:
  Entities(const Entity* listed, Entity first, std::size_t count) : listed_(listed), first_(first), count_(count) {}

  std::size_t size() const { return count_; }
  Entity operator[](std::size_t row) const {
    return listed_ != nullptr ? listed_[row]
                              : Entity{first_.index + static_cast<std::uint32_t>(row), first_.generation};
  }

 private:
  const Entity* listed_;  // null if their indices follow the first's
  Entity first_;
  std::size_t count_;
};

// An entity's switch for an (enableable) component. A function that takes it runs whether that is on or off.
template <Component T>
class Enabled {
 public:
  Enabled(std::uint64_t* words, std::size_t row) : word_(&words[row / 64]), bit_(std::uint64_t{1} << (row % 64)) {}

  explicit operator bool() const { return (std::atomic_ref(*word_).load(std::memory_order_relaxed) & bit_) != 0; }

  void set(bool enabled) const {
    static_assert(!std::is_const_v<T>, "this switch is read-only");
    if (static_cast<bool>(*this) != enabled) std::atomic_ref(*word_).fetch_xor(bit_, std::memory_order_relaxed);
  }

 private:
  std::uint64_t* word_;
  std::uint64_t bit_;
};

// The component of the only entity that has it. A function that takes it does not run unless there is exactly one.
template <Component T>
class Singleton {
 public:
  Singleton(T& value, Entity entity) : value_(&value), entity_(entity) {}

  T& operator*() const { return *value_; }
  T* operator->() const { return value_; }
  Entity entity() const { return entity_; }

 private:
  T* value_;
  Entity entity_;
};

// Follows links, as World::resolve() does. Only a structural change alters where one leads, so this conflicts with
// nothing.
class Links {
 public:
  explicit Links(detail::Store& store) : store_(&store) {}

  Entity resolve(Link link, Entity holder) const;

 private:
  detail::Store* store_;
};

// Reads the loaded assets, as World::blob() and bytes() do. They are immutable, so this conflicts with nothing.
class Assets {
 public:
  explicit Assets(detail::Store& store) : store_(&store) {}

  template <class T>
  T blob(Asset asset) const {
    const Bytes* bytes = read(asset, &BlobTraits<T>::layout);
    return bytes != nullptr ? T::root(bytes->data()) : T();
  }

  std::span<const std::byte> bytes(Asset asset) const {
    const Bytes* bytes = read(asset, nullptr);
    return bytes != nullptr ? bytes->span() : std::span<const std::byte>();
  }

 private:
  const Bytes* read(Asset asset, const BlobLayout* type) const;

  detail::Store* store_;
};

namespace detail {

template <class Owner, class Value>
Owner owner_of(Value Owner::*);
template <class Owner, class Value>
Value value_of(Value Owner::*);

}  // namespace detail

// One field of a run of rows. With (soa) the values are next to each other, and no other field's column is touched.
template <auto Member, bool Writes>
class FieldSpan {
 public:
  using Owner = decltype(detail::owner_of(Member));
  using Value =
      std::conditional_t<Writes, decltype(detail::value_of(Member)), const decltype(detail::value_of(Member))>;
  static constexpr std::size_t kStride = layout_of<Owner>().soa ? sizeof(Value) : sizeof(Owner);

  FieldSpan(std::byte* first, std::size_t count) : first_(first), count_(count) {}

  std::size_t size() const { return count_; }
  Value& operator[](std::size_t row) const { return *reinterpret_cast<Value*>(first_ + row * kStride); }

 private:
  std::byte* first_;
  std::size_t count_;
};

template <auto Member>
using ReadField = FieldSpan<Member, false>;
template <auto Member>
using WriteField = FieldSpan<Member, true>;

// A job's share of its indices: see SystemOptions::count.
struct Indices {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// One share of a frame's work, which one thread does from start to end. Lanes are numbered alike at any thread count.
struct Lane {
  std::uint32_t number = 0;
};

// A struct that derives from this is one parameter that stands for its members: up to 12, each of a type that a
// function for single entities can take, other aspects included.
//
//   struct Mover : kiln::Aspect {
//     Transform& transform;
//     const Velocity& velocity;
//     void step(float seconds) const { transform.position += velocity.linear * seconds; }
//   };
struct Aspect {};

}  // namespace kiln
