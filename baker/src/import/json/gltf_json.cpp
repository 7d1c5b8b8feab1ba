#include "import/json/gltf_json.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>

#include "source/json_number.hpp"
#include "source/json_tape.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

// Copies a tape into RapidJSON's document. Its own reader takes three times as long as both steps, has no limit to
// nesting, and rounds numbers badly or overruns a table on extreme exponents.
class DocumentFiller {
 public:
  DocumentFiller(const JsonTape& tape, GltfJson& json) : tape_(tape), text_(json.text.data()), document_(json.root) {}

  // The tape's nesting limit bounds the recursion.
  [[gnu::always_inline]] void add(const JsonNode& node) {
    if (node.kind() == JsonKind::String) return add_string(node);
    if (node.kind() == JsonKind::Number) return add_number(node);
    if (node.is_container()) return add_container(node);
    node.kind() == JsonKind::Null ? document_.Null() : document_.Bool(text_[node.offset()] == 't');
  }

  // The first number that no double holds, if any.
  const JsonNode* too_large() const { return too_large_; }

 private:
  [[gnu::noinline]] void add_container(const JsonNode& container) {
    const bool is_object = container.kind() == JsonKind::Object;
    is_object ? document_.StartObject() : document_.StartArray();
    rapidjson::SizeType count = 0;
    for (const JsonNode* node = &container + 1; node != container.next(); node = node->next(), ++count) {
      if (is_object) add_string(*node++);
      add(*node);
    }
    is_object ? document_.EndObject(count) : document_.EndArray(count);
  }

  // tinygltf needs a zero after it. No escape is shorter than what it stands for, so it fits in its own place.
  [[gnu::always_inline]] void add_string(const JsonNode& node) {
    const std::string_view content = tape_.text_of(node);
    char* const start = text_ + node.offset() + 1;
    if (node.is_decoded()) content.copy(start, content.size());
    start[content.size()] = '\0';
    document_.String(start, static_cast<rapidjson::SizeType>(content.size()), false);
  }

  [[gnu::always_inline]] void add_number(const JsonNode& node) {
    const ShortDecimal decimal = short_decimal(tape_.text_of(node));
    if (decimal.divisor == 0) return add_long_number(node);
    if (decimal.divisor != 1) return add_real(decimal.value());
    document_.Int64(decimal.is_negative ? -decimal.digits : decimal.digits);
  }

  void add_long_number(const JsonNode& node) {
    const std::string_view text = tape_.text_of(node);
    std::int64_t integer = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), integer);
    if (error == std::errc() && end == text.end()) return void(document_.Int64(integer));

    double real = 0;  // one that is too near to zero stays zero
    const bool fits = std::from_chars(text.begin(), text.end(), real).ec == std::errc();
    if (!fits && too_large_ == nullptr && !is_fraction_of_one(text)) too_large_ = &node;
    add_real(real);
  }

  void add_real(double real) {
    constexpr double kLargestExactInteger = 0x1p53;
    const bool is_whole = std::abs(real) <= kLargestExactInteger && std::trunc(real) == real;
    is_whole ? document_.Int64(static_cast<std::int64_t>(real)) : document_.Double(real);
  }

  const JsonTape& tape_;
  char* text_;
  rapidjson::Document& document_;
  const JsonNode* too_large_ = nullptr;
};

}  // namespace

bool parse_gltf_json(GltfJson& json, GltfReport& report) {
  JsonTape tape(report.json(), report.limits().json_nesting);
  if (build_tape(tape) != TapeResult::Built) {
    report.syntax_error();
    return false;
  }
  json.text = report.json().text();
  DocumentFiller filler(tape, json);
  auto fill = [&](rapidjson::Document&) {
    filler.add(tape.nodes[0]);
    return true;
  };
  json.root.Populate(fill);
  if (filler.too_large() != nullptr) report.error_at(filler.too_large()->offset(), "a number is out of range");
  return filler.too_large() == nullptr;
}

}  // namespace kiln::baker
