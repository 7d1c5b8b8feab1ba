// The typed layer over type-erased storage: turns a function's parameters into terms, and columns into arguments.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "kiln/query.hpp"

namespace kiln {
struct Parent;
}

namespace kiln::detail {

inline constexpr std::size_t kMaxParameters = 32;

// Consecutive matching rows of one chunk.
struct Rows {
  std::byte* const* columns;  // one for each parameter, starting at the chunk's first row
  std::uint32_t begin;
  std::uint32_t end;
  std::uint32_t chunk_rows;
  Entity chunk_first;
  Time time;
};

// The bytes of one row's elements in a buffer component's column.
std::span<std::byte> buffer_bytes(std::byte* column, std::uint32_t chunk_rows, std::size_t row,
                                  std::size_t element_size);

template <Component T>
constexpr bool is_stored_as(Storage storage) {
  return layout_of<T>().storage == storage;
}

template <Component T>
constexpr Term term_for() {
  if constexpr (!std::is_const_v<T>) {
    static_assert(!is_stored_as<T>(Storage::Shared),
                  "a shared component is one value for a whole chunk: take it const");
    static_assert(!std::is_same_v<T, Parent>, "chunks are sorted by depth in the hierarchy: take Parent const");
  }
  if (layout_of<T>().size == 0) return {&layout_of<T>(), Access::With};
  return {&layout_of<T>(), std::is_const_v<T> ? Access::Read : Access::Write};
}

// Whether an argument stands for one entity, for a run of rows, or for either.
enum class Extent { Entity, Run, Any };

// An Argument has the parameter's term and extent, and gives its value for a row. For Extent::Run that is the first.
template <class Parameter>
struct Argument : Argument<const Parameter&> {
  using Argument<const Parameter&>::Argument;
};

template <Component T>
struct Argument<T&> {
  static_assert(!is_stored_as<T>(Storage::Buffer), "take a buffer component as kiln::Buffer<T>");
  static constexpr bool kIsTag = layout_of<T>().size == 0;
  static constexpr bool kIsUniform = kIsTag || is_stored_as<T>(Storage::Shared);
  static constexpr Term kTerm = term_for<T>();
  static constexpr Extent kExtent = kIsUniform ? Extent::Any : Extent::Entity;

  Argument(const Rows& /*rows*/, std::byte* column) : values(reinterpret_cast<T*>(column)) {}

  T& operator[](std::size_t row) const {
    if constexpr (kIsTag) {
      static std::remove_const_t<T> tag;
      return tag;
    } else {
      return values[kIsUniform ? 0 : row];
    }
  }

  T* values;
};

template <Component T>
struct Argument<const std::span<T>&> {
  static_assert(is_stored_as<T>(Storage::PerEntity) && layout_of<T>().size != 0, "this component has no value per row");
  static constexpr Term kTerm = term_for<T>();
  static constexpr Extent kExtent = Extent::Run;

  Argument(const Rows& rows, std::byte* column) : values(reinterpret_cast<T*>(column)), end(rows.end) {}
  std::span<T> operator[](std::size_t row) const { return {values + row, end - row}; }

  T* values;
  std::size_t end;
};

template <Component T>
struct Argument<const Buffer<T>&> {
  static_assert(is_stored_as<T>(Storage::Buffer), "this component is not declared (buffer)");
  static constexpr Term kTerm = term_for<T>();
  static constexpr Extent kExtent = Extent::Entity;

  Argument(const Rows& rows, std::byte* column) : ranges(column), chunk_rows(rows.chunk_rows) {}

  Buffer<T> operator[](std::size_t row) const {
    const std::span<std::byte> bytes = buffer_bytes(ranges, chunk_rows, row, sizeof(T));
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  std::byte* ranges;
  std::uint32_t chunk_rows;
};

template <>
struct Argument<const Entity&> {
  static constexpr Term kTerm = {};
  static constexpr Extent kExtent = Extent::Entity;

  Argument(const Rows& rows, std::byte* /*column*/) : entities(rows.chunk_first, rows.end) {}
  Entity operator[](std::size_t row) const { return entities[row]; }

  Entities entities;
};

template <>
struct Argument<const Entities&> {
  static constexpr Term kTerm = {};
  static constexpr Extent kExtent = Extent::Run;

  Argument(const Rows& rows, std::byte* /*column*/) : entities(rows.chunk_first, rows.end) {}
  Entities operator[](std::size_t row) const { return {entities[row], entities.size() - row}; }

  Entities entities;
};

template <>
struct Argument<const Time&> {
  static constexpr Term kTerm = {};
  static constexpr Extent kExtent = Extent::Any;

  Argument(const Rows& rows, std::byte* /*column*/) : time(rows.time) {}
  Time operator[](std::size_t /*row*/) const { return time; }

  Time time;
};

template <class Parameter>
struct Argument<Parameter&> {
  static_assert(sizeof(Parameter) == 0, "not a component, nor another parameter that kiln/query.hpp lists");
};

template <class... Parameters>
struct Binding {
  static constexpr std::array<Term, sizeof...(Parameters)> kTerms = {Argument<Parameters>::kTerm...};
  static constexpr bool kTakesRuns = ((Argument<Parameters>::kExtent == Extent::Run) || ...);
  static_assert(!kTakesRuns || ((Argument<Parameters>::kExtent != Extent::Entity) && ...),
                "a function takes single entities or spans of them, not both");
  static_assert(sizeof...(Parameters) <= kMaxParameters);

  template <class Function>
  static void call(Function& function, const Rows& rows) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      loop(function, rows.begin, rows.end, Argument<Parameters>(rows, rows.columns[Index])...);
    }(std::index_sequence_for<Parameters...>());
  }

  template <class Function>
  static void loop(Function& function, std::size_t begin, std::size_t end, const Argument<Parameters>... arguments) {
    if constexpr (kTakesRuns) {
      function(arguments[begin]...);
    } else {
      for (std::size_t row = begin; row < end; ++row) function(arguments[row]...);
    }
  }
};

template <class Return, class... Parameters>
Binding<Parameters...> binding_of(Return (*)(Parameters...));
template <class Return, class Class, class... Parameters>
Binding<Parameters...> binding_of(Return (Class::*)(Parameters...));
template <class Return, class Class, class... Parameters>
Binding<Parameters...> binding_of(Return (Class::*)(Parameters...) const);
template <class Function>
auto binding_of(Function) -> decltype(binding_of(&Function::operator()));

template <class Function>
using BindingOf = decltype(binding_of(std::declval<std::decay_t<Function>>()));

}  // namespace kiln::detail
