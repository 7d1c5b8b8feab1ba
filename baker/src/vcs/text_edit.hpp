// Changes to a text that leave the rest of it as it is.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "source/json.hpp"

namespace kiln::baker::vcs {

struct TextEdit {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::string replacement;
};

// In double quotes, and escaped.
std::string json_string(std::string_view text);

// Gives a string, which may be a key, another content.
TextEdit replace_string(JsonValue string, std::string_view content);

// They may come in any order. One that overlaps an earlier one is left out.
std::string apply_edits(std::string_view text, std::vector<TextEdit> edits);

}  // namespace kiln::baker::vcs
