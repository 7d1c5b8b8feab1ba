// Describes components as the runtime knows them.
#pragma once

#include <vector>

#include "schema/model.hpp"
#include "schema/name_index.hpp"
#include "schema/parse/schema_text.hpp"
#include "schema/schemas.hpp"

namespace kiln::baker {

// In the order of `index`.
std::vector<ComponentSchema> describe_components(SchemaModel& model, const NameIndex& index, SchemaText& text);

}  // namespace kiln::baker
