// The names that types and fields go by: former ones, hashes and JSON keys.
#pragma once

#include <string_view>

#include "schema/model.hpp"
#include "schema/name_index.hpp"
#include "schema/parse/schema_text.hpp"

namespace kiln::baker {

// Fills in `renamed_from`, and the keys of each compound.
void read_former_names(SchemaModel& model, SchemaText& text);

// The tables marked (component) or (blob), as `kind` says, sorted by the hash of their names.
NameIndex index_types(const SchemaModel& model, std::string_view kind, SchemaText& text);

}  // namespace kiln::baker
