#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <barrier>
#include <cstring>
#include <thread>

#include "format/files.hpp"
#include "game_project.hpp"
#include "process.hpp"

namespace kiln::test {
namespace {

using game::Bonus;
using game::Lever;
using game::Score;

TEST(Mapping, AColumnLiesInTheFileUntilItIsWritten) {
  GameProject project(scorers(5000) + R"("other": {"components": {"Score": {"points": -1}}})");
  TestScene scene = project.load();
  World& world = scene.world;
  const std::string file = project.section_file();
  const std::string baked = file_text(file);
  const Entity entity = scene.entity("e7");

  const Score* in_place = world.get<Score>(entity);
  EXPECT_EQ(mapping_at(in_place).file, file);
  EXPECT_EQ(mapping_at(in_place).permissions.substr(0, 3), "r--");
  EXPECT_EQ(private_bytes(world), 0);

  world.write<Score>(entity)->points = 1234;

  EXPECT_EQ(scene.get<Score>("e7").points, 1234);
  EXPECT_EQ(scene.get<Score>("e8").points, 8);
  EXPECT_NE(mapping_at(world.get<Score>(entity)).file, file);
  EXPECT_EQ(mapping_at(world.get<Bonus>(entity)).file, file);
  EXPECT_EQ(mapping_at(world.get<Score>(scene.entity("other"))).file, file);
  EXPECT_EQ(std::ranges::count_if(world.chunks(), [](const ChunkInfo& chunk) { return chunk.private_bytes != 0; }), 1);
  EXPECT_EQ(in_place->points, 7);
  EXPECT_TRUE(file_text(file) == baked);
}

TEST(Mapping, AQueryPromotesWhatItWritesAndNoMore) {
  GameProject project(scorers(5000));
  TestScene scene = project.load();

  ASSERT_TRUE(scene.world.each([](const Score&, const Bonus&) {}));
  EXPECT_EQ(private_bytes(scene.world), 0);
  ASSERT_TRUE(scene.world.each([](Score& score, const Bonus& bonus) { score.points += bonus.points; }));
  EXPECT_EQ(private_bytes(scene.world), 5000 * sizeof(Score));
}

TEST(Mapping, TheSameBytesWorkAtTwoAddressesAtOnce) {
  GameProject project(scorers(5000) + R"(
    "lever": {"section": "cellar", "components": {"Lever": {"opens": "e4999"},
              "Follower": [{"entity": "dog"}, {"entity": null}, {"entity": "e0"}]}},
    "dog": {"section": "cellar", "components": {"Lever": {"opens": "lever"}}})");
  const Content content = project.bake_and_open();
  World world;
  const Instance first = value_of(world.load(content, kScene));
  const Instance second = value_of(world.load(content, kScene));

  const Score* here = world.get<Score>(world.find(first, "e1"));
  const Score* there = world.get<Score>(world.find(second, "e1"));
  EXPECT_NE(here, there);
  EXPECT_EQ(mapping_at(here).file, project.section_file());
  EXPECT_EQ(mapping_at(there).file, project.section_file());

  for (const Instance instance : {first, second}) {
    const Entity lever = world.find(instance, "lever");
    const Entity dog = world.find(instance, "dog");
    EXPECT_EQ(world.get<Lever>(lever)->opens, world.find(instance, "e4999"));
    EXPECT_EQ(world.get<Lever>(dog)->opens, lever);
    const auto followers = world.buffer<game::Follower>(lever);
    ASSERT_EQ(followers.size(), 3);
    EXPECT_EQ(followers[0].entity, dog);
    EXPECT_FALSE(followers[1].entity);
    EXPECT_EQ(followers[2].entity, world.find(instance, "e0"));
  }
  world.write<Score>(world.find(first, "e1"))->points = 50;
  EXPECT_EQ(world.get<Score>(world.find(second, "e1"))->points, 1);
}

std::size_t allocations_to_load(int entities) {
  GameProject project(crowd(entities, [](int) { return R"("Score": {}, "Lever": {"opens": "e0"})"; }));
  const Content content = project.bake_and_open();
  World world;
  const std::size_t before = allocation_count();
  value_of(world.load(content, kScene));
  return allocation_count() - before;
}

TEST(Mapping, LoadingAllocatesNothingForEachEntity) {
  const std::size_t one_chunk = allocations_to_load(1000);
  EXPECT_GT(one_chunk, 0);
  EXPECT_EQ(allocations_to_load(4000), one_chunk);
  EXPECT_LE(allocations_to_load(40000), one_chunk + 9);  // nine more chunks
}

// Serves sections whose pages cannot be read, but for those that the directory lies on.
class SealedFiles : public MemoryFiles {
 public:
  using MemoryFiles::MemoryFiles;

  Result<Bytes> open(std::string_view name) override {
    if (name == format::kCatalogFile) return MemoryFiles::open(name);
    const std::string& file = files.find(name)->second;
    format::Header header;
    std::memcpy(static_cast<void*>(&header), file.data(), sizeof header);

    // Shifted so that the body starts on a page boundary.
    const std::size_t page = sysconf(_SC_PAGESIZE);
    const std::size_t head = (header.body_offset() + page - 1) / page * page;
    const std::size_t size = head + file.size();
    auto* pages = static_cast<std::byte*>(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0));
    std::byte* start = pages + head - header.body_offset();
    std::memcpy(start, file.data(), file.size());
    EXPECT_EQ(mprotect(pages + head, file.size(), PROT_NONE), 0);
    return Bytes({start, file.size()}, std::shared_ptr<void>(pages, [size](void* all) { munmap(all, size); }));
  }
};

TEST(Mapping, LoadingTouchesNoColumnAndNoId) {
  GameProject project(scorers(5000) + R"("lever": {"section": "cellar", "components": {"Lever": {"opens": "e1"}}})");
  project.bake_and_open();
  const Content content = value_of(Content::open(std::make_shared<SealedFiles>(project.output())));

  World world;
  ASSERT_TRUE(world.load(content, kScene));
  EXPECT_EQ(world.entity_count(), 5001);
  EXPECT_DEATH(world.each([](const Score&) {}), "") << "the seal does not hold";
}

TEST(Mapping, ThreadsThatRaceToWritePromoteAColumnOnce) {
  constexpr int kThreads = 8;
  GameProject project(scorers(1000));
  const Content content = project.bake_and_open();
  for (int round = 0; round < 50; ++round) {
    TestScene scene(content, kScene);
    std::barrier start(kThreads);
    std::vector<std::jthread> threads(kThreads);
    for (int thread = 0; thread < kThreads; ++thread) {
      threads[thread] = std::jthread([&, thread] {
        start.arrive_and_wait();
        scene.world.write<Score>(scene.entity(fmt::format("e{}", thread)))->points += 100;
      });
    }
    threads.clear();

    // A second copy would have lost the writes to the first.
    for (int thread = 0; thread < kThreads; ++thread) {
      ASSERT_EQ(scene.get<Score>(fmt::format("e{}", thread)).points, thread + 100);
    }
    ASSERT_EQ(private_bytes(scene.world), 1000 * sizeof(Score));
  }
}

}  // namespace
}  // namespace kiln::test
