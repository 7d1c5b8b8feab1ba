// The types that a component's field can have besides numbers and vectors. All are blittable, and zero means none.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "kiln/hash.hpp"

namespace kiln {

// A handle to an entity in one World. Once the entity is gone, the handle never names another.
struct alignas(8) Entity {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  friend auto operator<=>(const Entity&, const Entity&) = default;
};

// A text, as its hash.
struct Name {
  std::uint64_t hash = 0;

  static Name of(std::string_view text) { return {hash_name(text)}; }
  explicit operator bool() const { return hash != 0; }
  friend auto operator<=>(const Name&, const Name&) = default;
};

// An asset, as the hash of its path. The catalog maps it to content.
struct Asset {
  std::uint64_t id = 0;

  static Asset of(std::string_view path) { return {hash_name(path)}; }
  explicit operator bool() const { return id != 0; }
  friend auto operator<=>(const Asset&, const Asset&) = default;
};

// A soft reference to an entity that may not be loaded.
struct Link {
  Name scene = {};  // none: the scene that holds the link
  Name id = {};

  explicit operator bool() const { return static_cast<bool>(id); }
  friend auto operator<=>(const Link&, const Link&) = default;
};

// Up to Capacity bytes of UTF-8, inline and padded with zeros.
template <std::size_t Capacity>
struct Text {
  char bytes[Capacity] = {};

  std::string_view view() const {
    const std::string_view all(bytes, Capacity);
    return all.substr(0, all.find('\0'));
  }

  // Leaves the text as it was, and returns false, if the new one does not fit.
  bool assign(std::string_view text) {
    if (text.size() > Capacity) return false;
    Text padded;
    text.copy(padded.bytes, text.size());
    *this = padded;
    return true;
  }

  friend bool operator==(const Text&, const Text&) = default;
};

}  // namespace kiln

template <>
struct std::hash<kiln::Entity> {
  std::size_t operator()(kiln::Entity entity) const noexcept {
    return std::size_t{entity.generation} << 32 | entity.index;
  }
};

template <>
struct std::hash<kiln::Name> {
  std::size_t operator()(kiln::Name name) const noexcept { return name.hash; }
};

template <>
struct std::hash<kiln::Asset> {
  std::size_t operator()(kiln::Asset asset) const noexcept { return asset.id; }
};

template <>
struct std::hash<kiln::Link> {
  std::size_t operator()(kiln::Link link) const noexcept { return 31 * link.scene.hash + link.id.hash; }
};
