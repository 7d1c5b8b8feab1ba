// The natural spellings that FlatBuffers rejects. Its parser stops at the first and does not say what to write.
#pragma once

#include <span>
#include <string_view>

#include "schema/parse/outline.hpp"
#include "schema/parse/schema_text.hpp"

namespace kiln::baker {

// Reports each, and hides it from the parser so that the rest is still checked.
void report_pitfalls(Outline& outline, std::span<const std::string_view> known_attributes, SchemaText& text);

}  // namespace kiln::baker
