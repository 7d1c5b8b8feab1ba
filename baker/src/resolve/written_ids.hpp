// The ids that people give to entities, and those that the entities once had.
#pragma once

#include "resolve/resolved.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// For each entity of an instance, on average: renames at several depths multiply.
inline constexpr std::size_t kMostFormerIds = 64;

// Reports why a text cannot be an id.
bool check_id(JsonValue id, Diagnostics& diagnostics);

// The entity in `first_row` has this "renamed_from", and all later rows are what it brings, so their ids change with
// it.
void add_former_ids(JsonValue renamed_from, std::uint32_t first_row, Resolved& into, Diagnostics& diagnostics);

}  // namespace kiln::baker
