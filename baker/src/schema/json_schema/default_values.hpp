// A field's default, as a scene would write it.
#pragma once

#include <optional>

#include "schema/json_schema/json_tree.hpp"
#include "schema/model.hpp"

namespace kiln::baker {

// Editors insert it when they complete the field's name. So there is none where JSON cannot spell it, as for infinity,
// or where it would only be in the way: for a reference, or a struct or long array without a (default) of its own.
std::optional<JsonTree> default_value(const Member& member);

}  // namespace kiln::baker
