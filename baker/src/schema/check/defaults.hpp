// A field's default and its bounds.
#pragma once

#include "schema/model.hpp"
#include "schema/parse/schema_text.hpp"

namespace kiln::baker {

// Fills in `defaults`, `min` and `max`. The member must have its size, and its struct must be complete.
void read_default_and_bounds(const Compound& owner, Member& member, SchemaText& text);

}  // namespace kiln::baker
