#include "kiln/baker/json_writer.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <limits>
#include <random>

namespace kiln::baker {
namespace {

TEST(JsonWriter, SeparatesValuesButNotLines) {
  std::string out;
  JsonWriter writer(out);

  writer.begin_object().key("id").string("a").key("at").begin_array().int64(-4).null().boolean(true).end_array();
  writer.key("tag").begin_object().end_object().key("n").uint64(18446744073709551615U).end_object();
  out += '\n';
  writer.begin_array().begin_array().end_array().raw("1.50").end_array();

  EXPECT_EQ(out, "{\"id\": \"a\", \"at\": [-4, null, true], \"tag\": {}, \"n\": 18446744073709551615}\n[[], 1.50]");
}

TEST(JsonWriter, NumbersHaveTheFewestDigitsThatReadBack) {
  std::string out;
  JsonWriter writer(out);

  writer.begin_array().number(0.1F).number(double{0.1F}).number(4.0F).number(100000.0F).number(-0.0).number(1e-7F);
  writer.number(std::numeric_limits<double>::lowest()).number(std::numeric_limits<float>::infinity());
  writer.number(std::numeric_limits<double>::quiet_NaN()).end_array();

  EXPECT_EQ(out, "[0.1, 0.10000000149011612, 4, 100000, -0, 1e-07, -1.7976931348623157e+308, null, null]");
}

TEST(JsonWriter, FloatsOfEverySizeAreSpelledAsFmtSpellsThem) {
  std::mt19937 random(1);
  for (std::uint32_t exponent = 0; exponent < 255; ++exponent) {
    std::vector<std::uint32_t> rests = {0, 1, 0x400000, 0x7FFFFF};
    while (rests.size() < 200) rests.push_back(random() & (0x807FFFFF << rests.size() % 20) & 0x807FFFFF);
    for (const std::uint32_t rest : rests) {
      const auto value = std::bit_cast<float>(exponent << 23 | rest);
      std::string out;
      JsonWriter(out).number(value);
      ASSERT_EQ(out, fmt::format("{}", value));
    }
  }
}

TEST(JsonWriter, AnyBytesStayText) {
  std::string out;
  JsonWriter(out).string("\"\\\n\x01\x7f/é\xff\u2028");

  EXPECT_EQ(out, "\"\\\"\\\\\\n\\u0001\\u007f/é\uFFFD\\u2028\"");
}

}  // namespace
}  // namespace kiln::baker
