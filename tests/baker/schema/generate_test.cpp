#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>
#include <tuple>

#include "baker/schema/schema_reading.hpp"
#include "every_field.hpp"
#include "kiln/components.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "schema/generate_cpp.hpp"

namespace kiln::baker {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(GeneratedHeaders, BuiltInOnesAreUpToDate) {
  const test::SchemaReading reading = test::read_schema("");
  ASSERT_THAT(reading.reported, testing::IsEmpty());

  const char* update = std::getenv("KILN_UPDATE_GENERATED");
  for (const GeneratedFile& file : generate_builtin_cpp(*reading.schemas)) {
    const std::string path = "runtime/include/" + file.path;
    if (update != nullptr && std::string_view(update) == "1" && test::checkout_file(path) != file.text) {
      std::ofstream(KILN_SOURCE_DIR "/" + path, std::ios::binary) << file.text;
    }
    EXPECT_TRUE(test::checkout_file(path) == file.text)
        << path << " is stale; run this test with KILN_UPDATE_GENERATED=1";
  }
}

TEST(GeneratedHeaders, IncludeEachOtherByRelativePath) {
  const auto reading = test::read_schemas(
      {{"game/units/a.fbs", R"(include "../b.fbs"; table A (component) { b: B; t: kiln.Topology; })"},
       {"game/b.fbs", "struct B { x: int; }"}});

  const std::vector<GeneratedFile> files = generate_cpp(reading.schemas.value());

  ASSERT_EQ(files.size(), 2U);
  EXPECT_EQ(files[0].path, "game/b.hpp");
  EXPECT_EQ(files[1].path, "game/units/a.hpp");
  EXPECT_THAT(files[1].text, HasSubstr("#include \"../b.hpp\"\n"));
  EXPECT_THAT(files[1].text, HasSubstr("#include \"kiln/meshes.hpp\"\n"));
  EXPECT_THAT(files[1].text, Not(HasSubstr("struct B")));
}

TEST(GeneratedHeaders, DoNotDependOnLineEnds) {
  const auto unix_ends = test::read_schema("/// Alive.\ntable A (component) {\n/// Left.\nhp: int;\n}\n");
  const auto dos_ends =
      test::read_schema("\xEF\xBB\xBF/// Alive.\r\ntable A (component) {\r\n/// Left.\r\nhp: int;\r\n}\r\n");

  const std::string text = generate_cpp(unix_ends.schemas.value())[0].text;

  EXPECT_THAT(text, HasSubstr("/// Alive.\nstruct A {\n  /// Left.\n  std::int32_t hp = 0;\n"));
  EXPECT_EQ(generate_cpp(dos_ends.schemas.value())[0].text, text);
}

TEST(GeneratedComponents, AreAggregatesWithTheSchemasDefaults) {
  EXPECT_EQ((sample::Health{.armor = 2}), (sample::Health{100, 2}));
  EXPECT_EQ(sample::Team{}.side, sample::Side::Neutral);
  EXPECT_EQ(Transform{}, (Transform{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}));
  EXPECT_EQ(sample::Numbers{}, (sample::Numbers{true, -128, 0.1, 255, -3, 65535, INT32_MIN, UINT32_MAX, INT64_MIN,
                                                UINT64_MAX, -std::numeric_limits<float>::infinity()}));

  const sample::Rich rich;
  EXPECT_TRUE(rich.v4 == Vec4(1, 0.5, 0, -2));
  EXPECT_EQ(static_cast<int>(rich.hazards), 1 + 512);
  EXPECT_EQ(static_cast<std::uint64_t>(rich.huge), UINT64_MAX);
  EXPECT_EQ(rich.label.view(), "a\"b?\?/");
  EXPECT_EQ(rich.code.view(), "é!");
  EXPECT_EQ(rich.pose, (sample::parts::Pose{{0, 0, 0, 1}, {0, 9}, {1, 2, 3}, {{{0, 1}, {0, 1}}}}));
}

TEST(GeneratedComponents, BitFlagsCombine) {
  using enum sample::Hazard;
  sample::Hazard hazards = Fire | Ice;
  hazards &= ~Fire;

  EXPECT_EQ(hazards, Ice);
  EXPECT_EQ(~Ice, Fire | Acid);
  EXPECT_TRUE(has(Fire | Acid, Acid));
  EXPECT_FALSE(has(Fire, Fire | Acid));
}

TEST(GeneratedComponents, NamesThatCppCannotTakeGetAnUnderscore) {
  const sample::template_::union_ awkward;

  EXPECT_EQ(awkward.class_, 1);
  EXPECT_EQ(awkward.class__, 2);
  EXPECT_EQ(awkward.errno_, sample::template_::Encoding::delete_);
  EXPECT_EQ(static_cast<int>(sample::template_::Encoding::Draft), 1);
  EXPECT_EQ(layout_of<sample::template_::union_>().name, "sample.template.union");
  EXPECT_EQ(layout_of<sample::template_::union_>().fields[0].name, "class");
  EXPECT_EQ(sample::template_::Draft_().root(), 3);
}

template <class T>
void expect_layout_as_baked() {
  const ComponentLayout& compiled = layout_of<T>();
  SCOPED_TRACE(compiled.name);
  const ComponentLayout& baked = test::every_field_schemas().find_component(compiled.name)->layout;
  const auto summary = [](const ComponentLayout& of) {
    return std::tuple(of.id, of.fingerprint, kiln::detail::fingerprint_of(of), of.alignment, of.cleanup, of.transient,
                      of.renamed_from, std::vector(of.defaults.begin(), of.defaults.end()));
  };
  const auto outside_fingerprint = [](const Field& of) { return std::tuple(of.lazy, of.transient, of.renamed_from); };

  ASSERT_TRUE(summary(compiled) == summary(baked));
  EXPECT_TRUE(std::ranges::equal(compiled.fields, baked.fields, {}, outside_fingerprint, outside_fingerprint));
  T from_bytes;
  std::copy(baked.defaults.begin(), baked.defaults.end(), reinterpret_cast<std::uint8_t*>(&from_bytes));
  EXPECT_TRUE(from_bytes == T{});
}

TEST(GeneratedComponents, HaveTheLayoutsThatTheBakerWrites) {
  expect_layout_as_baked<sample::Health>();
  expect_layout_as_baked<sample::Soldier>();
  expect_layout_as_baked<sample::Team>();
  expect_layout_as_baked<sample::Waypoint>();
  expect_layout_as_baked<sample::Voice>();
  expect_layout_as_baked<sample::Numbers>();
  expect_layout_as_baked<sample::Rich>();
  expect_layout_as_baked<Transform>();
}

}  // namespace
}  // namespace kiln::baker
