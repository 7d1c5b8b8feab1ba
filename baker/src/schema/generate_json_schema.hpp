// Writes schemas as JSON Schema, draft-07, with which an editor completes and checks a project's JSON files.
#pragma once

#include <vector>

#include "schema/generate_cpp.hpp"
#include "schema/schemas.hpp"

namespace kiln::baker {

// One for each kind of file, such as scene.schema.json. None refers to another.
std::vector<GeneratedFile> generate_json_schema(const Schemas& schemas);

}  // namespace kiln::baker
