#include "source/json_tape.hpp"

#include <simdjson.h>

#include <algorithm>

#include "source/huge_pages.hpp"
#include "source/json_number.hpp"

namespace kiln::baker {
namespace {

namespace ondemand = simdjson::ondemand;

static_assert(simdjson::SIMDJSON_PADDING <= SourceText::padding);

// Every value but the root follows one of four characters. Knowing the bound, the tape never has to move.
std::size_t most_values(std::string_view text) {
  // Counting in bytes lets the compiler take 16 characters a step.
  constexpr std::size_t block_size = 240;
  std::size_t count = 1;
  for (std::size_t at = 0; at < text.size(); at += block_size) {
    std::uint8_t in_block = 0;
    for (const char c : text.substr(at, block_size)) {
      in_block = static_cast<std::uint8_t>(in_block + (c == ',') + (c == ':') + ((c | 0x20) == '{'));
    }
    count += in_block;
  }
  return count;
}

// Each function returns false for text that is not strict JSON. The nesting limit bounds the recursion.
class TapeBuilder {
 public:
  TapeBuilder(std::string_view text, JsonTape& tape, std::vector<RepeatedKey>& repeated)
      : text_(text), tape_(tape), repeated_(repeated) {}

  TapeResult build() {
    const std::size_t capacity = std::min(most_values(text_), JsonNode::largest_extent);
    tape_.nodes.reserve(capacity);
    prefer_huge_pages(tape_.nodes.data(), capacity * sizeof(JsonNode));
    if (add_root()) return TapeResult::Built;
    return too_large_ ? TapeResult::TooLarge : TapeResult::BadSyntax;
  }

 private:
  bool add_root() {
    ondemand::document document;
    const simdjson::error_code error =
        parser_.iterate(text_.data(), text_.size(), text_.size() + SourceText::padding).get(document);
    too_large_ = error == simdjson::MEMALLOC || error == simdjson::CAPACITY;
    if (error != simdjson::SUCCESS) return false;

    const std::size_t first = text_.find_first_not_of(" \t\r\n");
    const char* const start = text_.data() + first;
    if (*start != '{' && *start != '[' && *start != '"') {
      return add_literal(start) && text_.find_last_not_of(" \t\r\n") + 1 == first + tape_.nodes[0].extent();
    }
    return add_value(document, start, 0) && document.current_location().error() == simdjson::OUT_OF_BOUNDS;
  }

  template <class Value>
  simdjson_inline bool add_value(Value& value, const char* start, std::size_t depth) {
    if (*start == '"') {
      ondemand::raw_json_string string;
      return value.get_raw_json_string().get(string) == simdjson::SUCCESS && add_string(string);
    }
    if (*start == '{') {
      ondemand::object object;
      return value.get_object().get(object) == simdjson::SUCCESS && add_object(object, start, depth + 1);
    }
    if (*start == '[') {
      ondemand::array array;
      return value.get_array().get(array) == simdjson::SUCCESS && add_array(array, start, depth + 1);
    }
    return add_literal(start);
  }

  bool add_object(ondemand::object object, const char* start, std::size_t depth) {
    const std::size_t position = tape_.nodes.size();
    if (depth > json_nesting_limit || !add(JsonKind::Object, start, 0)) return false;
    std::size_t key_count = 0;
    for (auto member : object) {
      if (member.error() != simdjson::SUCCESS) return false;
      ondemand::field& field = member.value_unsafe();
      if (!add_string(field.key()) || !add_value(field.value(), field.value().raw_json_token().data(), depth)) {
        return false;
      }
      ++key_count;
    }
    close(position);
    if (key_count > 1) find_repeated_keys(tape_, tape_.nodes[position], key_count, repeated_);
    return true;
  }

  bool add_array(ondemand::array array, const char* start, std::size_t depth) {
    const std::size_t position = tape_.nodes.size();
    if (depth > json_nesting_limit || !add(JsonKind::Array, start, 0)) return false;
    for (auto element : array) {
      if (element.error() != simdjson::SUCCESS) return false;
      ondemand::value& value = element.value_unsafe();
      if (!add_value(value, value.raw_json_token().data(), depth)) return false;
    }
    close(position);
    return true;
  }

  simdjson_inline bool add_string(ondemand::raw_json_string string) {
    // simdjson has already seen that the string is closed.
    const char* end = string.raw();
    while (*end != '"' && *end != '\\') ++end;
    if (*end == '"') return add(JsonKind::String, string.raw() - 1, end - string.raw());
    return add_escaped_string(string);
  }

  bool add_escaped_string(ondemand::raw_json_string string) {
    const char* end = string.raw();
    while (*end != '"') end += *end == '\\' ? 2 : 1;
    const std::size_t begin = tape_.decoded.size();
    tape_.decoded.resize(begin + (end - string.raw()) + simdjson::SIMDJSON_PADDING);

    auto* destination = reinterpret_cast<std::uint8_t*>(tape_.decoded.data() + begin);
    std::string_view decoded;
    if (parser_.unescape(string, destination).get(decoded) != simdjson::SUCCESS) return false;
    tape_.decoded.resize(begin + decoded.size());
    if (tape_.decoded_bounds.empty()) tape_.decoded_bounds.push_back(0);
    tape_.decoded_bounds.push_back(static_cast<std::uint32_t>(tape_.decoded.size()));
    return add(JsonKind::String, string.raw() - 1, tape_.decoded_bounds.size() - 2, true);
  }

  // simdjson checks a literal only when asked for its value, and numbers must keep their spelling.
  simdjson_inline bool add_literal(const char* start) {
    JsonKind kind = JsonKind::Number;
    const char* end = skip_json_number(start);
    if (end == nullptr) {
      const std::string_view word = *start == 'n' ? "null" : *start == 't' ? "true" : "false";
      if (std::string_view(start, word.size()) != word) return false;
      kind = *start == 'n' ? JsonKind::Null : JsonKind::Bool;
      end = start + word.size();
    }
    const bool ends_here = *end == ',' || *end == ']' || *end == '}' || *end == ' ' || *end == '\n' || *end == '\r' ||
                           *end == '\t' || end == text_.data() + text_.size();
    return ends_here && add(kind, start, end - start);
  }

  simdjson_inline bool add(JsonKind kind, const char* start, std::size_t extent, bool decoded = false) {
    if (extent > JsonNode::largest_extent || tape_.nodes.size() == JsonNode::largest_extent) [[unlikely]] {
      too_large_ = true;
      return false;
    }
    tape_.nodes.emplace_back(kind, start - text_.data(), extent, decoded);
    return true;
  }

  void close(std::size_t position) {
    JsonNode& container = tape_.nodes[position];
    container = JsonNode(container.kind(), container.offset(), tape_.nodes.size() - position - 1);
  }

  std::string_view text_;
  JsonTape& tape_;
  std::vector<RepeatedKey>& repeated_;
  ondemand::parser parser_;
  bool too_large_ = false;
};

}  // namespace

TapeResult build_tape(std::string_view text, JsonTape& tape, std::vector<RepeatedKey>& repeated) {
  tape = JsonTape(tape.source);
  repeated.clear();
  return TapeBuilder(text, tape, repeated).build();
}

}  // namespace kiln::baker
