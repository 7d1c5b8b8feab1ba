#include "source/source_text.hpp"

#include <gmock/gmock.h>

namespace kiln::baker {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;

SourceText source_of(std::string_view bytes) {
  Diagnostics diagnostics;
  return SourceText::decode("a.json", std::as_bytes(std::span(bytes)), diagnostics).value();
}

std::string refusal(std::string_view bytes) {
  Diagnostics diagnostics;
  EXPECT_FALSE(SourceText::decode("a.json", std::as_bytes(std::span(bytes)), diagnostics));
  return to_text(diagnostics.all().at(0));
}

TEST(SourceText, EveryEncodingGivesTheSameText) {
  for (const std::string_view bytes :
       {"{é\U0001F525"sv, "\xEF\xBB\xBF{é\U0001F525"sv, "\xFF\xFE{\0\xE9\0\x3D\xD8\x25\xDD"sv,
        "{\0\xE9\0\x3D\xD8\x25\xDD"sv, "\xFE\xFF\0{\0\xE9\xD8\x3D\xDD\x25"sv, "\0{\0\xE9\xD8\x3D\xDD\x25"sv}) {
    EXPECT_EQ(source_of(bytes).text(), "{é\U0001F525");
  }
}

TEST(SourceText, IsFollowedByZeros) {
  const SourceText source = source_of("ab");
  EXPECT_EQ(std::string_view(source.text().data() + 2, 64), std::string(64, '\0'));
}

TEST(SourceText, EveryKindOfLineEndCountsOnce) {
  const SourceText source = source_of("a\nb\r\nc\réé=\n");

  EXPECT_EQ(source.locate(2), (Location{"a.json", 2, 1, "b", 0}));
  EXPECT_EQ(source.locate(5), (Location{"a.json", 3, 1, "c", 0}));
  EXPECT_EQ(source.locate(11), (Location{"a.json", 4, 3, "éé=", 4}));
  EXPECT_EQ(source.locate(13), (Location{"a.json", 5, 1, "", 0}));
}

TEST(SourceText, LongLineIsCutAroundTheColumnAtWholeCharacters) {
  std::string side;
  for (int count = 0; count < 1000; ++count) side += "門";

  const Location location = source_of("\n" + side + "X" + side).locate(3001);

  EXPECT_EQ(location.column, 1001U);
  EXPECT_EQ(location.excerpt, "..." + side.substr(0, 78) + "X" + side.substr(0, 78) + "...");
  EXPECT_EQ(location.caret, 81U);
}

TEST(SourceText, BadEncodingIsRefusedWithItsPlace) {
  EXPECT_THAT(refusal("{\n  caf\xE9 }"), HasSubstr("a.json:2:6: error: byte 0xE9 is not valid UTF-8"));
  EXPECT_THAT(refusal(std::string(100, ' ') + "\xED\xA0\x80"), HasSubstr("a.json:1:101: error: byte 0xED"));
  EXPECT_THAT(refusal("\xFF\xFE{\0\x3D\xD8}\0"sv), HasSubstr("a.json:1:2: error: the file is not valid UTF-16"));
  EXPECT_THAT(refusal("\xFF\xFE{\0}"sv), HasSubstr("not valid UTF-16"));
  EXPECT_THAT(refusal("\xFF\xFE\0\0{\0\0\0"sv), HasSubstr("UTF-32"));
}

TEST(SourceText, LfsPointerSaysHowToFetchTheFile) {
  EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"),
              HasSubstr("git lfs pull"));
}

}  // namespace
}  // namespace kiln::baker
