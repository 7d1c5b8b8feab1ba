#include "schema/read_value.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <numbers>

#include "baker/schema/schema_reading.hpp"
#include "every_field.hpp"
#include "kiln/components.hpp"
#include "schema/rotation.hpp"

namespace kiln::baker {
namespace {

using sample::Health;
using sample::Numbers;
using sample::Rich;
using testing::ElementsAre;
using testing::IsEmpty;

class ReadValue : public testing::Test, public References {
 protected:
  Entity entity(JsonValue text) override { return {static_cast<std::uint32_t>(text.text().size()), 1}; }
  Link link(JsonValue text) override { return {{}, Name::of(text.text())}; }
  Asset asset(JsonValue text, std::string_view type) override {
    return Asset::of(fmt::format("{} as {}", text.text(), type));
  }
  Name name(JsonValue text) override { return Name::of(text.text()); }

  JsonDocument parse(std::string_view json) {
    diagnostics = {};
    return JsonDocument::parse(SourceText::decode("s", std::as_bytes(std::span(json)), diagnostics).value(),
                               diagnostics)
        .value();
  }

  template <class T>
  T read(std::string_view json, T value = {}) {
    const ComponentSchema& component = *test::every_field_schemas().find_component(layout_of<T>().name);
    const auto bytes = std::as_writable_bytes(std::span(&value, 1)).first(component.layout.size);
    read_fields(parse(json).root(), component, bytes, *this, diagnostics);
    return value;
  }

  template <class T>
  std::string problem(std::string_view json) {
    EXPECT_TRUE(read<T>(json) == T{}) << "a value in error was stored";
    return reported().size() == 1 ? reported()[0] : testing::PrintToString(reported());
  }

  std::vector<std::string> reported() const { return test::reported(diagnostics); }

  Diagnostics diagnostics;
};

TEST_F(ReadValue, WritesOnlyTheFieldsGiven) {
  EXPECT_EQ(read(R"({"armor": 2, "$enabled": false})", Health{30, 1}), (Health{30, 2}));
  EXPECT_THAT(reported(), IsEmpty());
}

TEST_F(ReadValue, NumbersAreExactInEverySpelling) {
  EXPECT_EQ(read<Numbers>(R"({"flag": false, "i8": 127, "f64": "0.3", "u8": 3.0, "i16": "-32768", "u16": 1e3, "i32": 7,
                              "u32": 0, "i64": 9007199254740993, "u64": "18446744073709551614", "f32": 0.1})"),
            (Numbers{false, 127, 0.3, 3, -32768, 1000, 7, 0, 9007199254740993, UINT64_MAX - 1, 0.1F}));
  EXPECT_THAT(reported(), IsEmpty());
}

TEST_F(ReadValue, NumbersMustFitTheirTypeAndBounds) {
  EXPECT_EQ(problem<Numbers>(R"({"u8": 256})"), "s:1:8: error: Numbers.u8 must be from 0 to 255, but this is 256");
  EXPECT_EQ(problem<Numbers>(R"({"i8": -129})"), "s:1:8: error: Numbers.i8 must be from -128 to 127, but this is -129");
  EXPECT_EQ(problem<Numbers>(R"({"i32": 1.5})"), "s:1:9: error: expected a whole number, but this is the number 1.5");
  EXPECT_EQ(problem<Health>(R"({"hp": -0.5})"), "s:1:8: error: Health.hp must be at least 0, but this is -0.5");
  EXPECT_EQ(problem<Rich>(R"({"v2": [0, 0.2]})"), "s:1:12: error: Rich.v2 must be from 0 to 0.1, but this is 0.2");
  EXPECT_EQ(read<Rich>(R"({"v2": [0, 0.1]})").v2.y, 0.1F);
}

TEST_F(ReadValue, EnumsTakeNamesAndTheirOwnNumbers) {
  using sample::Team;
  EXPECT_EQ(read<Team>(R"({"side": "Enemy"})").side, sample::Side::Enemy);
  EXPECT_EQ(read<Team>(R"({"side": 0})").side, sample::Side::Ally);
  EXPECT_EQ(read(R"({"huge": 18446744073709551615})", Rich{.huge = sample::Huge::Small}).huge, sample::Huge::Large);
  EXPECT_EQ(read<Team>(R"({"side": "enemy"})").side, sample::Side::Enemy);
  EXPECT_THAT(reported(), ElementsAre(R"(s:1:10: warning: "enemy" is spelled "Enemy" in the schema)"));
  EXPECT_EQ(problem<Team>(R"({"side": "Enmy"})"), R"(s:1:10: error: Side has no value "Enmy"; did you mean "Enemy"?)");
  EXPECT_EQ(problem<Team>(R"({"side": 3})"),
            R"(s:1:10: error: Side has no value 3; it has "Ally", "Neutral", "Enemy")");
}

TEST_F(ReadValue, BitFlagsAreAListOfNames) {
  EXPECT_EQ(static_cast<int>(read<Rich>(R"({"hazards": ["Ice", "Acid"]})").hazards), 2 + 512);
  EXPECT_EQ(static_cast<int>(read<Rich>(R"({"hazards": []})").hazards), 0);
  EXPECT_EQ(static_cast<int>(read<Rich>(R"({"hazards": "Ice"})").hazards), 2);
  EXPECT_EQ(static_cast<int>(read<Rich>(R"({"hazards": 3})").hazards), 3);
  EXPECT_EQ(problem<Rich>(R"({"hazards": 4})"),
            R"(s:1:13: error: Hazard has no value 4; it has "Fire", "Ice", "Acid")");
}

TEST_F(ReadValue, StructsMergeFieldByField) {
  const Rich rich = read<Rich>(R"({"pose": {"range": {"low": 2}, "steps": [7, 8, 9], "pair": [{}, {"low": 5}]}})");

  EXPECT_EQ(rich.pose, (sample::parts::Pose{{0, 0, 0, 1}, {2, 9}, {7, 8, 9}, {{{0, 1}, {5, 1}}}}));
  EXPECT_EQ(problem<Rich>(R"({"pose": 1})"), "s:1:10: error: Rich.pose must be an object, but this is the number 1");
}

TEST_F(ReadValue, ArraysMustHaveTheirLength) {
  EXPECT_EQ(problem<Transform>(R"({"position": [1, 2]})"),
            "s:1:14: error: Transform.position must be an array of 3 numbers, but this has 2");
  EXPECT_EQ(problem<Transform>(R"({"scale": 2})"),
            "s:1:11: error: Transform.scale must be an array of 3 numbers, but this is a number");
  EXPECT_EQ(problem<Rich>(R"({"pose": {"steps": [1, 2, 3, 4]}})"),
            "s:1:20: error: Pose.steps must be an array of 3 values, but this has 4");
}

TEST_F(ReadValue, TextFitsItsCapacityAndIsPaddedWithZeros) {
  EXPECT_EQ(read<Rich>(R"({"label": "12345678"})").label.view(), "12345678");
  EXPECT_EQ(read<Rich>(R"({"label": "x"})").label, Text<8>{"x"});
  EXPECT_EQ(problem<Rich>(R"({"code": "éé"})"),
            "s:1:10: error: Rich.code holds up to 3 bytes of UTF-8, but this takes 4; shorten it, or raise (capacity)");
  EXPECT_EQ(problem<Rich>(R"({"code": "\u0000"})"), "s:1:10: error: Rich.code cannot hold a NUL character");
}

TEST_F(ReadValue, ReferencesAreResolvedAndNullIsNone) {
  const Rich rich = read<Rich>(R"({"opens": "gate", "alerts": "guard", "sound": "clang", "loot": "a.json"})");

  EXPECT_EQ(rich.opens, (Entity{4, 1}));
  EXPECT_EQ(rich.alerts.id, Name::of("guard"));
  EXPECT_EQ(rich.sound, Name::of("clang"));
  EXPECT_EQ(rich.loot, Asset::of("a.json as sample.Loot"));
  EXPECT_EQ(read(R"({"opens": null, "alerts": "", "sound": null, "loot": ""})", rich), Rich{});
  EXPECT_EQ(problem<Rich>(R"({"opens": 3})"), "s:1:11: error: Rich.opens must be a string, but this is the number 3");
}

TEST_F(ReadValue, UnknownFieldsNameTheNearest) {
  EXPECT_EQ(problem<Health>(R"({"hpp": 1})"), R"(s:1:2: error: Health has no field "hpp"; did you mean "hp"?)");
  EXPECT_EQ(problem<Health>(R"({"old": 1})"), R"(s:1:2: error: Health has no field "old"; it has "hp", "armor")");
  EXPECT_EQ(problem<sample::Soldier>(R"({"a": 1})"),
            R"(s:1:2: error: Soldier has no field "a"; it is a tag, so write {})");
  EXPECT_EQ(problem<Health>("5"), "s:1:1: error: Health must be an object, but this is the number 5");
}

TEST_F(ReadValue, AFieldMayGoByAnotherNameButOnlyOnce) {
  EXPECT_EQ(read<Health>(R"({"hit_points": 5})").hp, 5);
  EXPECT_THAT(reported(), IsEmpty());

  EXPECT_EQ(read<Health>(R"({"HP": 5, "hp": 6})").hp, 5);
  EXPECT_THAT(reported(), ElementsAre(R"(s:1:2: warning: "HP" is spelled "hp" in the schema)",
                                      R"(s:1:11: error: "HP" and "hp" both set Health.hp; keep one)"));
}

TEST_F(ReadValue, ComponentsAreFoundAsPeopleTypeThem) {
  const auto reading =
      test::read_schema(R"(namespace a; table Door (component) {} table Hp (component, renamed_from: "Life") {}
                                            namespace b; table Door (component) {} table Plain {})");
  const auto named = [&](std::string_view key) {
    const ComponentSchema* component = component_named(reading.schemas.value(), parse(key).root(), diagnostics);
    return std::string(component == nullptr ? "" : component->layout.name) + (reported().empty() ? "" : reported()[0]);
  };

  EXPECT_EQ(named(R"("Hp")"), "a.Hp");
  EXPECT_EQ(named(R"("Life")"), "a.Hp");
  EXPECT_EQ(named(R"("b.Door")"), "b.Door");
  EXPECT_EQ(named(R"("hp")"), R"(a.Hps:1:1: warning: "hp" is spelled "Hp" in the schema)");
  EXPECT_EQ(named(R"("Door")"),
            R"(s:1:1: error: more than one component is called "Door"; write "a.Door" or "b.Door")");
  EXPECT_EQ(named(R"("Plain")"), "s:1:1: error: b.Plain is not a component; only a table marked (component) is");
  EXPECT_EQ(named(R"("Transfrom")"), R"(s:1:1: error: there is no component "Transfrom"; did you mean "Transform"?)");
}

TEST_F(ReadValue, RotationsAreNormalisedUnlessTheyAlreadyAre) {
  EXPECT_EQ(read<Transform>(R"({"rotation": [0, 3, 0, 4]})").rotation, (Quat{0, 0.6F, 0, 0.8F}));
  EXPECT_EQ(read<Transform>(R"({"rotation": [1e-30, 0, 0, 0]})").rotation, (Quat{1, 0, 0, 0}));
  EXPECT_EQ(read<Transform>(R"({"rotation": [0, 0.707107, 0, 0.707107]})").rotation,
            (Quat{0, 0.707107F, 0, 0.707107F}));
  EXPECT_EQ(problem<Transform>(R"({"rotation": [0, 0, 0, 0]})"),
            "s:1:14: error: Transform.rotation has length zero, which is no rotation; write [0, 0, 0, 1] for none");
}

TEST_F(ReadValue, EulerTurnsAboutXThenYThenZ) {
  // A quarter turn about X and then one about Y take X to -Z and Y to X: a third of a turn about (1, 1, -1).
  EXPECT_EQ(read<Transform>(R"({"euler": [90, 90, 0]})").rotation, (Quat{0.5, 0.5, -0.5, 0.5}));
  EXPECT_EQ(read<Transform>(R"({"euler": [0, 90, 90]})").rotation, (Quat{-0.5, 0.5, 0.5, 0.5}));
  EXPECT_EQ(problem<Transform>(R"({"rotation": [0, 0, 0, 1], "euler": [0, 9, 0]})"),
            R"(s:1:28: error: "rotation" and "euler" both set Transform.rotation; keep one)");
}

TEST(Euler, QuarterTurnsAreExactAndHaveNoNegativeZero) {
  const auto half_root = static_cast<float>(std::sqrt(0.5));
  constexpr int kTurns = 17;
  for (int index = 0; index < kTurns * kTurns * kTurns; ++index) {
    const auto angle = [&](int divisor) { return 90.0 * ((index / divisor) % kTurns - 8); };
    const Quat quat = quat_from_euler(angle(1), angle(kTurns), angle(kTurns * kTurns));
    for (const float part : {quat.x, quat.y, quat.z, quat.w}) {
      const float size = std::abs(part);
      ASSERT_TRUE(std::bit_cast<std::uint32_t>(part) == 0 || size == 0.5 || size == half_root || size == 1) << index;
    }
  }
}

TEST(Euler, AgreesWithTheCLibrary) {
  for (int step = -3000; step <= 3000; ++step) {
    const double degrees = step * 0.37;
    const Quat quat = quat_from_euler(0, degrees, 0);
    ASSERT_NEAR(quat.y, std::sin(degrees * std::numbers::pi / 360), 3.1e-8) << degrees;
    ASSERT_NEAR(quat.w, std::cos(degrees * std::numbers::pi / 360), 3.1e-8) << degrees;
  }
  EXPECT_EQ(quat_from_euler(720e12 + 60, 0, 0).x, 0.5);
}

}  // namespace
}  // namespace kiln::baker
