// Adds to objects and arrays and takes from them, in the layout that they have.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "kiln/function_ref.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs::rewrite {

// `items` are members or elements, as JSON on one line. `container` is `root`, or anywhere inside it.
void append_items(JsonValue root, JsonValue container, std::span<const std::string> items,
                  std::vector<TextEdit>& edits);

// The same for strings, in what may be a list or a single string.
void append_strings(JsonValue root, JsonValue list, std::span<const std::string> strings, std::vector<TextEdit>& edits);

// `is_unwanted` gets each key, or each element. Comments stay.
void remove_items(JsonValue root, JsonValue container, FunctionRef<bool(JsonValue)> is_unwanted,
                  std::vector<TextEdit>& edits);

}  // namespace kiln::baker::vcs::rewrite
