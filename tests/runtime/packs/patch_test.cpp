#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "released_packs.hpp"

namespace kiln::test {
namespace {

using testing::HasSubstr;

TEST_F(Packs, PatchesStackOnEitherKindOfBase) {
  release("stored", rooms(3, 20), {.store = true});
  release("v0", rooms(3, 20));
  const FileMap second = release("p1", rooms(4, 20, 1), {.base = value_of(open("v0"))});
  const FileMap third = release("p2", rooms(2, 20, 2), {.base = value_of(open("v0", {"p1"}))});
  const FileMap fourth = release("p3", rooms(3, 20), {.base = value_of(open("v0", {"p1", "p2"})), .store = true});

  for (const std::string base : {"v0", "stored"}) {
    EXPECT_TRUE(read_back(value_of(open(base, {"p1"})), second) == second);
    EXPECT_TRUE(read_back(value_of(open(base, {"p1", "p2"})), third) == third);
    EXPECT_TRUE(read_back(value_of(open(base, {"p1", "p2", "p3"})), fourth) == fourth);
  }
}

TEST_F(Packs, APatchRefusesTheWrongPlace) {
  release("other", rooms(1, 2));
  release("v0", rooms(1, 1));
  release("p1", rooms(1, 1, 1), {.base = value_of(open("v0"))});
  release("p2", rooms(1, 1, 2), {.base = value_of(open("v0", {"p1"}))});
  release("v2", rooms(1, 1, 2));

  EXPECT_THAT(refusal("other", {"p1"}), HasSubstr("p1 is for another base"));
  EXPECT_THAT(refusal("v0", {"p2"}), HasSubstr("p2 is for another base"));
  EXPECT_EQ(refusal("v0", {"p2", "p1"}), "p2 is out of order: it must come after p1");
  EXPECT_THAT(refusal("v0", {"p1", "p1"}), HasSubstr("p1 is already applied"));
  EXPECT_THAT(refusal("v0", {"p1", "p2", "p1"}), HasSubstr("p1 is already applied"));
  EXPECT_THAT(refusal("v2", {"p2"}), HasSubstr("p2 is already applied"));
  EXPECT_EQ(refusal("v0", {"other"}), "other is a whole pack, not a patch");
  EXPECT_THAT(refusal("p1"), HasSubstr("p1 is a patch, and cannot be opened alone"));
  EXPECT_EQ(open("other", {"p1"}).error().code, ErrorCode::Incompatible);
  EXPECT_EQ(open("v0", std::vector<std::string>(257, "p1")).error().code, ErrorCode::Limit);
}

TEST_F(Packs, NothingIsReadPastAPatchThatFails) {
  release_tiny();
  ranged->reads = 0;
  ASSERT_FALSE(open("whole", {"patch", "patch"}));
  const std::size_t reads = ranged->reads.exchange(0);

  ASSERT_FALSE(open("whole", std::vector<std::string>(256, "patch")));
  EXPECT_EQ(ranged->reads, reads);
}

TEST_F(Packs, NoPatchIsMadeThatCouldNotBeStacked) {
  release("v0", rooms(1, 1));
  release("same", rooms(1, 1), {.base = value_of(open("v0"))});
  const auto patch_on = [&](std::size_t count) {
    const Content base = value_of(open("v0", std::vector<std::string>(count, "same")));
    return baker::pack(base, {.output = path("next"), .base = base});
  };

  EXPECT_TRUE(patch_on(255));
  EXPECT_EQ(patch_on(256).error().code, ErrorCode::Limit);
}

TEST_F(Packs, APatchSaysWhatItFitsAndMayLieApartFromItsBase) {
  const FileMap patched = release_tiny();
  const PackInfo whole = value_of(read_pack_info(path("whole")));
  const PackInfo patch = value_of(read_pack_info({ranged, "patch"}));

  EXPECT_EQ(whole.base, std::nullopt);
  EXPECT_EQ(whole.id, value_of(open("stored")).id());
  EXPECT_EQ(patch.base, whole.id);
  EXPECT_EQ(patch.id, hash_content(std::as_bytes(std::span(patched.at("catalog.kiln")))));
  EXPECT_EQ(value_of(Content::open(path("whole"), {.patches = {{ranged, "patch"}}})).id(), patch.id);
  EXPECT_EQ(value_of(Content::open({ranged, "whole"}, {.patches = {path("patch")}})).id(), patch.id);
}

TEST_F(Packs, DamageUnderAPatchIsBlamedOnTheBase) {
  release("stored", rooms(1, 20), {.store = true});
  release("whole", rooms(1, 20));
  const std::string former = value_of(open("whole")).sections(kScene)[0].file;
  release("patch", rooms(1, 20, 7), {.base = value_of(open("whole"))});

  for (const std::string base : {"whole", "stored"}) {
    damage_last_entry(base);
    const Content content = value_of(open(base, {"patch"}));
    EXPECT_EQ(content.file(content.sections(kScene)[0].file).error().message,
              fmt::format("{} is damaged: {} fails its checksum", base, former));
    EXPECT_THAT(content.verify().back().message, HasSubstr(base + " is damaged: the entry at byte"));
  }
}

}  // namespace
}  // namespace kiln::test
