// Tells at compile time whether a type's bytes mean the same anywhere: it is trivially copyable, and has no pointer.
#pragma once

#include <bit>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "kiln/math.hpp"

namespace kiln::detail {

template <class T>
constexpr bool is_blittable();

template <class T>
struct BytesOf {
  unsigned char bytes[sizeof(T)];
};

// A constant expression cannot bit_cast to a type with a pointer, a reference or a union in it.
template <class T>
concept CastsAsConstant = requires { typename std::bool_constant<(std::bit_cast<T>(BytesOf<T>{}), true)>; };

// Nor can it read padding.
template <class T>
constexpr bool reads_every_byte() {
  unsigned sum = 1;
  for (const unsigned char byte : std::bit_cast<BytesOf<T>>(T{}).bytes) sum += byte;
  return sum != 0;
}

// False too where that cannot be told.
template <class T>
concept Padded = CastsAsConstant<T> && !requires { typename std::bool_constant<reads_every_byte<T>()>; };

// These have unions, but only of numbers.
template <class T>
inline constexpr bool kIsGlmType = false;
template <glm::length_t Length, class T, glm::qualifier Q>
inline constexpr bool kIsGlmType<glm::vec<Length, T, Q>> = true;
template <glm::length_t Columns, glm::length_t Rows, class T, glm::qualifier Q>
inline constexpr bool kIsGlmType<glm::mat<Columns, Rows, T, Q>> = true;
template <class T, glm::qualifier Q>
inline constexpr bool kIsGlmType<glm::qua<T, Q>> = true;

template <std::size_t>
struct AnyMember {
  template <class T>
  operator T() const;
};

template <std::size_t>
struct BlittableMember {
  template <class T>
    requires(is_blittable<T>())
  operator T() const;
  template <class T>
    requires(!is_blittable<T>())
  operator T() const = delete;
};

template <class T, template <std::size_t> class Member, std::size_t... Index>
constexpr bool takes_members(std::index_sequence<Index...>) {
  return requires { T{Member<Index>{}...}; };
}

// Of an aggregate, with each element of an array counted.
template <class T, std::size_t Least, std::size_t Most>
constexpr std::size_t count_members() {
  constexpr std::size_t kTry = Most > 4 * Least + 8 ? 2 * Least + 4 : (Least + Most + 1) / 2;
  if constexpr (Least == Most) {
    return Least;
  } else if constexpr (takes_members<T, AnyMember>(std::make_index_sequence<kTry>())) {
    return count_members<T, kTry, Most>();
  } else {
    return count_members<T, Least, kTry - 1>();
  }
}

template <class T>
constexpr bool is_blittable() {
  if constexpr (std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T>) {
    if constexpr (kIsGlmType<T> || CastsAsConstant<T>) {
      return true;
    } else if constexpr (std::is_aggregate_v<T> && !std::is_union_v<T>) {
      return takes_members<T, BlittableMember>(std::make_index_sequence<count_members<T, 0, sizeof(T)>()>());
    }
  }
  return false;
}

}  // namespace kiln::detail
