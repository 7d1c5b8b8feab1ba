#include <gtest/gtest.h>
#include <rapidjson/document.h>

#include <random>

#include "baker/source/parse_json.hpp"
#include "source/json.hpp"

namespace kiln::baker {
namespace {

using namespace std::string_view_literals;

// The whole tree, with strings in angle brackets.
std::string outline(JsonValue value) {
  std::string inside;
  for (const JsonValue element : value.elements()) inside += outline(element) + ";";
  for (const auto [key, member] : value.members()) inside += outline(key) + "=" + outline(member) + ";";
  inside += value.text();
  if (value.kind() == JsonKind::Array) return "[" + inside + "]";
  if (value.kind() == JsonKind::Object) return "{" + inside + "}";
  return value.kind() == JsonKind::String ? "<" + inside + ">" : inside;
}

std::string outline(std::string_view text) {
  const ParsedJson json(text);
  return json.document ? outline(json.root()) + json.reported() : json.reported();
}

TEST(Json, ValuesKeepTheirOrderAndNumbersTheirSpelling) {
  EXPECT_EQ(outline(R"({"z": [1.50, -0, 1E+3, 18446744073709551615, 1e999], "a": {"": [[], {}]}, "t": true })"),
            "{<z>=[1.50;-0;1E+3;18446744073709551615;1e999;];<a>={<>=[[];{};];};<t>=true;}");
}

TEST(Json, AnyValueCanBeTheRoot) {
  EXPECT_EQ(outline(" 3\n"), "3");
  EXPECT_EQ(outline("null"), "null");
  EXPECT_EQ(outline(R"( "a\tb" )"), "<a\tb>");
  EXPECT_EQ(ParsedJson("false").root().kind(), JsonKind::Bool);
  EXPECT_EQ(ParsedJson("null").root().kind(), JsonKind::Null);
}

TEST(Json, EscapesAreDecodedInKeysAndStrings) {
  EXPECT_EQ(outline(R"({"\u00e9\"": ["\\", "\ud83d\udd25\/", "a\u0000b"]})"),
            "{<é\">=[<\\>;<\U0001F525/>;<a\0b>;];}"sv);
}

TEST(Json, MembersAreFoundAndCountedWithoutLookingInside) {
  const ParsedJson json(R"({"a": {"b": 1}, "b": [2, [3, 4]]})");

  EXPECT_EQ(json.root().members().size(), 2U);
  EXPECT_EQ(json.root().find("b")->elements().size(), 2U);
  EXPECT_FALSE(json.root().find("c"));
  EXPECT_TRUE(json.root().elements().empty());
}

TEST(Json, CommentsAndTrailingCommasMoveNothing) {
  const ParsedJson json("// it's \"odd\r{ /* é\n */ \"url\": \"a//b/*\", \"n\": [1/**/,/**/],\n} // end");

  EXPECT_EQ(outline(json.root()), "{<url>=<a//b/*>;<n>=[1;];}");
  EXPECT_EQ(json.root().find("url")->location().line, 3U);
  EXPECT_EQ(json.root().find("url")->location().column, 12U);
  EXPECT_EQ(json.reported(), "");
}

TEST(Json, SyntaxErrorsNameTheirPlaceAndCause) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"", "1:1: the file is empty; expected JSON"},
      {" // nothing\n", "1:1: the file is empty; expected JSON"},
      {"{\"a\": 1\n \"b\": 2}", "1:8: a comma is missing after this value"},
      {"[1 2]", "1:3: a comma is missing after this value"},
      {"[1,,2]", "1:4: expected a value, but found ','"},
      {"[,]", "1:2: expected a value, but found ','"},
      {R"({"a": })", "1:7: expected a value, but found '}'"},
      {R"({"a" = 1})", "1:6: expected ':' after the key, but found '='"},
      {R"({"a": 1; "b": 2})", "1:8: expected ',' or '}', but found ';'"},
      {"{\"a\": [1,\n\n", "1:10: expected ']', but the file ends [1:7: to close this '[']"},
      {R"({"a": [1})", "1:9: expected ']', but found '}' [1:7: to close this '[']"},
      {R"({"a": [1, "b": 2})", "1:14: expected ']', but found ':' [1:7: to close this '[']"},
      {"[\"ab,\n\"c\"]", "1:6: the string is not closed before the end of the line [1:2: it starts here]"},
      {"[\"a\\", "1:5: the string is not closed before the end of the file [1:2: it starts here]"},
      {"[\"a\tb\"]", R"(1:4: a control character in a string must be written as \t)"},
      {"{'a': 1}", "1:2: strings need double quotes, not single quotes"},
      {"[“a”]", "1:2: strings need straight double quotes, not curly quotes"},
      {"{hp: 1}", R"(1:2: a key needs double quotes: "hp")"},
      {"[Enemy]", R"(1:2: expected a value, but found "Enemy"; a string needs double quotes)"},
      {R"(["kits\wall.glb"])", R"(1:7: \w is not a valid escape; write a backslash as \\, or use / in a path)"},
      {R"(["a\users"])",
       R"(1:4: \u is not a valid escape without four hexadecimal digits; write a backslash as \\, or use / in a path)"},
      {R"(["\ud83d"])", R"(1:3: \ud83d is half of a surrogate pair, not a character)"},
      {R"(["\udd25"])", R"(1:3: \udd25 is half of a surrogate pair, not a character)"},
      {"[NaN]", R"(1:2: "NaN" is not allowed: a number must be finite)"},
      {"[-Infinity]", R"(1:2: "-Infinity" is not allowed: a number must be finite)"},
      {"[True]", R"(1:2: "True" must be in lower case: true)"},
      {"[None]", R"(1:2: "None" is not JSON; write null)"},
      {"[007]", R"(1:2: "007" is not a valid number: leave out the leading zero)"},
      {"[.5]", R"(1:2: ".5" is not a valid number: a decimal point needs a digit on each side)"},
      {"[+1]", R"(1:2: "+1" is not a valid number: leave out the plus sign)"},
      {"[0xFF]", R"(1:2: "0xFF" is not a valid number: write it in decimal)"},
      {"[1.5f]", R"(1:2: "1.5f" is not a valid number)"},
      {"{\n<<<<<<< HEAD\n}", "2:1: this is a git conflict marker; finish the merge first"},
      {"{ # why\n}", "1:3: a comment starts with //, not #"},
      {"{} /* why", "1:4: the comment is never closed with */"},
      {"[\u200B]", "1:2: expected a value, but found character U+200B"},
      {"{}\n}", "2:1: unexpected '}' after the end of the JSON value [1:2: the value ends here]"},
      {"1,", "1:2: unexpected ',' after the end of the JSON value [1:1: the value ends here]"},
      {"[1]\0"sv, "1:4: unexpected character U+0000 after the end of the JSON value [1:3: the value ends here]"},
  };
  for (const auto& [text, error] : cases) EXPECT_EQ(outline(text), error) << text;
}

TEST(Json, EveryTruncationIsOneError) {
  const std::string_view text = R"({"a": [1.5e3, true, null, "\u00e9\\"], /* b */ "c": {"d": [{}]}})";
  for (std::size_t size = 0; size < text.size(); ++size) {
    const ParsedJson json(text.substr(0, size));
    EXPECT_FALSE(json.document) << size;
    EXPECT_EQ(json.diagnostics.error_count(), 1U) << size;
  }
}

// RapidJSON is the judge. The faults that it is known to get wrong cannot be spelled with these edits.
TEST(Json, AcceptsJustWhatAnotherParserDoes) {
  constexpr std::string_view kSample = R"({"a": [1, -0.5, 12345678901.25e+1, true, null], /* b */ "c\n": {"d": false,},
    "long enough for two words": "\u0041 \" \\", "e": [[], {}, 0]} // end)";
  constexpr std::string_view kLetters = "{}[]\",:\\/*-+.0tn \n\t\x01";
  std::mt19937 random(1);
  int accepted = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text(kSample);
    for (int edit = 0; edit <= trial % 2; ++edit)
      text.replace(random() % text.size(), random() % 3, random() % 2, kLetters[random() % kLetters.size()]);
    rapidjson::Document judge;
    judge.Parse<rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag>((text + "\n").c_str());
    const ParsedJson json(text);

    ASSERT_EQ(json.document.has_value(), !judge.HasParseError()) << text;
    EXPECT_EQ(json.reported().find("is not valid JSON"), std::string::npos) << text;  // it has a cause
    accepted += json.document ? 1 : 0;
  }
  EXPECT_GT(accepted, 1000);
  EXPECT_LT(accepted, 3000);
}

TEST(Json, NestingStopsAtTheLimit) {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  const std::string too_deep =
      "1:257: arrays and objects are nested deeper than the limit of 256; raise \"json_nesting\" under \"limits\" in "
      "kiln.json";

  EXPECT_EQ(ParsedJson(nested(256)).reported(), "");
  EXPECT_EQ(ParsedJson(nested(256) + "// comment").reported(), "");
  EXPECT_EQ(ParsedJson(nested(257)).reported(), too_deep);
  EXPECT_EQ(ParsedJson(nested(100'000)).reported(), too_deep);
}

TEST(Json, RepeatedKeysAreErrorsInFileOrder) {
  const ParsedJson json(R"({"a": 1, "\u0061": {"b": 1, "b": 2}, "c": {"a": 1},})");

  EXPECT_TRUE(json.document);
  EXPECT_EQ(json.reported(),
            "1:10: the key \"a\" is repeated [1:2: it first appears here]\n"
            "1:29: the key \"b\" is repeated [1:21: it first appears here]");
}

TEST(Json, RepeatedKeyIsFoundAmongMany) {
  std::string ascending = "{";
  for (int key = 10'000; key < 30'000; ++key) ascending += "\"" + std::to_string(key) + "\": [0],\n";

  EXPECT_EQ(ParsedJson(ascending + R"("0": 0})").reported(), "");
  EXPECT_EQ(ParsedJson(ascending + R"("10004": 0})").reported(),
            "20001:1: the key \"10004\" is repeated [5:1: it first appears here]");
  EXPECT_EQ(ParsedJson(ascending + R"("29999": 0})").reported(),
            "20001:1: the key \"29999\" is repeated [20000:1: it first appears here]");
}

}  // namespace
}  // namespace kiln::baker
