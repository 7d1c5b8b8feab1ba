// JSON Schema for the fields of a component, struct or table. It mirrors read_value.cpp and read_blob.cpp.
#pragma once

#include "schema/json_schema/definitions.hpp"
#include "schema/model.hpp"

namespace kiln::baker {

// An object with the compound's fields, under every name that they go by, and with the keys of `more`.
JsonTree fields_schema(const Compound& compound, Definitions& definitions, JsonTree type = "object",
                       std::initializer_list<JsonTree::Entry> more = {});

// A reference to a struct, or to a blob's table.
JsonTree compound_schema(const Compound& compound, Definitions& definitions);

}  // namespace kiln::baker
