// JSON Schema for numbers, and for the enums that stand for them. Each also takes a number in quotes, as the baker
// does.
#pragma once

#include "schema/json_schema/definitions.hpp"
#include "schema/model.hpp"

namespace kiln::baker {

// A reference to all numbers of that type.
JsonTree number_schema(FieldKind kind, Definitions& definitions);

// One of the member's numbers, within its (min) and (max).
JsonTree bounded_schema(const Member& member, Definitions& definitions);

// A reference to a name or a number; for bit flags, also to a list of those.
JsonTree enum_schema(const EnumType& type, Definitions& definitions);

}  // namespace kiln::baker
