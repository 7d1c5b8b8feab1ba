#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <ranges>

#include "baker/schema/schema_reading.hpp"
#include "every_field.hpp"
#include "schema/read_blob.hpp"

namespace kiln::baker {
namespace {

using sample::Item;
using sample::Loot;
using sample::Side;
using sample::parts::Slot;
using testing::ElementsAre;

constexpr const BlobLayout& kLoot = BlobTraits<Loot>::layout;

static_assert(std::ranges::forward_range<BlobList<Item>>);

Loot::Draft full_draft() {
  return {.items = {{.name = "sword", .weight = 3, .icon = {7}},
                    {.name = "bag", .inside = {{.name = "coin", .icon = {5}}}}},
          .best = Item::Draft{.name = "", .icon = {7}, .spare = Item::Draft{.weight = 8}},
          .side = Side::Ally,
          .rare = true,
          .limit = 0,
          .tags = {"old", "", "cursed"},
          .switches = {true, false, true},
          .sides = {Side::Enemy, Side::Neutral},
          .points = {{1, 2, 3}, {4, 5, 6}},
          .bytes = {9, 8, 7},
          .pose = {.steps = {4, 5, 6}},
          .slot = {true, {11}, 2},
          .slots = {{false, {2}, 3}, {true, {}, 4}},
          .extras = {{99}, {5}},
          .note = sample::parts::Note::Draft{"hello"}};
}

template <class Range>
auto copy_of(const Range& range) {
  return std::vector<std::ranges::range_value_t<Range>>(range.begin(), range.end());
}

// An asset's path is its id.
class NumberedAssets final : public References {
  Entity entity(JsonValue /*text*/) override { return {}; }
  Link link(JsonValue /*text*/) override { return {}; }
  Name name(JsonValue /*text*/) override { return {}; }
  Asset asset(JsonValue text, std::string_view /*type*/) override { return {std::stoull(std::string(text.text()))}; }
};

TEST(Blobs, JsonInAnyOrderGivesTheBytesOfTheEqualDraft) {
  const std::string json = R"({
    "extras": ["99", "5"], "bytes": [9, 8, 7], "points": [[1, 2, 3]], "sides": ["Enemy"], "switches": [true, false],
    "tags": ["old", ""], "limit": 0, "rare": true, "pose": {"steps": [4, 5, 6]},
    "best": {"spare": {"weight": 8}, "icon": "7"}, "items": [{"inside": [{"name": "coin"}], "name": "bag"}]})";
  const Bytes expected = write_blob(Loot::Draft{.items = {{.name = "bag", .inside = {{.name = "coin"}}}},
                                                .best = Item::Draft{.icon = {7}, .spare = Item::Draft{.weight = 8}},
                                                .rare = true,
                                                .limit = 0,
                                                .tags = {"old", ""},
                                                .switches = {true, false},
                                                .sides = {Side::Enemy},
                                                .points = {{1, 2, 3}},
                                                .bytes = {9, 8, 7},
                                                .pose = {.steps = {4, 5, 6}},
                                                .extras = {{99}, {5}}});
  Diagnostics diagnostics;
  const auto source = SourceText::decode("a.json", std::as_bytes(std::span(json)), diagnostics);
  const auto document = JsonDocument::parse(source.value(), diagnostics);
  const auto blobs = test::every_field_schemas().blobs();
  const auto type = std::ranges::find(blobs, kLoot.name, [](const BlobSchema& blob) { return blob.layout.name; });
  NumberedAssets references;

  const Bytes bytes = read_blob(document.value().root(), *type, references, diagnostics);

  EXPECT_THAT(test::reported(diagnostics), ElementsAre());
  EXPECT_EQ(bytes.text(), expected.text());
}

TEST(Blobs, ViewsGiveBackWhatTheDraftHeld) {
  const Bytes bytes = write_blob(full_draft());
  ASSERT_TRUE(verify_blob(kLoot, bytes.span()));
  const Loot loot = Loot::root(bytes.data());

  ASSERT_EQ(loot.items().size(), 2U);
  EXPECT_EQ(loot.items()[0].name(), "sword");
  EXPECT_EQ(loot.items()[0].weight(), 3);
  EXPECT_EQ(loot.items()[1].inside()[0].name(), "coin");
  EXPECT_EQ(loot.best().name(), "");
  EXPECT_EQ(loot.best().spare().weight(), 8);
  EXPECT_EQ(loot.side(), Side::Ally);
  EXPECT_TRUE(loot.rare());
  EXPECT_EQ(loot.limit(), 0);
  EXPECT_THAT(copy_of(loot.tags()), ElementsAre("old", "", "cursed"));
  EXPECT_THAT(copy_of(loot.switches()), ElementsAre(true, false, true));
  EXPECT_THAT(copy_of(loot.sides()), ElementsAre(Side::Enemy, Side::Neutral));
  EXPECT_TRUE(loot.points()[1] == Vec3(4, 5, 6));
  EXPECT_THAT(copy_of(loot.bytes()), ElementsAre(9, 8, 7));
  EXPECT_EQ(loot.pose(), (sample::parts::Pose{.steps = {4, 5, 6}}));
  EXPECT_EQ(loot.slot(), (Slot{true, {11}, 2}));
  EXPECT_THAT(copy_of(loot.slots()), ElementsAre(Slot{false, {2}, 3}, Slot{true, {}, 4}));
  EXPECT_EQ(loot.note().text(), "hello");
}

TEST(Blobs, WhatIsAbsentGivesDefaults) {
  const Bytes bytes = write_blob(sample::Nothing::Draft{});
  ASSERT_TRUE(verify_blob(kLoot, bytes.span()));
  const Loot loot = Loot::root(bytes.data());

  EXPECT_TRUE(loot);
  EXPECT_EQ(loot.side(), Side::Enemy);
  EXPECT_EQ(loot.limit(), std::nullopt);
  EXPECT_EQ(loot.pose().turn.w, 1);
  EXPECT_TRUE(loot.items().empty() && loot.points().empty());
  EXPECT_FALSE(loot.best());
  EXPECT_EQ(loot.best().spare().name(), "unnamed");
  EXPECT_EQ(loot.best().weight(), 1.5);
}

TEST(Blobs, AreInFlatBuffersWireFormat) {
  const Bytes bytes = write_blob(sample::parts::Note::Draft{"hi"});

  // The root's offset; padding; a vtable; a table that points back to it and on to a string; the string.
  const std::uint8_t expected[] = {12, 0, 0, 0, 0, 0, 6, 0, 8, 0, 4,   0,   6, 0,
                                   0,  0, 4, 0, 0, 0, 2, 0, 0, 0, 'h', 'i', 0, 0};
  EXPECT_TRUE(std::ranges::equal(bytes.span(), std::as_bytes(std::span(expected))));
}

TEST(Blobs, ForcedAlignmentHoldsWhateverComesBefore) {
  for (std::size_t size = 1; size < 20; ++size) {
    const Bytes bytes =
        write_blob(Loot::Draft{.tags = {std::string(size, 'x')}, .bytes = std::vector<std::uint8_t>(size)});
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(Loot::root(bytes.data()).bytes().data()) % 16, 0U);
  }
}

TEST(Blobs, BytesDoNotDependOnWhatWasInPadding) {
  const auto written_over = [](int filler) {
    Loot::Draft draft{.slots = std::vector<Slot>(2)};
    for (Slot* slot : {&draft.slot, draft.slots.data(), &draft.slots[1]}) {
      std::memset(static_cast<void*>(slot), filler, sizeof(Slot));
      slot->used = true;
      slot->model = {3};
      slot->count = 4;
    }
    return std::string(write_blob(draft).text());
  };

  EXPECT_EQ(written_over(0), written_over(0xAB));
}

TEST(Blobs, AssetsAreListedOnceAndLazyOnesApart) {
  const Bytes bytes = write_blob(full_draft());

  EXPECT_THAT(kiln::detail::assets_in(kLoot, bytes.span()), ElementsAre(Asset{2}, Asset{5}, Asset{7}, Asset{11}));
  EXPECT_THAT(kiln::detail::lazy_assets_in(kLoot, bytes.span()), ElementsAre(Asset{99}));
}

// Checks that all that the views give lies inside the blob.
class Reader {
 public:
  explicit Reader(const Bytes& bytes) : bytes_(bytes.span()) {}

  void read(Loot loot) {
    for (const Item item : loot.items()) read(item);
    read(loot.best());
    for (const std::string_view tag : loot.tags()) inside(tag);
    inside(loot.switches(), loot.sides(), loot.points(), loot.bytes(), loot.slots(), loot.extras(), loot.note().text());
    const bool flags[] = {loot.rare(), loot.slot().used};
    for (const std::byte flag : std::as_bytes(std::span(flags))) EXPECT_LE(static_cast<int>(flag), 1);
    for (const std::byte flag : std::as_bytes(loot.switches())) EXPECT_LE(static_cast<int>(flag), 1);
    sum_ += loot.pose().pair[1].high + static_cast<float>(loot.limit().value_or(0));
  }

 private:
  void read(Item item) {
    if (!item) return;
    if (item.name() != "unnamed") inside(item.name());
    sum_ += item.weight() + static_cast<float>(item.icon().id);
    for (const Item inner : item.inside()) read(inner);
    read(item.spare());
  }

  template <class... Ranges>
  void inside(Ranges... ranges) {
    for (const std::span<const std::byte> part : {std::as_bytes(std::span(ranges))...}) {
      EXPECT_TRUE(part.empty() ||
                  (part.data() >= bytes_.data() && part.data() + part.size() <= bytes_.data() + bytes_.size()));
    }
  }

  std::span<const std::byte> bytes_;
  float sum_ = 0;
};

TEST(Blobs, EveryTruncationIsRefusedOrReadsSafely) {
  const Bytes whole = write_blob(full_draft());
  for (std::size_t size = 0; size < whole.size(); ++size) {
    const Bytes cut = Bytes::aligned_copy(whole.span().first(size));
    if (!verify_blob(kLoot, cut.span())) continue;
    EXPECT_GT(size + 4, whole.size()) << "only padding may be missing";
    Reader(cut).read(Loot::root(cut.data()));
  }
}

TEST(Blobs, EveryChangedByteIsRefusedOrReadsSafely) {
  const Bytes whole = write_blob(full_draft());
  for (std::size_t at = 0; at < whole.size(); ++at) {
    for (const int mask : {1, 2, 4, 0x10, 0x80, 0xFF}) {
      std::vector<std::byte> changed = copy_of(whole.span());
      changed[at] ^= static_cast<std::byte>(mask);
      const Bytes bytes = Bytes::aligned_copy(changed);
      if (verify_blob(kLoot, bytes.span())) Reader(bytes).read(Loot::root(bytes.data()));
    }
  }
}

TEST(Blobs, NestingIsLimited) {
  const auto verify_nested = [](std::uint32_t tables) {
    Loot::Draft draft;
    Item::Draft* item = &draft.best.emplace();
    for (std::uint32_t depth = 2; depth < tables; ++depth) item = &item->spare.emplace();
    return verify_blob(kLoot, write_blob(draft).span());
  };

  EXPECT_TRUE(verify_nested(64));
  ASSERT_FALSE(verify_nested(65));
  EXPECT_EQ(verify_nested(65).error().message, "the bytes are not a valid sample.Loot");
}

TEST(Blobs, OneThatReachesATableByCountlessPathsIsRefused) {
  kiln::detail::BlobWriter writer;
  kiln::detail::BlobRef item = Item::write(writer, {});
  for (int level = 0; level < 60; ++level) {
    const kiln::detail::BlobRef twice[] = {item, item};
    const kiln::detail::BlobEntry entries[] = {{}, {}, {}, {.ref = writer.list(twice)}, {}};
    item = writer.table(Item::kTable, entries);
  }

  EXPECT_FALSE(verify_blob({.name = "Item", .root = &Item::kTable}, writer.finish(item).span()));
}

void expect_same(const BlobTable& compiled, const BlobTable& baked, int depth) {
  EXPECT_EQ(compiled.name, baked.name);
  ASSERT_EQ(compiled.fields.size(), baked.fields.size());
  for (std::size_t index = 0; index < baked.fields.size(); ++index) {
    const auto summary = [index](const BlobTable& table) {
      const BlobField& of = table.fields[index];
      return std::tuple(of.slot, of.shape, of.vector, of.size, of.alignment, copy_of(of.parts), of.table == nullptr);
    };
    ASSERT_TRUE(summary(compiled) == summary(baked)) << baked.name << " " << index;
    if (depth > 0 && baked.fields[index].table != nullptr) {
      expect_same(*compiled.fields[index].table, *baked.fields[index].table, depth - 1);
    }
  }
}

TEST(Blobs, TheBakerHasTheLayoutThatWasGenerated) {
  const BlobLayout& baked = test::blob_layout(test::every_field_schemas(), "Loot");

  EXPECT_EQ(baked.name, "sample.Loot");
  EXPECT_TRUE(std::ranges::equal(baked.signatures, kLoot.signatures));
  EXPECT_TRUE(std::ranges::is_sorted(baked.signatures, {}, &FieldSignature::key));
  expect_same(*kLoot.root, *baked.root, 2);
}

bool agree(const std::string& old_schema, const std::string& new_schema) {
  const test::SchemaReading before = test::read_schema(old_schema);
  const test::SchemaReading after = test::read_schema(new_schema);
  for (const FieldSignature& one : test::blob_layout(before.schemas.value(), "B").signatures) {
    for (const FieldSignature& other : test::blob_layout(after.schemas.value(), "B").signatures) {
      if (one.key == other.key && one.type != other.type) return false;
    }
  }
  return true;
}

TEST(Blobs, SignaturesSurviveOnlyAppendingAndDeclaredRenames) {
  const std::string plain = "table B (blob) { a: int; }";
  EXPECT_TRUE(agree(plain, "table B (blob) { a: int = 4; b: string; }"));
  EXPECT_TRUE(agree(plain, "table B (blob) { a: int (deprecated); b: string; }"));
  EXPECT_TRUE(agree(plain, "table B (blob) { c: int (renamed_from: \"b, a\"); }"));
  EXPECT_FALSE(agree(plain, "table B (blob) { first: int; a: int; }"));
  EXPECT_FALSE(agree(plain, "table B (blob) { a: float; }"));
  EXPECT_FALSE(agree(plain, "table B (blob) { a: [int]; }"));

  const std::string user = "table B (blob) { a: [T]; }";
  EXPECT_TRUE(agree("enum T : byte { X, Y }" + user, "enum T : byte { X, Y, Z }" + user));
  EXPECT_FALSE(agree("enum T : byte { X, Y }" + user, "enum T : byte { Y, X }" + user));
  EXPECT_FALSE(agree("struct T { x: int; }" + user, "struct T { x: int; y: int; }" + user));
  EXPECT_FALSE(agree("table T { x: int; }" + user, "table T { x: uint; }" + user));
}

}  // namespace
}  // namespace kiln::baker
