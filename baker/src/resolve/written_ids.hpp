// The ids that people give to entities, and those that the entities once had.
#pragma once

#include "resolve/resolved.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// Reports why a text cannot be an id.
bool check_id(JsonValue id, Diagnostics& diagnostics);

// The entity in `first_row` has this "renamed_from", and all later rows are what it brings, so their ids change with
// it. The limit is for each of them, on average: renames at several depths multiply.
void add_former_ids(JsonValue renamed_from, std::uint32_t first_row, Resolved& into, const Limits& limits,
                    Diagnostics& diagnostics);

}  // namespace kiln::baker
