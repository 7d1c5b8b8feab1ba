// Checks that each attribute stands where it means something.
#pragma once

#include "schema/model.hpp"
#include "schema/parse/schema_text.hpp"

namespace kiln::baker {

// Removes those that it reports, so later checks may rely on the rest.
void check_attributes(SchemaModel& model, SchemaText& text);

}  // namespace kiln::baker
