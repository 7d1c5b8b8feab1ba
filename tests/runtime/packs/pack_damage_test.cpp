#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "format/pack_filters.hpp"
#include "released_packs.hpp"

namespace kiln::test {
namespace {

TEST_F(Packs, EveryTruncationAndAnExtraByteAreRefused) {
  release_tiny();
  for (const std::string name : {"whole", "stored", "patch"}) {
    const std::string sound = ranged->files[name];
    for (std::size_t size = 0; size <= sound.size(); ++size) {
      ranged->files[name] = size < sound.size() ? sound.substr(0, size) : sound + '\0';
      ASSERT_FALSE(open_tiny(name)) << name << " with " << size << " bytes";
    }
    ranged->files[name] = sound;
    EXPECT_TRUE(open_tiny(name));
  }
}

TEST_F(Packs, EveryChangedByteIsFoundEvenOnTrust) {
  release_tiny();
  for (const std::string name : {"whole", "stored", "patch"}) {
    const std::span<std::byte> file = std::as_writable_bytes(std::span(ranged->files[name]));
    for (std::size_t offset = 0; offset < file.size(); ++offset) {
      const std::byte bit = std::byte{1} << offset % 8;
      file[offset] ^= bit;
      const Result<Content> content = open_tiny(name, Checksums::Trust);
      ASSERT_TRUE(!content || !content->verify().empty()) << name << " at " << offset;
      file[offset] ^= bit;
    }
  }
}

TEST_F(Packs, DamageToOneSectionSparesTheOthers) {
  release("game", rooms(2, 1));
  damage_last_entry("game");
  const Content content = value_of(open("game"));
  const std::vector<SectionInfo> sections = content.sections(kScene);

  EXPECT_TRUE(content.file(sections[0].file));
  EXPECT_EQ(content.file(sections[1].file).error().message,
            "game is damaged: " + sections[1].file + " fails its checksum");
}

TEST_F(Packs, ASizeThatIsNotTheCatalogsIsRefusedOnOpening) {
  release("game", rooms(1, 1));
  edit_directory("game", [](PackDirectory& directory) { directory.entries[2].size = std::uint64_t{1} << 20; });
  EXPECT_EQ(refusal("game"), "game is damaged: its files are not those of its catalog");
}

TEST_F(Packs, ThatClaimFarMoreThanTheyHoldAreRefusedOnOpening) {
  release_tiny();
  for (const std::string name : {"patch", "whole"}) {
    for (const std::uint64_t size : {std::uint64_t{300} << 20, std::uint64_t{1} << 63}) {
      edit_directory(name,
                     [&](PackDirectory& directory) { directory.entries[2].size = directory.entries[3].size = size; });
      const Error error = open_tiny(name).error();
      EXPECT_EQ(error.code, ErrorCode::Limit);
      EXPECT_THAT(error.message, testing::StartsWith(name + " would unpack to "));
      EXPECT_THAT(error.message, testing::HasSubstr("the limit of 536870912 (unpack_allowance)"));
    }
  }
}

TEST(UnpackAllowance, CanBeRaisedAndIsNotSpentOnWhatAPatchReplaces) {
  constexpr std::size_t kSize = std::size_t{1} << 20;
  GameProject project(R"("user": {"components": {"Uses": {"now": "flat.bin"}}})");
  const baker::TemporaryFolder folder;
  const std::string pack = folder / "pack";
  const std::string patch = folder / "patch";
  project.write("flat.bin", std::string(kSize, 'a'));
  value_of(baker::pack(project.bake_and_open(), {.output = pack, .jobs = 1}));
  project.write("flat.bin", std::string(kSize, 'a') + 'b');
  value_of(baker::pack(project.bake_and_open(), {.output = patch, .base = value_of(Content::open(pack)), .jobs = 1}));

  EXPECT_EQ(Content::open(pack, {.unpack_allowance = 0}).error().code, ErrorCode::Limit);
  EXPECT_TRUE(Content::open(pack, {.unpack_allowance = kSize}));
  EXPECT_TRUE(Content::open(pack, {.unpack_allowance = UINT64_MAX}));

  project.write("flat.bin", std::string(kSize, 'a'));
  ASSERT_TRUE(project.bake().ok);
  EXPECT_TRUE(Content::open(project.output().string(), {.patches = {patch}, .unpack_allowance = 0}));
}

TEST_F(Packs, ASmallFrameCannotClaimALargeCatalogOrDirectory) {
  release("game", rooms(1, 1));
  const std::string sound = ranged->files["game"];
  edit_directory("game", [](PackDirectory& directory) { directory.entries[1].size = std::uint64_t{4} << 20; });
  EXPECT_EQ(refusal("game"), "game: its catalog is larger than a compressed one may be");
  EXPECT_EQ(open("game").error().code, ErrorCode::Limit);

  ranged->files["game"] = sound;
  edit_directory("game", [](PackDirectory& directory) {
    directory.entries.resize(10000, {.encoding = format::Encoding::Compressed});
  });
  EXPECT_EQ(refusal("game"), "game is damaged: its directory is malformed");
}

TEST_F(Packs, LongerEntriesAreRead) {
  const FileMap baked = release("game", rooms(2, 1));
  edit_directory("game", [](PackDirectory& directory) { directory.layout.entry_size = 72; });

  EXPECT_TRUE(read_back(value_of(open("game")), baked) == baked);
}

TEST_F(Packs, WhatANewerKilnRequiresIsIncompatibleAndNotDamage) {
  release("flag", rooms(1, 1));
  ranged->files["encoding"] = ranged->files["version"] = ranged->files["flag"];
  edit_directory("flag", [](PackDirectory& directory) { directory.layout.required_flags = 4; });
  edit_directory("encoding", [](PackDirectory& directory) { directory.entries[2].encoding = format::Encoding{3}; });
  ranged->files["version"][8] = 2;

  EXPECT_EQ(refusal("flag"), "flag needs a newer Kiln: it uses the flags 4");
  EXPECT_EQ(refusal("encoding"), "encoding needs a newer Kiln: it uses the encoding 3");
  EXPECT_EQ(refusal("version"), "version has format version 2; this Kiln reads version 1");
  for (const char* name : {"flag", "encoding", "version"}) EXPECT_EQ(open(name).error().code, ErrorCode::Incompatible);
}

TEST_F(Packs, AWrongDirectoryWithARightChecksumNeverPassesForOtherContent) {
  const FileMap patched = release_tiny();
  const std::string sound = ranged->files["patch"];
  constexpr std::size_t kEntries = 4;  // the dictionary, the catalog, a changed section and a new one
  for (std::size_t offset = 0; offset < kEntries * kEntrySize; ++offset) {
    ranged->files["patch"] = sound;
    edit_directory("patch", [&](PackDirectory& directory) {
      std::as_writable_bytes(std::span(directory.entries))[offset] ^= std::byte{0x81};
    });
    const Result<Content> content = open_tiny("patch");
    ASSERT_TRUE(!content || !content->verify().empty() || read_back(*content, patched) == patched) << offset;
  }
}

TEST(PackFilters, StayWithinAnyBytes) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    // Small words, so that many of them are offsets that lead somewhere.
    std::vector<std::uint32_t> words(random() % 64);
    for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(random() % 8 == 0 ? random() : random() % 24);
    const std::vector<std::uint32_t> original = words;
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(words));
    const std::uint64_t offset = random() % 64;
    const auto count = static_cast<std::uint32_t>(random() % 12);

    format::toggle_id_hashes(bytes, offset, count, hash_name);
    format::toggle_id_hashes(bytes, offset, count, hash_name);
    ASSERT_EQ(words, original);

    format::CatalogOffsets::from_steps(bytes);  // for the sanitizers
    format::CatalogOffsets::in_steps(bytes);
  }
}

}  // namespace
}  // namespace kiln::test
