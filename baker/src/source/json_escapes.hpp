// Decodes the escapes in a JSON string.
#pragma once

#include <string>

namespace kiln::baker {

// `at` is just inside the opening quote, in padded text. Appends the string's content to `decoded`, and returns where
// its closing quote is. Null if the string is not valid.
const char* decode_json_string(const char* at, std::string& decoded);

}  // namespace kiln::baker
