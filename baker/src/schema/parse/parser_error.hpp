// Turns the FlatBuffers parser's one error into a diagnostic.
#pragma once

#include <cstdint>
#include <string_view>

#include "schema/parse/outline.hpp"
#include "schema/parse/schema_text.hpp"

namespace kiln::baker {

// `cursor` is the place where the parser stopped. True if the error lay within one field, which is now hidden, so
// that another run of the parser can find more.
bool report_parser_error(std::string_view error, std::uint32_t cursor, Outline& outline, SchemaText& text);

}  // namespace kiln::baker
