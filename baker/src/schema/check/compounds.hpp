// Works out sizes, offsets and defaults.
#pragma once

#include "schema/model.hpp"
#include "schema/name_index.hpp"
#include "schema/parse/schema_text.hpp"

namespace kiln::baker {

void complete_compounds(SchemaModel& model, const NameIndex& blobs, SchemaText& text);

}  // namespace kiln::baker
