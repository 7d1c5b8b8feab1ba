// Diagnostics and their places, as every command's --json has them. Both add members to an open object.
#pragma once

#include <span>

#include "kiln/baker/diagnostic.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {

// "file", "line" and "column".
void write_place(baker::JsonWriter& json, const baker::Location& location);

void write_diagnostics(baker::JsonWriter& json, std::span<const baker::Diagnostic> diagnostics);

}  // namespace kiln::cli
