// Vectors, as glTF writes them.
#pragma once

#include <string_view>

#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {

template <class Vector>
void write_vector(baker::JsonWriter& json, std::string_view key, const Vector& vector) {
  json.key(key).begin_array();
  for (int i = 0; i < Vector::length(); ++i) json.number(vector[i]);
  json.end_array();
}

}  // namespace kiln::cli
