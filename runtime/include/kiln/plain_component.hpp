// Makes a component of a plain struct, with no schema. It cannot be baked or (soa), and tools see no fields in it.
//
//   template <>
//   struct kiln::ComponentTraits<Heat> : kiln::PlainComponent<Heat, "game.Heat", kiln::kEnableable> {};
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "kiln/detail/blittable.hpp"
#include "kiln/layout.hpp"

namespace kiln {

// As the attributes of a schema. Join them with |.
inline constexpr unsigned kEnableable = 1;
inline constexpr unsigned kShared = 2;
inline constexpr unsigned kBuffer = 4;
inline constexpr unsigned kCleanup = 8;

namespace detail {

template <std::size_t Size>
struct ComponentName {
  constexpr ComponentName(const char (&text)[Size]) {
    for (std::size_t at = 0; at < Size; ++at) characters[at] = text[at];
  }

  // FNV-1a, since XXH3 is not constexpr. So a plain component is never taken for a baked one.
  constexpr std::uint64_t hash() const {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char character : characters) hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001B3;
    return hash ^ (hash >> 32);
  }

  char characters[Size] = {};
};

}  // namespace detail

template <class T, detail::ComponentName Name, unsigned Attributes = 0>
struct PlainComponent {
  static_assert(detail::is_blittable<T>(), "a component must be blittable: trivially copyable, with no pointers");
  static_assert(sizeof(T) <= kMaxComponentSize);
  static_assert(alignof(T) <= kMaxComponentAlignment);
  static_assert((Attributes & (kShared | kBuffer)) != (kShared | kBuffer), "a component cannot be shared and a buffer");
  static_assert((Attributes & (kShared | kBuffer)) == 0 || !std::is_empty_v<T>, "a tag has nothing to store");
  static_assert((Attributes & kShared) == 0 || !detail::Padded<T>,
                "shared values are compared by their bytes: fill the padding with members");

  static constexpr ComponentLayout layout = {
      .name = Name.characters,
      .id = Name.hash(),
      .fingerprint = Name.hash(),
      .size = std::is_empty_v<T> ? 0 : std::uint32_t{sizeof(T)},
      .alignment = alignof(T),
      .storage = (Attributes & kShared) != 0   ? Storage::Shared
                 : (Attributes & kBuffer) != 0 ? Storage::Buffer
                                               : Storage::PerEntity,
      .enableable = (Attributes & kEnableable) != 0,
      .cleanup = (Attributes & kCleanup) != 0,
  };
};

}  // namespace kiln
