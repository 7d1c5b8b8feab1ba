#pragma once

#include <string>
#include <string_view>

namespace kiln::detail {

// In quotes, and well-formed whatever the text holds.
std::string json_string(std::string_view text);

}  // namespace kiln::detail
