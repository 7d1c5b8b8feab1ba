// The slow, forgiving reading of JSON, for text that the strict parser has refused.
#pragma once

#include <optional>
#include <string>

#include "source/diagnostics.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

// The text and its padding, with spaces in place of comments and trailing commas so that offsets stay the same.
// If that would still not be JSON, reports the first syntax error instead.
std::optional<std::string> to_strict_json(const SourceText& source, Diagnostics& diagnostics);

}  // namespace kiln::baker
