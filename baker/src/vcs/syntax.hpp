// JSON with the text between its values. A comment belongs to the item on whose line it ends that line, or else to the
// next one, so that it can move with it. Items are cut out one container at a time, and only where they are needed.
#pragma once

#include <string_view>
#include <vector>

#include "source/json.hpp"

namespace kiln::baker::vcs {

// A member or an element. Its texts are in file order, and with its comma they cover it without a gap.
struct Item {
  JsonValue key;  // for an element, the same as its value
  JsonValue value;
  std::string_view lead;  // from the line break before it
  std::string_view key_text;
  std::string_view middle;  // with the colon
  std::string_view value_text;
  std::string_view before_comma;
  std::string_view trail;  // comments on the rest of its line
};

struct Container {
  std::string_view head;  // comments on the rest of the opening bracket's line
  std::vector<Item> items;
  std::string_view tail;  // up to the closing bracket
  bool has_trailing_comma = false;
};

inline bool is_container(JsonValue value) {
  return value.kind() == JsonKind::Object || value.kind() == JsonKind::Array;
}

// A scalar as it is written, with any quotes and escapes.
std::string_view token_of(JsonValue scalar);

// Its lead and its trail are all that is before and after the root.
Item root_item(JsonValue root);

// Empty for a scalar.
Container items_of(const Item& item);

// Those in any piece of JSON, without white space at their ends.
std::vector<std::string_view> comments_in(std::string_view text);

// Whether what follows `text` must start on a new line.
bool ends_in_line_comment(std::string_view text);

}  // namespace kiln::baker::vcs
