// Any name in capitals may be some header's macro, such as EDOM or SIZE_MAX, and no list could have them all. So a
// generated header sets aside the macros that have its names, and brings them back at its end.
#pragma once

#include <string>
#include <string_view>

namespace kiln::baker {

// `code` between such lines, if it needs any. It has no block comments, and no escaped quotes.
std::string with_macro_guards(std::string_view code);

}  // namespace kiln::baker
