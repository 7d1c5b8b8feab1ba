// The slow reading of JSON, which says what is wrong with text that the parser has refused.
#pragma once

#include "source/diagnostics.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

// Reports the first.
void report_syntax_error(const SourceText& source, Diagnostics& diagnostics);

}  // namespace kiln::baker
