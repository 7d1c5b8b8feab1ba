#include "source/diagnostics.hpp"

#include <gtest/gtest.h>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

TEST(Diagnostics, WarningsAreKeptButNotCountedAsErrors) {
  Diagnostics first;
  first.warning({.file = "a"}, "odd");
  Diagnostics second;
  second.error({.file = "b"}, "wrong");

  first.merge(second);

  EXPECT_EQ(first.error_count(), 1U);
  ASSERT_EQ(first.all().size(), 2U);
  EXPECT_EQ(first.all()[1].message, "wrong");
}

TEST(Diagnostics, TextShowsThePlaceTheLineAndTheNotes) {
  const Diagnostic diagnostic{
      {"a.json", 14, 3, "  hpp: 1", 2}, Severity::Error, "no such field", {{{.file = "game.fbs"}, "declared here"}}};

  EXPECT_EQ(to_text(diagnostic),
            "a.json:14:3: error: no such field\n"
            "   14 |   hpp: 1\n"
            "      |   ^\n"
            "game.fbs: note: declared here\n");
  EXPECT_EQ(to_text({{}, Severity::Warning, "odd"}), "warning: odd\n");
  EXPECT_EQ(to_text({{}, Severity::Error, "bad"}, true), "\x1b[1;31merror:\x1b[0m bad\n");
}

TEST(Diagnostics, CaretAllowsForTabsAndWideCharacters) {
  EXPECT_EQ(to_text({{"a", 1, 4, "\té門x", 6}, Severity::Error, "m"}),
            "a:1:4: error: m\n    1 | \té門x\n      | \t   ^\n");
}

TEST(Diagnostics, UsersTextCannotSteerTheTerminal) {
  EXPECT_EQ(to_text({{"a\nb", 1, 1, "\x1b[2J\xff", 0}, Severity::Error, "m\r"}),
            "a\uFFFDb:1:1: error: m\uFFFD\n    1 | \uFFFD[2J\uFFFD\n      | ^\n");
}

using Names = std::vector<std::string_view>;

TEST(Spelling, LetterCaseAndNormalFormAreForgivenWhenOneNameIsMeant) {
  EXPECT_EQ(find_respelled("health", Names{"Armor", "Health"}), 1U);
  EXPECT_EQ(find_respelled("CAFE\u0301", Names{"cafe", "caf\u00e9"}), 1U);
  EXPECT_EQ(find_respelled("health", Names{"HEALTH", "Health"}), std::nullopt);
  EXPECT_EQ(find_respelled("healt", Names{"Health"}), std::nullopt);
}

TEST(Spelling, SuggestsOnlyWhatIsNear) {
  const Names names{"hp", "armor", "position", "rotation"};

  EXPECT_EQ(suggestion("hpp", names), "; did you mean \"hp\"?");
  EXPECT_EQ(suggestion("ph", names), "; did you mean \"hp\"?");
  EXPECT_EQ(suggestion("Armour", names), "; did you mean \"armor\"?");
  EXPECT_EQ(suggestion("rotaiton", names), "; did you mean \"rotation\"?");
  EXPECT_EQ(suggestion("speed", names), "");
  EXPECT_EQ(suggestion("x", names), "");
  EXPECT_EQ(suggestion(std::string(1'000'000, 'a'), names), "");
}

TEST(Spelling, SuggestionDoesNotDependOnTheOrderOfCandidates) {
  EXPECT_EQ(find_nearest("door3", Names{"door2", "door1", "door"}), 2U);
  EXPECT_EQ(find_nearest("door3", Names{"door", "door1", "door2"}), 0U);
}

TEST(Spelling, QuotedTextIsEscapedAndCutShort) {
  EXPECT_EQ(in_quotes("a\"b\\\n\x01é\xff"), R"("a\"b\\\n\u0001é\xff")");
  EXPECT_EQ(in_quotes(std::string(5000, 'x')), '"' + std::string(200, 'x') + "...\"");
}

}  // namespace
}  // namespace kiln::baker
