// The slow reading of JSON, which says what is wrong with text that the parser has refused.
#pragma once

#include "source/diagnostics.hpp"
#include "source/limits.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

// Reports the first.
void report_syntax_error(const SourceText& source, const Limits& limits, Diagnostics& diagnostics);

// Whether the first is that it nests past the limit.
bool nests_too_deeply(const SourceText& source, const Limits& limits);

}  // namespace kiln::baker
