#include "kiln/baker/pack.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zstd.h>

#include <atomic>
#include <fstream>
#include <random>
#include <thread>

#include "../game_project.hpp"
#include "../process.hpp"
#include "format/pack.hpp"
#include "format/pack_filters.hpp"
#include "kiln/hash.hpp"

namespace kiln::test {
namespace {

using testing::HasSubstr;
constexpr std::size_t kEntrySize = 64;
using FileMap = std::map<std::string, std::string, std::less<>>;

// A file system that cannot map or open whole files, and gives unaligned buffers of the exact size.
class RangedFiles : public Files {
 public:
  Result<Bytes> read(std::string_view name, std::uint64_t offset, std::size_t size) override {
    const std::string_view file = files.at(std::string(name));
    const std::string_view part = file.substr(std::min<std::uint64_t>(offset, file.size()), size);
    ++reads;
    bytes_read += part.size();
    if (fails) return Error{ErrorCode::Io, "the disc is scratched"};
    std::vector<char> copy(part.size() + 1);
    std::ranges::copy(part, copy.begin() + 1);
    return Bytes::adopt(std::move(copy)).slice(1, part.size());
  }

  Result<> verify() override { return is_sound ? Result<>() : Error{ErrorCode::Damaged, "the archive is torn"}; }

  FileMap files;
  bool is_sound = true;
  bool fails = false;
  std::atomic<std::size_t> reads = 0;
  std::atomic<std::size_t> bytes_read = 0;
};

// Each of the rooms "r0", "r1"… is a section, in which "eN" has the Score `first_score` + N.
std::string rooms(int count, int entities, int first_score = 0, std::string_view more = "") {
  std::string text;
  for (int number = 0; number < count * entities; ++number) {
    text += fmt::format(R"({}"e{}": {{"section": "r{}", "components": {{"Score": {{"points": {}}}{}}}}})",
                        number == 0 ? "" : ",", number, number / entities, number == 0 ? first_score : number, more);
  }
  return text;
}

std::string zstd_frame(std::span<const std::byte> bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), 1));
  return frame;
}

struct PackDirectory {
  format::PackLayout layout;
  std::vector<format::PackEntry> entries;
};

class Packs : public testing::Test {
 protected:
  std::string path(std::string_view name) const { return folder_ / name; }

  // Bakes the scene and packs it, on disk and in `ranged`. Gives the bake's files.
  FileMap release(const std::string& name, std::string_view entities, baker::PackOptions options = {}) {
    std::filesystem::remove_all(project_.output());
    project_.write_scene(entities);
    options.output = path(name);
    options.jobs = 1;
    value_of(baker::pack(project_.bake_and_open(), options));
    ranged->files[name] = file_text(path(name));
    return MemoryFiles(project_.output()).files;
  }

  Result<Content> open(const std::string& pack, const std::vector<std::string>& patches = {},
                       Checksums checksums = Checksums::OnFirstUse) const {
    ContentOptions options{.checksums = checksums};
    for (const std::string& patch : patches) options.patches.emplace_back(ranged, patch);
    return Content::open({ranged, pack}, options);
  }

  // Empty if it opens.
  std::string refusal(const std::string& pack, const std::vector<std::string>& patches = {}) const {
    const Result<Content> content = open(pack, patches);
    return content ? "" : content.error().message;
  }

  // The pack "whole" and the patch "patch" of a tiny scene, and a stored pack "stored". Gives the patched files.
  FileMap release_tiny() {
    release("stored", rooms(2, 1), {.store = true});
    release("whole", rooms(2, 1));
    return release("patch", rooms(3, 1, 7), {.base = value_of(open("whole"))});
  }

  Result<Content> open_tiny(const std::string& name, Checksums checksums = Checksums::OnFirstUse) const {
    return name == "patch" ? open("whole", {name}, checksums) : open(name, {}, checksums);
  }

  // Rewrites the directory with a right checksum, as no accident would. Entries grow by bytes of 0xFF.
  void edit_directory(const std::string& name, const std::function<void(PackDirectory&)>& edit) const {
    std::string& file = ranged->files[name];
    auto header = format::value_at<format::Header>(std::as_bytes(std::span(file)), 0);
    const std::size_t start = file.size() - header.directory_size;
    const std::string frame = file.substr(start + sizeof(format::PackLayout));
    PackDirectory directory;
    directory.entries.resize(ZSTD_getFrameContentSize(frame.data(), frame.size()) / kEntrySize);
    ZSTD_decompress(directory.entries.data(), directory.entries.size() * kEntrySize, frame.data(), frame.size());
    edit(directory);

    const std::size_t entry_size = directory.layout.entry_size;
    std::vector<std::byte> entries(directory.entries.size() * entry_size, std::byte{0xFF});
    for (std::size_t index = 0; index < directory.entries.size(); ++index) {
      format::set_value_at(entries, index * entry_size, directory.entries[index]);
    }
    file = file.substr(0, start + sizeof(format::PackLayout)) + zstd_frame(entries);
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(file));
    format::set_value_at(bytes, start, directory.layout);
    header.directory_size = static_cast<std::uint32_t>(file.size() - start);
    header.file_size = file.size();
    header.directory_checksum = checksum(bytes.subspan(start));
    format::set_value_at(bytes, 0, header);
  }

  // Changes the last byte of its last file, or one that far before.
  void damage_last_entry(const std::string& name, std::size_t before = 0) const {
    std::string& file = ranged->files[name];
    const auto header = format::value_at<format::Header>(std::as_bytes(std::span(file)), 0);
    file[file.size() - header.directory_size - 1 - before] ^= 1;
  }

  std::shared_ptr<RangedFiles> ranged = std::make_shared<RangedFiles>();

 private:
  GameProject project_{""};
  baker::TemporaryFolder folder_;
};

// What the content gives for the names of `expected`; an error's message where it gives none.
FileMap read_back(const Content& content, const FileMap& expected) {
  FileMap files;
  for (const auto& [name, text] : expected) {
    const Result<Bytes> bytes = content.file(name);
    files[name] = bytes ? std::string(bytes->text()) : bytes.error().message;
  }
  return files;
}

// Of the mapping that holds the address.
std::size_t resident_kilobytes(const void* address) {
  const auto wanted = reinterpret_cast<std::uintptr_t>(address);
  std::ifstream maps("/proc/self/smaps");
  bool is_inside = false;
  for (std::string line; std::getline(maps, line);) {
    if (is_inside && line.starts_with("Rss:")) return std::stoul(line.substr(4));
    const std::size_t dash = line.find_first_not_of("0123456789abcdef");
    if (line[dash] != '-') continue;
    is_inside = std::stoul(line, nullptr, 16) <= wanted && wanted < std::stoul(line.substr(dash + 1), nullptr, 16);
  }
  throw std::runtime_error("it is not mapped");
}

TEST_F(Packs, GiveBackEveryFileFromDiskAndFromTheCallersFiles) {
  for (const bool store : {false, true}) {
    const FileMap baked = release("game", rooms(3, 40, 7), {.store = store});

    for (const Content& content : {value_of(Content::open(path("game"))), value_of(open("game"))}) {
      EXPECT_TRUE(read_back(content, baked) == baked);
      EXPECT_THAT(content.verify(), testing::IsEmpty());
      EXPECT_EQ(TestScene(content, kScene).get<game::Score>("e0").points, 7);
      EXPECT_TRUE(value_of(content.refreshed()) == content);
    }
  }
}

TEST_F(Packs, OpenAmongFilesThatOnlyOpenWholeFiles) {
  const FileMap baked = release("game", rooms(2, 3));
  const auto files = std::make_shared<MemoryFiles>(path(""));

  EXPECT_TRUE(read_back(value_of(Content::open({files, "game"})), baked) == baked);
}

TEST_F(Packs, ASectionCostsOneSmallReadEveryTime) {
  release("game", rooms(40, 25));
  const Content content = value_of(open("game"));
  const std::string file = content.sections(kScene)[7].file;
  ranged->reads = ranged->bytes_read = 0;

  value_of(content.file(file));
  value_of(content.file(file));

  EXPECT_EQ(ranged->reads, 2);
  EXPECT_LT(ranged->bytes_read, ranged->files["game"].size() / 20);
}

TEST_F(Packs, AFailedReadIsReportedAndCanBeTriedAgain) {
  release("game", rooms(1, 1));
  const Content content = value_of(open("game"));
  const std::string file = content.sections(kScene)[0].file;

  ranged->fails = true;
  EXPECT_EQ(content.file(file).error().message, "the disc is scratched");
  ranged->fails = false;
  EXPECT_TRUE(content.file(file));
}

TEST_F(Packs, AStoredOneIsOneMappingWhosePagesGoWithTheirBytes) {
  release("game", rooms(12, 1000), {.store = true});
  const Content content = value_of(Content::open(path("game")));
  std::vector<Bytes> held;
  std::uint64_t size = 0;
  for (const SectionInfo& section : content.sections(kScene)) {
    const Bytes& bytes = held.emplace_back(value_of(content.file(section.file)));
    EXPECT_THAT(section.file, HasSubstr(hash_content(bytes.span()).hex()));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(bytes.data()) % 64, 0);
    size += bytes.size();
  }
  const void* address = held.back().data();
  EXPECT_EQ(mapping_at(address).file, path("game"));
  ASSERT_GT(size, 256 << 10);
  EXPECT_GE(resident_kilobytes(address), size / 1024);

  held.clear();

  EXPECT_LE(resident_kilobytes(address), 128);  // the catalog is still held, and may straddle two windows

  // A fault also maps pages that no section has asked for.
  checksum(value_of(content.file(content.sections(kScene)[6].file)).span());
  EXPECT_LE(resident_kilobytes(address), 128);
}

TEST_F(Packs, ServeSeveralThreadsAndKeepNothing) {
  for (const bool store : {false, true}) {
    const FileMap baked = release("game", rooms(6, 50), {.store = store});
    const Content content = value_of(Content::open(path("game")));
    const std::size_t descriptors = descriptor_count();
    const auto read_laps = [&] {
      for (int lap = 0; lap < 20; ++lap) EXPECT_TRUE(read_back(content, baked) == baked);
    };
    std::thread other(read_laps);
    read_laps();
    other.join();
    const std::size_t allocations = live_allocations();
    read_laps();

    EXPECT_EQ(live_allocations(), allocations);
    EXPECT_EQ(descriptor_count(), descriptors);
  }
}

// Enough bytes for a pack to give a scene's sections one mapping.
TEST_F(Packs, ALargeSceneLoadsOnAnyThreadsGoesInPartsAndFindsDamage) {
  constexpr int kCount = 30'000;
  constexpr std::string_view kBulk = R"(, "Fat": {}, "Transform": {})";
  release("stored", rooms(20, kCount / 20, 0, kBulk), {.store = true});
  const Content stored = value_of(open("stored"));
  value_of(baker::pack(stored, {.output = path("whole"), .level = 1, .jobs = 1}));
  release("patch", rooms(20, kCount / 20, 7, kBulk), {.base = stored, .level = 1});
  std::uint64_t size = 0;
  for (const SectionInfo& section : stored.sections(kScene)) size += section.size;
  ASSERT_GT(size, 5 << 20);

  ThreadPool pool(3);
  const auto total_score = [](const Content& content, Executor* executor) {
    World world({.executor = executor});
    value_of(world.load(content, kScene));
    std::int64_t total = 0;
    EXPECT_TRUE(succeeded(world.each([&](const game::Score& score) { total += score.points; })));
    return total;
  };
  for (const std::string base : {"stored", "whole"}) {
    const Content patched = value_of(Content::open(path(base), {.patches = {path("patch")}}));
    EXPECT_EQ(total_score(value_of(Content::open(path(base))), nullptr), kCount * (kCount - 1) / 2);
    EXPECT_EQ(total_score(patched, &pool), kCount * (kCount - 1) / 2 + 7);

    World left;
    const Instance level = value_of(left.load(value_of(Content::open(path(base), Checksums::OnLoad)), kScene));
    const void* address = left.get<game::Score>(left.find("e0"));
    const std::size_t loaded_kilobytes = resident_kilobytes(address);
    left.detach(left.find("e0"));
    left.unload(level);
    EXPECT_LE(resident_kilobytes(address) + 1024, loaded_kilobytes) << base;

    ranged->files[base] = file_text(path(base));
    damage_last_entry(base, base == "stored" ? 100'000 : 0);
    World world({.executor = &pool});
    const Result<Instance> loaded = world.load(value_of(open(base, {}, Checksums::OnLoad)), kScene);
    ASSERT_FALSE(loaded);
    EXPECT_THAT(loaded.error().message, HasSubstr("checksum"));
    EXPECT_EQ(world.entity_count(), 0);
  }
}

TEST_F(Packs, AnOpenOneOutlivesItsReplacement) {
  const FileMap first = release("game", rooms(2, 3));
  const Content content = value_of(Content::open(path("game")));
  release("game", rooms(5, 4, 9));

  EXPECT_TRUE(read_back(content, first) == first);
}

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

TEST_F(Packs, VerifyingAsksTheCallersFiles) {
  release("game", rooms(1, 1));
  ranged->is_sound = false;

  EXPECT_THAT(value_of(open("game")).verify(),
              testing::ElementsAre(testing::Field(&Error::message, "the archive is torn")));
}

TEST(ContentFiles, HaveOnlyTheNamesThatABakeGives) {
  GameProject project(R"("orc": {})");
  const Content content = project.bake_and_open();
  const std::string section = content.sections(kScene)[0].file;

  EXPECT_TRUE(content.file(section));
  for (const std::string& name : {"./" + section, "blobs/../" + section, (project.output() / section).string()}) {
    EXPECT_EQ(content.file(name).error().message, name + " is not the name of a baked file");
  }
}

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
  edit_directory("game", [](PackDirectory& directory) { directory.entries[2].size = std::uint64_t{1} << 30; });
  EXPECT_EQ(refusal("game"), "game is damaged: its files are not those of its catalog");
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
