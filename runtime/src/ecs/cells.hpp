// Reads and writes one entity's component, whatever its storage. See also kiln/detail/storage.hpp.
#pragma once

#include <cstddef>
#include <span>

#include "ecs/store.hpp"
#include "kiln/function_ref.hpp"

namespace kiln::detail {

// Its value, or its buffer's elements; empty if they are damaged. An (soa) value is gathered into `scratch`, which has
// room for any.
std::span<const std::byte> bytes_of(Cell cell, std::byte* scratch);

// Calls `visit` with each kiln.Asset in those rows.
void each_asset(Chunk& chunk, std::uint32_t begin, std::uint32_t end, FunctionRef<void(Asset)> visit);

// For a component that is not shared. False if its columns are damaged.
bool assign(Cell cell, std::span<const std::byte> value, Store& store);

template <Component T>
const T* value_of(Store& store, Entity entity) {
  return reinterpret_cast<const T*>(find_value(store, entity, layout_of<T>(), kReading));
}

}  // namespace kiln::detail
