#include <gtest/gtest.h>

#include "game_project.hpp"
#include "kiln/baker/rewrite.hpp"

namespace kiln::test {
namespace {

TEST(Renames, AnEntityIsFoundByEveryIdThatItOrItsInstanceOnceHad) {
  GameProject project(R"("gate": {"from": "gate.prefab.json", "renamed_from": ["portal", "arch"]}, "other": {})");
  project.write("gate.prefab.json", R"({"kiln": 1, "entities": {"door": {"renamed_from": ["flap"]}}})");
  const TestScene scene = project.load();

  for (const char* id : {"portal", "arch"}) EXPECT_EQ(scene.world.id_of(scene.entity(id)), "gate");
  for (const char* id : {"gate/flap", "portal/door", "arch/flap"})
    EXPECT_EQ(scene.world.id_of(scene.entity(id)), "gate/door");
  EXPECT_FALSE(scene.world.find("flap"));
  EXPECT_TRUE(scene.content.verify().empty());
}

TEST(Renames, ScenesAndAssetsAreFoundWhereTheyOnceWere) {
  GameProject project(R"("e": {"components": {"Uses": {"now": "sounds/bell.txt"}}})");
  project.write("sounds/bell.txt", "ding");
  project.write("kiln.json", R"({"kiln": 1, "moved": {
      "old.scene.json": "a.scene.json", "audio": "sounds", "bell.txt": "audio/bell.txt"}})");
  const Content content = project.bake_and_open();

  EXPECT_EQ(project.errors(), "");
  EXPECT_EQ(TestScene(content, "old.scene.json").world.entity_count(), 1U);
  for (const char* path : {"audio/bell.txt", "bell.txt"})
    EXPECT_EQ(value_of(content.bytes(Asset::of(path))).text(), "ding");
  EXPECT_FALSE(content.find(Asset::of("audio/gong.txt")));
}

TEST(Renames, TheCatalogKeepsTheFormerNamesOfComponentsAndFields) {
  TestProject project;
  project.write("a.fbs", R"(include "kiln.fbs"; namespace a;
      table Life (component, renamed_from: "Health, old.Hp") { points: int (renamed_from: "hp"); armor: int; })");
  project.write("a.scene.json", R"({"kiln": 1, "entities": {"e": {"components": {"Life": {}}}}})");
  const Content content = project.bake_and_open();

  ASSERT_EQ(content.components().size(), 1U);
  const ComponentLayout& life = content.components()[0];
  EXPECT_EQ(life.renamed_from, "a.Health,old.Hp");
  EXPECT_EQ(life.fields[0].renamed_from, "hp");
  EXPECT_EQ(life.fields[1].renamed_from, "");
}

TEST(Renames, AfterKilnMvTheGameFindsEverythingByItsOldName) {
  GameProject project(R"("e": {"components": {"Uses": {"now": "audio/bell.txt"}}},
                         "f": {"components": {"Uses": {"now": "gong.txt"}}})");
  project.write("audio/bell.txt", "ding");
  project.write("gong.txt", "dong");
  project.write("kiln.json", R"({"kiln": 1})");
  const auto move = [&](std::string_view from, const std::string& to) {
    return baker::move_and_fix_references({.from = (project.root() / from).string(), .to = to}).ok;
  };
  const auto in_project = [&](std::string_view path) { return (project.root() / path).string(); };

  ASSERT_TRUE(move("a.scene.json#e", "bell"));
  ASSERT_TRUE(move("a.scene.json", in_project("levels/b.scene.json")));
  ASSERT_TRUE(move("audio", in_project("sounds")));
  ASSERT_TRUE(move("sounds", in_project("noise")));
  ASSERT_TRUE(move("gong.txt", in_project("sounds/bell.txt")));

  const TestScene scene = project.bake_and_load("a.scene.json");
  EXPECT_EQ(project.errors(), "");
  EXPECT_EQ(scene.world.id_of(scene.entity("e")), "bell");
  EXPECT_EQ(value_of(scene.content.bytes(Asset::of("audio/bell.txt"))).text(), "ding");
  EXPECT_EQ(value_of(scene.content.bytes(Asset::of("gong.txt"))).text(), "dong");
}

}  // namespace
}  // namespace kiln::test
