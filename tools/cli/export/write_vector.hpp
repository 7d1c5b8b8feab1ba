// Vectors and lists of indices, as glTF writes them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {

template <class Vector>
void write_vector(baker::JsonWriter& json, std::string_view key, const Vector& vector) {
  json.key(key).begin_array();
  for (int i = 0; i < Vector::length(); ++i) json.number(vector[i]);
  json.end_array();
}

// glTF has no empty arrays.
inline void write_indices(baker::JsonWriter& json, std::string_view key, std::span<const std::uint32_t> indices) {
  if (indices.empty()) return;
  json.key(key).begin_array();
  for (const std::uint32_t index : indices) json.uint64(index);
  json.end_array();
}

}  // namespace kiln::cli
