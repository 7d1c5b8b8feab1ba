#include "source/json_parser.hpp"

#include <algorithm>
#include <new>

#include "source/json_escapes.hpp"
#include "source/json_number.hpp"
#include "source/json_wide_object.hpp"
#include "source/text_words.hpp"

namespace kiln::baker {

const char* JsonParser::skip_space(const char* at) {
  while (true) {
    while (*at == '\n' || *at == '\r' || *at == '\t') ++at;
    if (*at == ' ') {
      at += bytes_before_mark(load_word(at) ^ in_each_byte(' '));
      continue;
    }
    if (*at != '/' || (at[1] != '/' && at[1] != '*')) return at;
    const std::size_t inside = at + 2 - text_.data();
    const std::size_t end = at[1] == '/' ? text_.find_first_of("\r\n", inside) : text_.find("*/", inside);
    comment_bytes_ += std::min(end, text_.size()) - std::min(inside, text_.size());
    if (end == std::string_view::npos) return at[1] == '/' && is_whole_ ? text_.data() + text_.size() : at;
    at = text_.data() + end + (at[1] == '/' ? 0 : 2);
  }
}

// Most tokens have one space before them, or none.
[[gnu::always_inline]] inline const char* JsonParser::next_token(const char* at) {
  if (*at == ' ') ++at;
  return static_cast<unsigned char>(*at) > ' ' && *at != '/' ? at : skip_space(at);
}

[[gnu::always_inline]] inline const char* JsonParser::add_scalar(JsonKind kind, const char* start, std::size_t extent,
                                                                 const char* end) {
  if (extent > JsonNode::kLargestExtent) [[unlikely]] {
    is_too_large_ = true;
    return nullptr;
  }
  tape_.nodes.push_back(JsonNode(kind, start - text_.data(), extent));
  return end;
}

// The zeros after the text end a string that is not closed.
[[gnu::always_inline]] inline const char* JsonParser::add_string(const char* start, std::string_view& content) {
  const char* end = start + 1;
  std::uint64_t marks = 0;
  for (;; end += 8) {
    const std::uint64_t word = load_word(end);
    marks = mark_equal(word, '"') | mark_equal(word, '\\') | mark_below(word, ' ');
    if (marks != 0) break;
  }
  end += bytes_before_mark(marks);
  if (*end != '"') [[unlikely]] {
    end = add_escaped_string(start);
    if (end != nullptr) content = tape_.text_of(tape_.nodes.back());
    return end;
  }
  content = {start + 1, end};
  return add_scalar(JsonKind::String, start, content.size(), end + 1);
}

const char* JsonParser::add_escaped_string(const char* start) {
  const char* const quote = decode_json_string(start + 1, tape_.decoded);
  if (quote == nullptr) return nullptr;
  tape_.nodes.push_back(JsonNode(JsonKind::String, start - text_.data(), tape_.decoded_ends.size(), true));
  tape_.decoded_ends.push_back(static_cast<std::uint32_t>(tape_.decoded.size()));
  return quote + 1;
}

const char* JsonParser::add_word(const char* start) {
  const std::string_view word = *start == 'n' ? "null" : *start == 't' ? "true" : "false";
  if (!same_text({start, word.size()}, word)) return nullptr;
  return add_scalar(*start == 'n' ? JsonKind::Null : JsonKind::Bool, start, word.size(), start + word.size());
}

[[gnu::always_inline]] inline const char* JsonParser::add_inner(const char* at, std::size_t depth) {
  if (*at == '{') return add_object(at, depth + 1);
  if (*at == '[') return add_array(at, depth + 1);
  if (std::string_view content; *at == '"') return add_string(at, content);
  const char* const end = skip_json_number(at);
  return end != nullptr ? add_scalar(JsonKind::Number, at, end - at, end) : add_word(at);
}

const char* JsonParser::add_value(const char* at, std::size_t depth) {
  return add_inner(at, depth);
}

[[gnu::always_inline]] inline bool JsonParser::close(std::size_t position, JsonKind kind, const char* start) {
  tape_.nodes[position] = JsonNode(kind, start - text_.data(), tape_.nodes.size() - position - 1);
  if (tape_.nodes.size() <= most_nodes_) return true;
  is_too_large_ = true;
  return false;
}

const char* JsonParser::add_array(const char* start, std::size_t depth) {
  if (depth > nesting_limit_) return nullptr;
  const std::size_t position = tape_.nodes.size();
  tape_.nodes.push_back(JsonNode(JsonKind::Array, start - text_.data(), 0));
  const char* at = next_token(start + 1);
  while (*at != ']') {
    at = add_inner(at, depth);
    if (at == nullptr) return nullptr;
    if (*at != ',') at = next_token(at);
    if (*at == ']') break;
    if (*at != ',') return nullptr;
    at = next_token(at + 1);
  }
  return close(position, JsonKind::Array, start) ? at + 1 : nullptr;
}

[[gnu::always_inline]] inline const char* JsonParser::add_members(const char* at, const char* limit, std::size_t depth,
                                                                  bool& may_repeat) {
  std::uint64_t seen = 0;  // a bit for each key's rough hash
  while (*at == '"' && at < limit) {
    std::string_view key;
    at = add_string(at, key);
    if (at == nullptr) return nullptr;
    const std::uint64_t bit = std::uint64_t{1} << rough_hash(key);
    may_repeat |= (seen & bit) != 0;
    seen |= bit;

    if (*at != ':') at = skip_space(at);
    if (*at != ':') return nullptr;
    at = add_inner(next_token(at + 1), depth);
    if (at == nullptr) return nullptr;
    if (*at != ',' && *at != '}') at = skip_space(at);
    if (*at != ',') return *at == '}' ? at : nullptr;
    at = next_token(at + 1);
  }
  return *at == '"' || *at == '}' ? at : nullptr;
}

const char* JsonParser::add_members(const char* at, const char* limit, std::size_t depth) {
  bool may_repeat = false;
  return add_members(at, limit, depth, may_repeat);
}

const char* JsonParser::add_object(const char* start, std::size_t depth) {
  if (depth > nesting_limit_) return nullptr;
  const std::size_t position = tape_.nodes.size();
  tape_.nodes.push_back(JsonNode(JsonKind::Object, start - text_.data(), 0));
  const std::size_t rest = tape_.size - (start - text_.data());
  const char* const limit = start + (is_whole_ ? std::min(rest, kWideObjectBytes) : rest);
  bool may_repeat = false;
  const char* at = add_members(next_token(start + 1), limit, depth, may_repeat);
  if (at != nullptr && *at != '}') [[unlikely]] {
    at = finish_wide_object(*this, position, at, depth);
    may_repeat = false;
  }
  if (at == nullptr || !close(position, JsonKind::Object, start)) return nullptr;
  if (may_repeat) find_repeated_keys(tape_, position);
  return at + 1;
}

TapeResult build_tape(JsonTape& tape) try {
  const std::string_view text = tape.source.text();
  // Enough for any text but one of little else than single digits. What is not filled is mostly never touched.
  tape.nodes.reserve(std::min(text.size() / 4 + 1, JsonNode::kLargestExtent));
  JsonParser parser(tape, text, JsonNode::kLargestExtent, true);
  const char* const end = parser.add_value(parser.skip_space(text.data()), 0);
  if (end != nullptr && parser.skip_space(end) == text.data() + text.size()) return TapeResult::Built;
  return parser.is_too_large() ? TapeResult::TooLarge : TapeResult::BadSyntax;
} catch (const std::bad_alloc&) {
  return TapeResult::TooLarge;
}

}  // namespace kiln::baker
