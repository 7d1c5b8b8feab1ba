#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "format/files.hpp"
#include "game_project.hpp"
#include "kiln/components.hpp"
#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"
#include "kiln/world.hpp"

namespace kiln::test {
namespace {

using namespace game;
using testing::HasSubstr;

// Two sections and a blob, with every kind of column.
std::shared_ptr<MemoryFiles> small_output() {
  GameProject project(R"(
    "cart": {"from": "cart.gltf", "components": {"Velocity": {"angular": [0, 1, 0]}, "Team": {}, "Soldier": {}}},
    "rider": {"parent": "cart", "components": {"Health": {}, "Voice": {}, "Homing": {"target": "cart"}}},
    "lever": {"section": "cellar", "components": {"Lever": {"opens": "cart", "sound": "creak"},
              "Follower": [{"entity": "lever"}]}})");
  project.write("cart.gltf", kTriangle);
  project.write("kiln.json", R"({"kiln": 1, "schemas": ["game.fbs"]})");
  project.bake_and_open();
  return std::make_shared<MemoryFiles>(project.output());
}

// All that a game and a tool can read of the content, as text. Nothing if they were told of an error.
std::optional<std::string> play(const Content& content) {
  std::string seen;
  bool failed = false;
  for (const AssetInfo& asset : content.assets()) {
    const Result<Blob<Mesh>> mesh = content.blob<Mesh>(asset.id);
    failed |= !mesh;
    if (!mesh) continue;
    for (const MeshPrimitive& primitive : (*mesh)->primitives())
      seen.append(primitive.vertices().begin(), primitive.vertices().end());
  }

  World world;
  const Result<Instance> instance = world.load(content, kScene);
  if (!instance) return std::nullopt;
  const auto dump = [&](Entity entity) {
    seen += world.id_of(entity);
    seen += world.text_of(Name::of("creak"), entity);
    seen += world.find(world.id_of(entity)) == entity ? "found" : "lost";
    world.each_component(entity, [&](const ComponentValue& value) {
      seen += value.enabled ? value.layout->name : "disabled";
      seen += Bytes(value.bytes, nullptr).text();
    });
  };
  world.each(dump);
  builtin_systems().run(world, 1);
  world.each([](Health& health) { health.hp += 1; });
  world.each([&](Lever& lever, Buffer<Follower> followers) {
    seen += world.id_of(lever.opens);
    for (const Follower& follower : followers) seen += world.id_of(follower.entity);
  });
  world.each(dump);

  const Entity outsider = world.create(Transform{}, Parent{world.find("rider")});
  world.add<Bonus>(world.find("lever"));
  world.reparent(world.find("rider"), world.find("lever"));
  if (const Result<Prefab> prefab = world.load_prefab(content, kScene)) {
    world.set_enabled(world.spawn(*prefab), false);
    world.spawn(*prefab);
  } else {
    failed = true;
  }
  world.destroy(world.find("cart"));
  builtin_systems().run(world, 1);
  world.unload(*instance);
  seen += world.alive(outsider) ? "stays" : "gone";
  world.each(dump);
  if (failed || !world.status()) return std::nullopt;
  return seen;
}

class Damage : public testing::TestWithParam<Checksums> {
 protected:
  Result<Content> open() const { return Content::open(output, GetParam()); }

  std::shared_ptr<MemoryFiles> output = small_output();
};

TEST_P(Damage, EveryTruncationIsAnError) {
  ASSERT_TRUE(play(value_of(open())));
  for (auto& [name, bytes] : output->files) {
    const std::string whole = bytes;
    while (!bytes.empty()) {
      bytes.pop_back();
      const Result<Content> content = open();
      ASSERT_TRUE(!content || (!play(*content) && !content->verify().empty())) << name << " cut to " << bytes.size();
    }
    bytes = whole;
  }
}

TEST_P(Damage, NoFlippedByteCrashesOrEscapesVerify) {
  const std::optional<std::string> sound = play(value_of(open()));
  ASSERT_TRUE(sound);
  ASSERT_TRUE(value_of(open()).verify().empty());

  // Without checksums the other checks are reached, and small changes get further into them than large ones.
  const bool trusted = GetParam() == Checksums::Trust;
  const char* stride = std::getenv("KILN_DAMAGE_STRIDE");
  const std::size_t step = stride != nullptr ? std::stoul(stride) : 1;
  for (const char flip : trusted ? std::vector<char>{'\xFF', '\x01', '\x04'} : std::vector<char>{'\xFF'}) {
    for (auto& [name, bytes] : output->files) {
      for (std::size_t offset = 0; offset < bytes.size(); offset += step) {
        const char original = std::exchange(bytes[offset], static_cast<char>(bytes[offset] ^ flip));
        if (const Result<Content> content = open()) {
          const std::optional<std::string> seen = play(*content);
          ASSERT_TRUE(trusted || !seen || seen == sound) << "wrong values were read: " << name << " at " << offset;
          ASSERT_FALSE(content->verify().empty()) << name << " at " << offset;
        }
        bytes[offset] = original;
      }
    }
  }
}

TEST_P(Damage, ANewerFormatVersionIsRefusedByName) {
  const Content content = value_of(open());
  const std::string section = content.sections(kScene).at(1).file;
  for (const std::string& name : {section, std::string("catalog.kiln")})
    ++output->files[name][offsetof(format::Header, version)];

  World world;
  for (const auto& [error, name] :
       {std::pair(world.load(content, kScene).error(), section), {open().error(), "catalog.kiln"}}) {
    EXPECT_EQ(error.code, ErrorCode::Incompatible);
    EXPECT_THAT(error.message, HasSubstr(name));
    EXPECT_THAT(error.message, HasSubstr("has format version 2; this Kiln reads version 1"));
  }
  EXPECT_EQ(world.entity_count(), 0);
}

std::string mode_name(const testing::TestParamInfo<Checksums>& mode) {
  return std::array{"OnFirstUse", "OnLoad", "Trust"}[mode.index];
}

INSTANTIATE_TEST_SUITE_P(Checksums, Damage, testing::Values(Checksums::OnFirstUse, Checksums::OnLoad, Checksums::Trust),
                         mode_name);

class DamagedColumn : public testing::Test {
 protected:
  // Turns the bytes "OKAY" of the one Score into "OKAZ".
  Content open(Checksums checksums) {
    GameProject project(R"("hurt": {"components": {"Score": {"points": 1497451343}, "Bonus": {}}},
                           "whole": {"components": {"Score": {"points": 2}}})");
    const std::string section = project.bake_and_open().sections(kScene).at(0).file;
    const auto output = std::make_shared<MemoryFiles>(project.output());
    std::string& bytes = output->files[section];
    bytes.replace(bytes.find("OKAY"), 4, "OKAZ");
    return value_of(Content::open(output, checksums));
  }
};

TEST_F(DamagedColumn, GoesUnnoticedUntilItIsUsedAndThenOnlyItsChunkIsLeftOut) {
  std::string log;
  TestScene scene(open(Checksums::OnFirstUse), kScene, {.log = [&](std::string_view message) { log += message; }});
  EXPECT_EQ(scene.get<Bonus>("hurt").points, 1);
  EXPECT_TRUE(scene.world.status());

  int total = 0;
  const Result<> result = scene.world.each([&](const Score& score) { total += score.points; });
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().code, ErrorCode::Damaged);
  EXPECT_THAT(log, HasSubstr("(section global) is damaged: a column of game.Score fails its checksum"));
  EXPECT_EQ(total, 2);
  EXPECT_EQ(scene.world.get<Bonus>(scene.entity("hurt")), nullptr);
}

TEST_F(DamagedColumn, GivesDefaultsForASingletonWhoseChunkItSpoilsDuringARun) {
  TestScene scene(open(Checksums::OnFirstUse), kScene);
  scene.world.create(Score{5}, Soldier{});
  int total = 0;
  EXPECT_FALSE(scene.world.each(
      [&](const Score& score, Singleton<const Bonus> bonus) { total += score.points * bonus->points; }));
  EXPECT_EQ(total, 2 + 5);

  scene.world.clear_status();
  EXPECT_FALSE(scene.world.add<Soldier>(scene.entity("hurt")));
  EXPECT_TRUE(scene.world.destroy(scene.entity("hurt")));
  EXPECT_TRUE(succeeded(scene.world.status()));
}

TEST_F(DamagedColumn, FailsALoadThatChecksEverythingAndLeavesTheWorldAsItWas) {
  World world;
  const Result<Instance> instance = world.load(open(Checksums::OnLoad), kScene);
  ASSERT_FALSE(instance);
  EXPECT_THAT(instance.error().message, HasSubstr("a column of game.Score fails its checksum"));
  EXPECT_EQ(world.entity_count(), 0);
  EXPECT_TRUE(world.status());
}

TEST_F(DamagedColumn, IsReadAsItIsWhenTrusted) {
  EXPECT_EQ(TestScene(open(Checksums::Trust), kScene).get<Score>("hurt").points, 1497451343 + (1 << 24));
}

}  // namespace
}  // namespace kiln::test
