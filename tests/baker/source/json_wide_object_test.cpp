#include "source/json_wide_object.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <array>
#include <random>

#include "baker/source/parse_json.hpp"

namespace kiln::baker {
namespace {

// Members, one to a line, with much that only looks like a member of the same object.
struct WideText {
  WideText() {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kValues = {{
        {R"({"x": 1, "y": {"z": [2, "w"], "v": 3}})", R"({"x":1,"y":{"v":3,"z":[2,"w"]}})"},
        {R"("a, \"b\": 1, \"c\": \u0041")", R"("a, \"b\": 1, \"c\": A")"},
        {R"(/* 0, "d": 1, "e": 2, */ 7)", "7"},
        {R"([",", ": 1, ", ": 2, ", ": 3, "])", R"([",",": 1, ",": 2, ",": 3, "])"},
        {R"(8 /* , "f": [ */)", "8"},
    }};
    std::mt19937 random(1);
    for (std::size_t size = 0; size < 2 * kWideObjectBytes; size += lines.back().size()) {
      // Long runs of one kind, so that some stretches have nothing else.
      const auto& [written, compact] = kValues[(size >> 17) % 2 == 0 ? random() % 5 : (size >> 18) % 5];
      members.emplace_back(fmt::format("k{}", lines.size() * 7919 % 1'000'003), compact);
      lines.push_back(fmt::format("\"{}\": {},\n", members.back().first, written));
    }
  }

  ParsedJson parse(int threads) const {
    std::string text = "{\"all\": {\n";
    for (const std::string& line : lines) text += line;
    const tbb::global_control most(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] { return ParsedJson(text + R"(}, "after": 1, "last": "\n"})"); });
  }

  std::vector<std::string> lines;
  std::vector<std::pair<std::string, std::string>> members;
};

std::string without_spacing(std::string json) {
  bool is_quoted = false;
  std::string kept;
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] == '"' && json[at - (at != 0 ? 1 : 0)] != '\\') is_quoted = !is_quoted;
    if (is_quoted || json[at] != ' ') kept += json[at];
  }
  return kept;
}

TEST(WideJson, HasItsOwnMembersOnAnyNumberOfThreads) {
  const WideText wide;
  for (const int threads : {1, 3}) {
    const ParsedJson json = wide.parse(threads);

    ASSERT_EQ(json.reported(), "");
    const JsonValue all = json.root().find("all").value();
    std::vector<std::pair<std::string, std::string>> members;
    for (const auto [key, value] : all.list_members())
      members.emplace_back(key.text(), without_spacing(to_compact_json(value)));
    EXPECT_TRUE(members == wide.members);
    EXPECT_EQ(all.members().size(), wide.members.size());
    EXPECT_EQ(json.root().members().size(), 3);
    EXPECT_EQ(json.root().find("last").value().text(), "\n");
  }
}

TEST(WideJson, FaultsFarIntoItHaveTheirLines) {
  WideText wide;
  const std::size_t late = wide.lines.size() * 3 / 4;
  wide.lines[late] = wide.lines[5];
  wide.lines[late + 1] = "\"inner\": {\"a\": 1, \"\\u0061\": 2},\n";
  EXPECT_EQ(wide.parse(3).reported(), fmt::format("{}:1: the key \"k39595\" is repeated [7:1: it first appears here]\n"
                                                  "{}:19: the key \"a\" is repeated [{}:11: it first appears here]",
                                                  late + 2, late + 3, late + 3));

  wide.lines[late] = "\"broken\": 1\n";
  EXPECT_EQ(wide.parse(3).reported(), fmt::format("{}:12: a comma is missing after this value", late + 2));
}

TEST(WideJson, StringsThatLookLikeCommentsAreStrings) {
  std::string decoy;
  while (decoy.size() < 4000) decoy += ", //,/*";
  std::string text = "{";
  for (int number = 0; number < 600; ++number) text += fmt::format(R"("k{}": "{}", )", number, decoy);

  const ParsedJson json = tbb::task_arena(2).execute([&] { return ParsedJson(text + "}"); });

  EXPECT_EQ(json.root().list_members().size(), 600);
  EXPECT_EQ(json.root().find("k599").value().text(), decoy);
}

}  // namespace
}  // namespace kiln::baker
