#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "baker/schema/schema_reading.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

using test::read_schema;
using test::read_schemas;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Schemas, FieldsLieInDeclarationOrderWithZeroedPadding) {
  const auto reading = read_schema(R"(namespace game;
    table A (component) { small: ubyte = 7 (id: 2); gone: int (deprecated, id: 1); big: double = 2 (id: 0); })");
  const ComponentLayout& layout = reading.schemas.value().find_component("A")->layout;

  EXPECT_EQ(layout.id, hash_name("game.A"));
  EXPECT_EQ(layout.alignment, 8U);
  ASSERT_EQ(layout.fields.size(), 2U);
  EXPECT_EQ(layout.fields[1].name, "big");
  EXPECT_EQ(layout.fields[1].offset, 8U);
  EXPECT_THAT(std::vector(layout.defaults.begin(), layout.defaults.end()),
              ElementsAre(7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40));
}

TEST(Schemas, StructsAreListedDepthFirst) {
  const auto reading = read_schema(R"(struct In { v: kiln.Vec2; n: [short:3]; } struct Out { flag: bool; ins: [In:2]; }
                                      table A (component) { out: Out; to: kiln.Link; })");
  std::vector<std::string> fields;
  for (const Field& of : reading.schemas.value().find_component("A")->layout.fields) {
    fields.push_back(
        fmt::format("{} at {}: {} x {}, {} inside", of.name, of.offset, of.size, of.count, of.descendants));
  }

  EXPECT_THAT(fields,
              ElementsAre("out at 0: 36 x 0, 4 inside", "flag at 0: 1 x 0, 0 inside", "ins at 4: 16 x 2, 2 inside",
                          "v at 0: 8 x 0, 0 inside", "n at 8: 2 x 3, 0 inside", "to at 40: 16 x 0, 0 inside"));
}

TEST(Schemas, AttributesAreRecorded) {
  const Schemas& schemas = test::every_field_schemas();
  const auto layout = [&](std::string_view name) { return schemas.find_component(name)->layout; };

  EXPECT_TRUE(layout("Health").enableable);
  EXPECT_EQ(layout("Health").renamed_from, "sample.Life");
  EXPECT_EQ(layout("Health").fields[0].renamed_from, "points,hit_points");
  EXPECT_EQ(layout("Soldier").size, 0U);
  EXPECT_EQ(layout("Team").storage, Storage::Shared);
  EXPECT_EQ(layout("Waypoint").storage, Storage::Buffer);
  EXPECT_TRUE(schemas.find_component("Particle")->layout.soa);
  EXPECT_TRUE(layout("Voice").cleanup && layout("Voice").transient);
  EXPECT_THAT(schemas.find_component("Voice")->only, ElementsAre("client", "editor"));
  EXPECT_TRUE(layout("Numbers").fields.back().transient);
  EXPECT_TRUE(layout("Rich").fields[10].lazy);
  EXPECT_TRUE(std::ranges::is_sorted(schemas.components(), {}, [](const auto& each) { return each.layout.id; }));
  EXPECT_THAT(std::vector(schemas.blob_index().names().begin(), schemas.blob_index().names().end()),
              testing::IsSupersetOf({"Loot", "sample.Loot", "kiln.Mesh"}));
}

TEST(Schemas, RequirementsAreTransitiveAndMayBeCircular) {
  const auto reading =
      read_schema(R"(table A (component, requires: "B") {} table B (component, requires: "A, Velocity") {})");
  std::vector<std::string_view> names;
  for (const std::uint32_t index : reading.schemas.value().find_component("A")->required) {
    names.push_back(reading.schemas->components()[index].layout.name);
  }

  EXPECT_THAT(names, testing::UnorderedElementsAre("B", "kiln.Velocity", "kiln.Transform"));
}

TEST(Schemas, IncludesAreRelativeAndMayBeCircular) {
  const auto reading =
      read_schemas({{"x/a.fbs", R"(include "y/b.fbs"; include "../c.fbs"; namespace one; table A (blob) { b: B; })"},
                    {"x/y/b.fbs", R"(include "../a.fbs"; include "../../c.fbs"; table B { a: one.A; })"},
                    {"c.fbs", R"(include "kiln.fbs"; namespace two; table C (component) {} // no line end)"}});

  EXPECT_THAT(reading.reported, IsEmpty());
  EXPECT_EQ(test::blob_layout(reading.schemas.value(), "A").root->fields[0].table->name, "B");
  EXPECT_EQ(reading.schemas->find_component("C")->layout.name, "two.C");
}

TEST(Schemas, TakeWhatPeopleType) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string_view("table A (component) {\r\n  maxHp: int;  /// trailing\r\n};\r\n"))
    utf16 += {c, '\0'};

  testing::internal::CaptureStderr();
  const auto reading = read_schema(utf16);

  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_THAT(reading.reported, IsEmpty());
  EXPECT_EQ(reading.schemas.value().find_component("A")->layout.fields[0].name, "maxHp");
}

TEST(Schemas, ACopyOfABuiltInFileIsPassedOver) {
  EXPECT_THAT(read_schemas({{"s/kiln.fbs", test::checkout_file("schemas/components/kiln.fbs")}}).reported, IsEmpty());
  EXPECT_THAT(read_schemas({{"kiln.fbs", "table A {}"}}).reported,
              ElementsAre("kiln.fbs:0:0: warning: kiln.fbs is built into the baker, so this file is not used; rename "
                          "it if it is yours"));
}

TEST(Schemas, AllErrorsComeInOneRunEachInItsFile) {
  const auto reading =
      read_schemas({{"a.fbs", "include \"b.fbs\";\ntable A (component) {\n  x: int = 1.5;\n  s: string;\n  y: int\n}"},
                    {"b.fbs", "\r\ntable B (component) {\r\n  v: Vec3;\r\n  z: int;\r\n  z: int;\r\n}"}});
  std::vector<std::string> places;
  places.reserve(reading.reported.size());
  for (const std::string& line : reading.reported) places.push_back(line.substr(0, line.find(": error")));

  EXPECT_FALSE(reading.schemas);
  EXPECT_THAT(places, testing::UnorderedElementsAre("a.fbs:3:12", "a.fbs:4:3", "a.fbs:6:1", "b.fbs:3:6", "b.fbs:5:3"));
}

// Each schema has one error. It is at the "@", which is taken out, and its message holds the text.
void expect_errors(std::initializer_list<std::pair<std::string, std::string>> cases) {
  for (auto [schema, message] : cases) {
    SCOPED_TRACE(schema.substr(0, 200));
    const std::size_t at = schema.find('@');
    const auto reading = read_schema(schema.erase(at, 1));
    EXPECT_FALSE(reading.schemas);
    EXPECT_THAT(reading.reported,
                ElementsAre(testing::AllOf(testing::StartsWith(fmt::format("a.fbs:1:{}: error: ", at + 1)),
                                           testing::HasSubstr(message))));
  }
}

std::string component(const std::string& fields) {
  return "table A (component) { " + fields + " }";
}

TEST(SchemaErrors, NaturalSpellingsSayWhatToWrite) {
  expect_errors({
      {component("x: float (min: @0.5);"), R"(write (min: "0.5"))"},
      {component("x: uint (max: @4000000000);"), R"(write (max: "4000000000"))"},
      {component("v: kiln.Vec3 (default: @[1, 1, 1]);"), R"(write (default: "[1, 1, 1]"))"},
      {component("v: kiln.Vec3 = @[1,1,1];"), R"(write (default: "[1, 1, 1]"))"},
      {component("x: int (min @= 0);"), R"(expected ":" or "," after "min")"},
      {component("v: @Vec3;"), R"(there is no type "Vec3"; did you mean "kiln.Vec3"?)"},
      {component("x: @flaot;"), R"(did you mean "float"?)"},
      {component("@float x;"), "write x: float"},
      {component("x: @int[];"), "write [int]"},
      {component("x: @[int:3];"), "only a struct can hold a fixed array"},
      {component("x: int (min: 0, @min: 1);"), "(min) is given twice"},
      {"struct S { x: int = @1; }", R"(write (default: "1"))"},
      {"struct S { x: @string; }", "use kiln.Name"},
      {"struct S { x: @[int]; }", "use a fixed array: [int:4]"},
      {"struct S { s: @S; }", "cannot hold itself"},
      {"struct S (@component) { x: int; }", "(component) belongs on a table"},
      {"table A (@componnet, enableable) {}", R"(there is no attribute "componnet"; did you mean "component"?)"},
      {"table A (component, requires: @Transform) {}", R"(write (requires: "Transform"))"},
      {"@component Health { hp: int; }", "write: table Health (component)"},
      {"enum @Side { Ally } " + component("side: Side;"), "write: enum Side : ubyte"},
      {component("side: @Side;") + " enum Side : ubyte { Ally }", "Side must be declared before it is used"},
  });
}

TEST(SchemaErrors, TheParsersOwnHaveTheirPlace) {
  expect_errors({
      {component("x: int @y: int;"), R"(expected ";", not "y")"},
      {component("@x: ubyte = 300;"), "does not fit"},
      {component("@größe: int;"), "names are made of ASCII letters"},
      {"enum E : byte { X = 1 } " + component("@e: E;"), R"(give the field a default with "=")"},
      {"enum @E : byte { X = 1, Y = 1 }", "must be unique"},
      {"table A {} table @A {}", "already exists"},
      {"struct @S {} table B {}", "a tag is an empty table"},
      {"table A @{ x: int; table B {}", "never closed"},
      {"table A {} @/* open", "this comment is never closed"},
      {"namespace @game table A {}", R"(expected ";" after game)"},
      {R"(include @"b.fbs";)", "b.fbs"},
      {std::string("table A {}@\0table B {}", 22), "NUL"},
  });
}

TEST(SchemaErrors, FieldsThatCannotBeStoredNameTheAlternative) {
  expect_errors({
      {component("@s: string;"), "use kiln.Name, or add (capacity: 32)"},
      {component("@v: [int];"), "use a (buffer) component"},
      {"table T {} " + component("@t: T;"), "use a struct"},
      {"table T {} union U { T } " + component("@u: U;"), "use one component for each case"},
      {component("@x: int = null;"), "is optional"},
      {"table T {} union U { T } table B (blob) { @u: U; }", "use one table field for each case"},
      {"table B (blob) { @t: kiln.Transform; }", "is a component"},
      {"table B (blob) { t: T; } table T { @e: [kiln.Entity]; }", "use kiln.Link"},
      {"struct S { e: kiln.Entity; } table A (component, shared) { @s: S; }", "use kiln.Link"},
  });
}

TEST(SchemaErrors, AttributesMustMakeSense) {
  expect_errors({
      {"table A (component, shared, @buffer) { x: int; }", "keep one"},
      {"table A (component, @buffer) {}", "has no fields"},
      {"table A (component, @blob) {}", "both a component and a blob"},
      {"table A (@enableable) {}", "belongs on a table marked (component)"},
      {"table A (component, @cleanup: 0) {}", "takes no value"},
      {"table A (component, @requires) {}", "needs a value"},
      {R"(table A (component, @requires: "Velocty") {})", R"(did you mean "Velocity"?)"},
      {component("x: int (@lazy);"), "belongs on a kiln.Asset field"},
      {component("b: bool (@min: 0);"), "belongs on a field that holds numbers"},
      {component(R"(a: kiln.Asset (@asset: "Mash");)"), R"(there is no blob "Mash"; did you mean "Mesh"?)"},
      {component("s: string (@capacity: 0);"), "from 1 to 16384"},
      {component(R"(@s: string = "abc" (capacity: 2);)"), "the capacity is 2"},
      {component("@x: int (min: 1);"), "must be from 1 to 2147483647, but its default is 0"},
      {component(R"(@v: kiln.Vec2 (default: "[0, 2]", max: 1);)"), "must be at most 1, but its default is 2"},
      {component("x: int (min: 0, @max: -1);"), "is less than"},
      {component(R"(x: ubyte (@max: "300");)"), "must be from 0 to 255"},
      {component(R"(v: kiln.Vec3 (@default: "[1, 1]");)"), "must be an array of 3 numbers"},
      {component(R"(x: int = 1 (@default: "2");)"), "keep one"},
      {component(R"(x: int; y: int (@renamed_from: "x");)"), R"("x" already stands for A.x)"},
      {"table B (blob) { v: [ubyte] (@force_align: 32); }", "a power of two from 1 to 16"},
  });
}

TEST(SchemaErrors, NamesMustStayApart) {
  expect_errors({
      {"table ppaoaghpefcloljc (component) {} table @blcnpolnlbjooogi (component) {}", "have the same hash"},
      {R"(table A (component) {} table B (component, @renamed_from: "A") {})", R"("A" already stands for A)"},
      {"namespace kiln; table @World (component) {}", "Kiln's own"},
      {"table @a {} namespace a; table B {}", "also the name of an enum or a namespace"},
  });
}

TEST(SchemaErrors, LimitsAreNamed) {
  std::string nested = "struct S1 { x: int; }";
  for (int level = 2; level <= 16; ++level) nested += fmt::format(" struct S{} {{ s: S{}; }}", level, level - 1);
  std::string fields;
  for (int field = 0; field <= 1024; ++field) fields += fmt::format("f{}: bool;", field);

  EXPECT_TRUE(read_schema(nested + component("s: S15;")).schemas);
  EXPECT_TRUE(read_schema("struct S { x: [int:4096]; }" + component("s: S;")).schemas);
  expect_errors({
      {nested + " table @A (component) { s: S16; }", "limit of 16 levels"},
      {"struct @S { x: [int:4097]; }" + component("s: S;"), "takes 16388 bytes, past the limit of 16384"},
      {"table @A {" + fields + "}", "limit of 1024 fields"},
      {"@" + std::string(300, 'x'), "limit of 255 characters"},
  });
  EXPECT_THAT(read_schema(std::string(9000, ';')).reported,
              ElementsAre(testing::HasSubstr("limit of 8192 declarations")));
  EXPECT_THAT(read_schema(std::string(5 << 20, ' ')).reported, ElementsAre(testing::HasSubstr("4 MiB")));
}

}  // namespace
}  // namespace kiln::baker
