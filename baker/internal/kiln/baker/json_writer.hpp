// Writes JSON on one line, in the style {"id": "a", "position": [4, 0, 8]}.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace kiln::baker {

inline constexpr std::size_t kLongestJsonNumber = 32;

// Writes what JsonWriter::number() would, where there is room for the longest, and gives the end.
char* write_json_number(char* out, float value);

// Appends to a string that the caller owns, and may drain or add to between calls. The caller balances the brackets.
// Values at the top level get no separator, so one writer can write JSON Lines.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }

  // In both, bytes that are not UTF-8 become U+FFFD.
  JsonWriter& key(std::string_view name);
  JsonWriter& string(std::string_view text);

  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& null() { return raw("null"); }
  JsonWriter& int64(std::int64_t value);
  JsonWriter& uint64(std::uint64_t value);

  // The fewest digits that read back exactly in that type. Negative zero is -0; infinities and NaN are null.
  JsonWriter& number(float value);
  JsonWriter& number(double value);

  // A value that is JSON already.
  JsonWriter& raw(std::string_view json);

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  void begin_value();

  std::string& out_;
  std::size_t depth_ = 0;
  bool after_value_ = false;
};

}  // namespace kiln::baker
