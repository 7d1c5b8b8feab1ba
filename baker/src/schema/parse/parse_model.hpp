// Runs FlatBuffers' parser, and copies what it found into the model.
#pragma once

#include "schema/model.hpp"
#include "schema/parse/schema_text.hpp"
#include "source/limits.hpp"

namespace kiln::baker {

// False if there is no model to check. It may report errors and still give one, without the parts at fault.
bool parse_model(SchemaText& text, const Limits& limits, SchemaModel& model);

}  // namespace kiln::baker
