// What the typed layer asks of the type-erased storage.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "kiln/buffer.hpp"
#include "kiln/detail/locating.hpp"
#include "kiln/field_types.hpp"
#include "kiln/layout.hpp"

namespace kiln {
struct Parent;
struct LinkedTo;
}  // namespace kiln

namespace kiln::detail {

class Chunk;
class Store;

// A reading of the world's clock. Later changes have greater versions.
using Version = std::uint64_t;

// Where a version says that something is being written, this says that it is only read.
inline constexpr Version kReading = 0;

// This says that it is written outside any run, at whatever time that happens.
inline constexpr Version kWritingNow = UINT64_MAX;

// One component of one entity.
struct Cell {
  Chunk* chunk = nullptr;  // null if there is none
  std::uint32_t row = 0;
  std::uint32_t component = 0;  // its position in the archetype
};

Cell find_cell(Store& store, Entity entity, const ComponentLayout& layout);

// The value, or a buffer's header, of a component that is no tag and not (soa). Null if there is none.
std::byte* find_value(Store& store, Entity entity, const ComponentLayout& layout, Version now);

const Locator& locator_of(Store& store);

// As find_value() to read, and it enters the column in the component's index.
std::byte* find_and_index(Store& store, Entity entity, const ComponentLayout& layout);

// Gathers an (soa) value out of its columns. False if they are damaged.
bool read_cell(Cell cell, std::byte* value);

// Stores the fields that differ.
void write_cell(Store& store, Cell cell, const std::byte* before, const std::byte* after, Version now);

bool is_enabled(Cell cell);
bool set_enabled(Store& store, Cell cell, bool enabled, Version now);

Pool& pool_of(Store& store);

// A column of one field. They are declared pure so that the compiler drops the calls for the fields that a function
// does not touch: those are then never checked, read or promoted. A damaged column is zeros.
[[gnu::pure]] const std::byte* part_to_read(Chunk& chunk, std::size_t component, std::size_t part) noexcept;
[[gnu::pure]] std::byte* part_to_write(Chunk& chunk, std::size_t component, std::size_t part) noexcept;

template <Component T>
constexpr bool is_stored_as(Storage storage) {
  return layout_of<T>().storage == storage;
}

template <Component T>
inline constexpr bool kIsTag = layout_of<T>().size == 0;

template <Component T>
constexpr bool check_writable() {
  if constexpr (!std::is_const_v<T>) {
    static_assert(!is_stored_as<T>(Storage::Shared),
                  "a shared component is one value for a whole chunk: take it const, and change it with set()");
    static_assert(!std::is_same_v<T, Parent> && !std::is_same_v<T, LinkedTo>,
                  "this ties entities together: take it const, and change it with set()");
  }
  return true;
}

// A component's value or, as a span, a buffer's elements.
template <Component T>
ComponentValue to_value(const T& value) {
  static_assert(!is_stored_as<T>(Storage::Buffer), "give a buffer as a std::span of its elements");
  return {&layout_of<T>(), std::as_bytes(std::span(&value, 1)).first(layout_of<T>().size)};
}

template <Component T, std::size_t Extent>
ComponentValue to_value(std::span<T, Extent> elements) {
  static_assert(is_stored_as<T>(Storage::Buffer), "this component is not declared (buffer)");
  return {&layout_of<T>(), std::as_bytes(elements)};
}

template <Component T>
ComponentValue default_value() {
  if constexpr (is_stored_as<T>(Storage::Buffer)) {
    return {&layout_of<T>()};
  } else {
    static constexpr T kDefault{};
    return to_value(kDefault);
  }
}

}  // namespace kiln::detail
