#include "import/gltf_json.hpp"

#include <fmt/core.h>
#include <rapidjson/error/en.h>

#include <charconv>
#include <cmath>
#include <cstdint>

namespace kiln::baker {
namespace {

// Stands between RapidJSON's reader and its document, to limit nesting and to read numbers: RapidJSON 1.1 rounds them
// badly, or in its exact mode overruns a table on extreme exponents.
class Filter : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Filter> {
 public:
  Filter(rapidjson::Document& document, bool has_escapes) : document_(document), has_escapes_(has_escapes) {}

  // Why the filter stopped the reader; empty if it did not.
  const std::string& refusal() const { return refusal_; }

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these.
  bool Null() { return document_.Null(); }
  bool Bool(bool value) { return document_.Bool(value); }
  bool StartObject() { return descend() && document_.StartObject(); }
  bool StartArray() { return descend() && document_.StartArray(); }
  bool EndObject(rapidjson::SizeType count) { return ascend() && document_.EndObject(count); }
  bool EndArray(rapidjson::SizeType count) { return ascend() && document_.EndArray(count); }

  bool String(const char* text, rapidjson::SizeType length, bool copy) {
    if (has_escapes_ && has_surrogate({text, length})) return refuse("a string has half of a surrogate pair");
    return document_.String(text, length, copy);
  }

  bool RawNumber(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    constexpr double kLargestExactInteger = 0x1p53;
    std::int64_t integer = 0;
    const auto [end, error] = std::from_chars(text, text + length, integer);
    if (error == std::errc() && end == text + length) return document_.Int64(integer);

    double number = 0;
    // One that is too near to zero stays zero.
    const bool is_tiny = std::string_view(text, length).find('-', 1) != std::string_view::npos;
    if (std::from_chars(text, text + length, number).ec != std::errc() && !is_tiny)
      return refuse("a number is out of range");
    const bool whole = std::abs(number) <= kLargestExactInteger && std::trunc(number) == number;
    return whole ? document_.Int64(static_cast<std::int64_t>(number)) : document_.Double(number);
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  // RapidJSON lets the escape of a lone second half through, as bytes that are not UTF-8.
  static bool has_surrogate(std::string_view text) {
    for (std::size_t at = text.find('\xED'); at != std::string_view::npos; at = text.find('\xED', at + 1)) {
      if (at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) >= 0xA0) return true;
    }
    return false;
  }

  bool descend() {
    return ++depth_ <= kMaxGltfNesting ||
           refuse(fmt::format("the JSON is nested deeper than the limit of {}", kMaxGltfNesting));
  }

  bool ascend() { return depth_-- > 0; }

  bool refuse(std::string cause) {
    refusal_ = std::move(cause);
    return false;
  }

  rapidjson::Document& document_;
  bool has_escapes_;
  int depth_ = 0;
  std::string refusal_;
};

}  // namespace

bool parse_gltf_json(GltfJson& json, GltfReport& report) {
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag |
                              rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  json.text = report.json().text();
  rapidjson::InsituStringStream stream(json.text.data());
  Filter filter(json.root, json.text.find('\\') != std::string::npos);
  rapidjson::ParseResult result;
  auto parse = [&](rapidjson::Document&) {
    result = rapidjson::Reader().Parse<kFlags>(stream, filter);
    return !result.IsError();
  };
  json.root.Populate(parse);

  if (!result.IsError()) return true;
  report.syntax_error(filter.refusal().empty() ? rapidjson::GetParseError_En(result.Code()) : filter.refusal(),
                      static_cast<std::uint32_t>(result.Offset()));
  return false;
}

}  // namespace kiln::baker
