#include "vcs/text_edit.hpp"

#include <algorithm>

#include "kiln/baker/json_writer.hpp"
#include "vcs/syntax.hpp"

namespace kiln::baker::vcs {

std::string json_string(std::string_view text) {
  std::string json;
  JsonWriter(json).string(text);
  return json;
}

TextEdit replace_string(JsonValue string, std::string_view content) {
  return {string.offset(), token_of(string).size(), json_string(content)};
}

std::string apply_edits(std::string_view text, std::vector<TextEdit> edits) {
  std::ranges::stable_sort(edits, {}, &TextEdit::offset);
  std::string result;
  result.reserve(text.size());
  std::size_t done = 0;
  for (const TextEdit& edit : edits) {
    if (edit.offset < done) continue;
    result.append(text.substr(done, edit.offset - done)).append(edit.replacement);
    done = edit.offset + edit.size;
  }
  result.append(text.substr(done));
  return result;
}

}  // namespace kiln::baker::vcs
