// Reads JSON values as the types that Kiln's files call for. Each reader reports what is wrong and returns nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source/diagnostics.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// Reports `<what> must be an object, but this is the number 3` unless the value has that kind.
bool expect(JsonValue value, JsonKind kind, std::string_view what, Diagnostics& diagnostics);

// These take 3, 3.0 and "3", and round once, to nearest. Too large a number is an error; too small a one is zero.
std::optional<double> read_number(JsonValue value, Diagnostics& diagnostics);
std::optional<float> read_float(JsonValue value, Diagnostics& diagnostics);

// These take 3, 3.0, "3" and 1e3 exactly, and refuse 3.5.
std::optional<std::int64_t> read_int64(JsonValue value, Diagnostics& diagnostics);
std::optional<std::uint64_t> read_uint64(JsonValue value, Diagnostics& diagnostics);

// One text for all the spellings of a number, such as 30, 3e1 and "30.0". Nothing, and no report, for another value.
std::optional<std::string> normal_number(JsonValue value);

std::optional<bool> read_bool(JsonValue value, Diagnostics& diagnostics);
std::optional<std::string_view> read_string(JsonValue value, Diagnostics& diagnostics);

// A string, or a list of strings.
std::vector<JsonValue> read_strings(JsonValue value, std::string_view what, Diagnostics& diagnostics);

// Reports `<owner> has no key "form"; did you mean "from"?`, or lists the known keys if none is near.
void report_unknown_key(JsonValue key, std::string_view owner, std::span<const std::string_view> known,
                        Diagnostics& diagnostics);

// Whether `root` is an object with `"kiln": 1`.
bool check_format_version(JsonValue root, Diagnostics& diagnostics);

}  // namespace kiln::baker
