// Finds the types of an aspect's members.
#pragma once

#include <cstddef>
#include <utility>

#include "kiln/parameters.hpp"

namespace kiln::detail {

inline constexpr std::size_t kMaxAspectMembers = 12;

template <class... Parameters>
struct Arguments {};

template <std::size_t>
struct AnyParameter {
  template <class T>
  operator T&() const;
};

template <class T, std::size_t... Index>
constexpr std::size_t count_parameters(std::index_sequence<Index...>) {
  if constexpr (sizeof...(Index) == 0 || requires { T{Aspect(), AnyParameter<Index>()...}; }) {
    return sizeof...(Index);
  } else {
    return count_parameters<T>(std::make_index_sequence<sizeof...(Index) - 1>());
  }
}

// Never called.
template <class T>
auto members_of(T& aspect) {
  constexpr std::size_t kCount = count_parameters<T>(std::make_index_sequence<kMaxAspectMembers>());
  static_assert(kCount != 0, "an aspect has 1 to 12 public members, and no constructor");
  if constexpr (kCount == 1) {
    auto& [a] = aspect;
    return Arguments<decltype(a)>();
  } else if constexpr (kCount == 2) {
    auto& [a, b] = aspect;
    return Arguments<decltype(a), decltype(b)>();
  } else if constexpr (kCount == 3) {
    auto& [a, b, c] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c)>();
  } else if constexpr (kCount == 4) {
    auto& [a, b, c, d] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d)>();
  } else if constexpr (kCount == 5) {
    auto& [a, b, c, d, e] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e)>();
  } else if constexpr (kCount == 6) {
    auto& [a, b, c, d, e, f] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e), decltype(f)>();
  } else if constexpr (kCount == 7) {
    auto& [a, b, c, d, e, f, g] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e), decltype(f), decltype(g)>();
  } else if constexpr (kCount == 8) {
    auto& [a, b, c, d, e, f, g, h] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e), decltype(f), decltype(g),
                     decltype(h)>();
  } else if constexpr (kCount == 9) {
    auto& [a, b, c, d, e, f, g, h, i] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e), decltype(f), decltype(g),
                     decltype(h), decltype(i)>();
  } else if constexpr (kCount == 10) {
    auto& [a, b, c, d, e, f, g, h, i, j] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e), decltype(f), decltype(g),
                     decltype(h), decltype(i), decltype(j)>();
  } else if constexpr (kCount == 11) {
    auto& [a, b, c, d, e, f, g, h, i, j, k] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e), decltype(f), decltype(g),
                     decltype(h), decltype(i), decltype(j), decltype(k)>();
  } else if constexpr (kCount == 12) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l] = aspect;
    return Arguments<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e), decltype(f), decltype(g),
                     decltype(h), decltype(i), decltype(j), decltype(k), decltype(l)>();
  }
}

}  // namespace kiln::detail
