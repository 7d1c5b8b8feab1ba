// JSON Schema for an object of components. It mirrors resolve/component_reader.cpp.
#pragma once

#include "schema/json_schema/definitions.hpp"
#include "schema/schemas.hpp"

namespace kiln::baker {

// An object with every component that a file may set, under every name that it goes by, and with the keys of `more`.
JsonTree components_schema(const Schemas& schemas, Definitions& definitions, JsonTree type = "object",
                           std::initializer_list<JsonTree::Entry> more = {});

}  // namespace kiln::baker
