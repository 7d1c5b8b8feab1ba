#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "game_project.hpp"
#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"
#include "kiln/scenes.hpp"

namespace kiln::test {
namespace {

// Counts how often blobs are opened, and knows which are still held.
class WatchedFiles final : public MemoryFiles {
 public:
  using MemoryFiles::MemoryFiles;

  Result<Bytes> open(std::string_view name) override {
    Result<Bytes> bytes = MemoryFiles::open(name);
    if (!bytes || !name.starts_with("blobs/")) return bytes;
    const auto owner = std::make_shared<Bytes>(*bytes);
    opened.emplace_back(owner);
    return Bytes(owner->span(), owner);
  }

  std::size_t held() const {
    return std::ranges::count_if(opened, [](const auto& blob) { return !blob.expired(); });
  }

  std::vector<std::weak_ptr<Bytes>> opened;
};

// Two sections name a shelf, which is in a circle with another. The song is lazy.
class SectionAssets : public testing::Test {
 protected:
  SectionAssets() {
    project.write("a.blob.json", R"({"kiln": 1, "type": "Shelf", "value": {"next": "b.blob.json"}})");
    project.write("b.blob.json",
                  R"({"kiln": 1, "type": "Shelf", "value": {"next": "a.blob.json", "later": "song.txt"}})");
    project.write("song.txt", "la");
    project.bake_and_open();
    files = std::make_shared<WatchedFiles>(project.output());
  }

  GameProject project{R"("x": {"section": "one", "components": {"Uses": {"now": "a.blob.json", "later": "song.txt"}}},
                         "y": {"section": "two", "components": {"Uses": {"now": "a.blob.json"}}})"};
  std::shared_ptr<WatchedFiles> files;
  const Asset a = Asset::of("a.blob.json");
};

TEST_F(SectionAssets, LoadWithTheirFirstUserAndGoWithTheirLast) {
  const Content content = value_of(Content::open(files));
  World world;
  const Instance first = value_of(world.load(content, kScene));
  const Instance second = value_of(world.load(content, kScene));

  EXPECT_EQ(files->opened.size(), 2U);
  EXPECT_EQ(world.blob<game::Shelf>(world.blob<game::Shelf>(a).next()).next(), a);
  EXPECT_EQ(value_of(content.bytes(a)).data(), world.bytes(a).data());
  world.unload(first);
  EXPECT_EQ(files->held(), 2U);
  world.unload(second);
  EXPECT_EQ(files->held(), 0U);
  EXPECT_FALSE(world.blob<game::Shelf>(a));
}

TEST_F(SectionAssets, LazyOnesAreReadOnlyWhenAskedFor) {
  const TestScene scene(value_of(Content::open(files)), kScene);
  const Asset song = scene.get<game::Uses>("x").later;

  EXPECT_TRUE(scene.world.bytes(song).empty());
  EXPECT_EQ(value_of(scene.content.bytes(song)).text(), "la");
}

TEST_F(SectionAssets, AFunctionReadsThoseThatAreLoaded) {
  const TestScene scene(value_of(Content::open(files)), kScene);

  std::vector<Asset> next;
  ASSERT_TRUE(scene.world.each([&](const game::Uses& uses, Assets assets) {
    next.push_back(assets.blob<game::Shelf>(uses.now).next());
    EXPECT_EQ(assets.bytes(uses.now).data(), value_of(scene.content.bytes(a)).data());
    EXPECT_FALSE(assets.blob<game::Loot>(uses.now));
    EXPECT_TRUE(assets.bytes(uses.later).empty());
  }));
  EXPECT_EQ(next, std::vector<Asset>(2, Asset::of("b.blob.json")));
}

TEST_F(SectionAssets, AnotherTypeIsNoDamage) {
  const TestScene scene(value_of(Content::open(files)), kScene);

  EXPECT_FALSE(scene.world.blob<game::Loot>(a));
  EXPECT_TRUE(scene.world.status());
  EXPECT_TRUE(scene.world.blob<game::Shelf>(a));
}

TEST_F(SectionAssets, DamageShowsOnLoadOrOnFirstUse) {
  files->files.at(project.open().find(a)->file)[3] = '\x7F';

  EXPECT_FALSE(World().load(value_of(Content::open(files, Checksums::OnLoad)), kScene));
  for (const Checksums checksums : {Checksums::OnFirstUse, Checksums::Trust}) {
    const TestScene scene(value_of(Content::open(files, checksums)), kScene);
    EXPECT_FALSE(scene.world.blob<game::Shelf>(a));
    ASSERT_FALSE(scene.world.status());
    EXPECT_THAT(scene.world.status().error().message, testing::HasSubstr("a.blob.json"));
  }
}

TEST_F(SectionAssets, AMissingOneFailsTheLoadAndLeavesNothingHeld) {
  files->files.erase(project.open().find(Asset::of("b.blob.json"))->file);
  World world;

  const Result<Instance> loaded = world.load(value_of(Content::open(files)), kScene);

  ASSERT_FALSE(loaded);
  EXPECT_THAT(loaded.error().message, testing::HasSubstr("b.blob.json"));
  EXPECT_EQ(files->held(), 0U);
}

TEST(SceneAssets, NameASceneThatCanBeLoaded) {
  GameProject project(R"("nest": {"components": {"Uses": {"now": "bird.prefab.json"}}})");
  project.write("kiln.json", R"({"kiln": 1, "bake": ["a.scene.json"]})");
  project.write("bird.prefab.json", R"({"kiln": 1, "components": {"Score": {"points": 4}}})");
  TestScene scene = project.load();

  const Scene bird = scene.world.blob<Scene>(scene.get<game::Uses>("nest").now);
  const Instance hatched = value_of(scene.world.load(scene.content, bird.name()));

  EXPECT_EQ(scene.world.get<game::Score>(scene.world.find(hatched, "."))->points, 4);
}

}  // namespace
}  // namespace kiln::test
