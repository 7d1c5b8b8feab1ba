// JSON Schema's keywords, in the combinations that Kiln uses: draft-07, and what editors add to it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "schema/json_schema/json_tree.hpp"
#include "schema/model.hpp"

namespace kiln::baker {

JsonTree of_type(JsonTree type);
JsonTree list_of(JsonTree element);

// An object whose keys the user chooses.
JsonTree map_of(JsonTree value);

// An object with these keys and no others.
JsonTree closed_object(JsonTree properties, JsonTree type = "object");

// A string that matches `pattern`. The editor shows `advice` for one that does not.
JsonTree matching(std::string_view pattern, std::string_view advice);

// A schema that holds `reference` and can take more keywords: draft-07 ignores those beside a "$ref".
JsonTree extending(JsonTree reference);

// An empty description adds nothing.
JsonTree described(JsonTree schema, std::string_view description);

// Editors accept it, but strike it out and do not offer it.
JsonTree renamed(JsonTree schema, std::string_view present_name);

// Adds to an object's "dependencies" that it may have only one of `keys`.
void allow_one_of(std::span<const std::string_view> keys, JsonTree& dependencies);

// Its /// comment, as plain text.
std::string doc_text(const Definition& definition);

// Either may be empty.
std::string paragraphs(std::string_view first, std::string_view second);

}  // namespace kiln::baker
