#include "source/json_values.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

#include "baker/source/parse_json.hpp"

namespace kiln::baker {
namespace {

template <class Reader>
auto value_of(Reader reader, std::string_view text) {
  ParsedJson json(text);
  const auto value = reader(json.root(), json.diagnostics);
  EXPECT_EQ(json.diagnostics.error_count(), value ? 0U : 1U) << text;
  return value;
}

template <class Reader>
std::string error_of(Reader reader, std::string_view text) {
  ParsedJson json(text);
  EXPECT_FALSE(reader(json.root(), json.diagnostics)) << text;
  return json.reported();
}

TEST(JsonValues, NumberMayBeWrittenInSeveralWays) {
  for (const std::string_view text : {"3", "3.0", R"("3")", R"("3.00")", "0.3e1", "300E-2"}) {
    EXPECT_EQ(value_of(read_number, text), 3.0);
    EXPECT_EQ(value_of(read_float, text), 3.0F);
    EXPECT_EQ(value_of(read_int64, text), 3);
    EXPECT_EQ(value_of(read_uint64, text), 3U);
  }
}

TEST(JsonValues, IntegersAreExactToTheEndsOfTheirRange) {
  EXPECT_EQ(value_of(read_int64, "9007199254740993.0"), 9007199254740993);
  EXPECT_EQ(value_of(read_int64, "-9223372036854775808"), std::numeric_limits<std::int64_t>::min());
  EXPECT_EQ(value_of(read_uint64, "1.8446744073709551615e19"), std::numeric_limits<std::uint64_t>::max());
  EXPECT_EQ(value_of(read_int64, "-1e3"), -1000);
  EXPECT_EQ(value_of(read_uint64, "-0"), 0U);
  EXPECT_EQ(value_of(read_uint64, "0e99999999999999999999"), 0U);

  for (const std::string_view text : {"9223372036854775808", "-9223372036854775809", "1e99999999999999999999",
                                      "1e-99999999999999999999", "1.00000000000000000001"}) {
    EXPECT_FALSE(value_of(read_int64, text)) << text;
  }
  EXPECT_FALSE(value_of(read_uint64, "18446744073709551616"));
  EXPECT_EQ(error_of(read_uint64, "-1"), "1:1: -1 is out of range: it must be from 0 to 18446744073709551615");
  EXPECT_EQ(error_of(read_int64, "3.5"), "1:1: expected a whole number, but this is the number 3.5");
}

TEST(JsonValues, FloatIsRoundedOnlyOnce) {
  // Just above the midpoint of two floats. As a double it is the midpoint itself, which would round down to 1.
  EXPECT_EQ(value_of(read_float, "1.00000005960464477539062500001"), 0x1.000002p0F);
}

TEST(JsonValues, ShortNumbersAreRoundedAsTheCLibraryDoes) {
  std::mt19937 random(1);
  const auto digits = [&](std::size_t most) {
    std::string text(1 + random() % most, '0');
    for (char& digit : text) digit = static_cast<char>('0' + random() % 10);
    return text;
  };
  std::vector<std::string> texts = {"8388608.50000001", "8388608.5", "9999999.99999999", "-0.0", "0.00000001"};
  while (texts.size() < 3000)
    texts.push_back((random() % 2 == 0 ? "-" : "") + std::to_string(std::stoul(digits(9))) + "." + digits(10));

  for (const std::string& text : texts) {
    EXPECT_EQ(value_of(read_float, text), std::strtof(text.c_str(), nullptr)) << text;
    EXPECT_EQ(value_of(read_number, text), std::strtod(text.c_str(), nullptr)) << text;
  }
}

TEST(JsonValues, TooLargeIsAnErrorAndTooSmallIsZero) {
  EXPECT_EQ(value_of(read_float, "3.4028235e38"), std::numeric_limits<float>::max());
  EXPECT_EQ(value_of(read_float, "1e-45"), std::numeric_limits<float>::denorm_min());
  EXPECT_EQ(value_of(read_float, "1e-60"), 0.0F);
  EXPECT_TRUE(std::signbit(value_of(read_number, "-1e-999").value()));
  EXPECT_FALSE(value_of(read_number, "1e999"));
  EXPECT_EQ(error_of(read_float, "1e39"), "1:1: 1e39 is out of range: it must be from -3.4028235e+38 to 3.4028235e+38");
}

TEST(JsonValues, WrongKindsSayWhatWasFound) {
  for (const std::string_view text : {R"("")", R"("nan")", R"("inf")", R"("3 ")", R"("3\u0000")", "null", "[3]"}) {
    EXPECT_FALSE(value_of(read_number, text)) << text;
  }
  EXPECT_EQ(value_of(read_bool, "false"), false);
  EXPECT_EQ(error_of(read_bool, R"("yes")"), R"(1:1: expected true or false, but this is the string "yes")");
  EXPECT_EQ(error_of(read_string, "{}"), "1:1: expected a string, but this is an object");
}

TEST(JsonValues, UnknownKeyNamesTheNearestOrElseAll) {
  ParsedJson json(R"({"form": 1, "colour": 2})");
  const std::string_view known[] = {"from", "parent"};

  for (const JsonMember member : json.root().members()) {
    report_unknown_key(member.key, "an entity", known, json.diagnostics);
  }

  EXPECT_EQ(json.reported(),
            "1:2: an entity has no key \"form\"; did you mean \"from\"?\n"
            "1:13: an entity has no key \"colour\"; it takes \"from\", \"parent\"");
}

TEST(JsonValues, FormatVersionMustBeOne) {
  EXPECT_TRUE(value_of(check_format_version, R"({"a": 0, "kiln": 1.0})"));
  EXPECT_EQ(error_of(check_format_version, "[]"),
            "1:1: the top level of the file must be an object, but this is an array");
  EXPECT_EQ(error_of(check_format_version, "{}"),
            R"(1:1: the format version is missing; add "kiln": 1 to this object)");
  EXPECT_EQ(error_of(check_format_version, R"({"kiln": 2})"),
            "1:10: the file has format version 2, but this Kiln reads only version 1; update Kiln");
  EXPECT_EQ(error_of(check_format_version, R"({"kiln": true})"),
            "1:10: expected the format version, 1, but this is true");
}

}  // namespace
}  // namespace kiln::baker
