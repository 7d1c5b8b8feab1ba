// Decides what each table is for, and refuses the fields that cannot be used that way.
#pragma once

#include "schema/model.hpp"
#include "schema/parse/schema_text.hpp"

namespace kiln::baker {

// Removes the members that it reports.
void assign_roles(SchemaModel& model, SchemaText& text);

}  // namespace kiln::baker
