#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <thread>

#include "../process.hpp"
#include "released_packs.hpp"

namespace kiln::test {
namespace {

using testing::HasSubstr;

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

}  // namespace
}  // namespace kiln::test
