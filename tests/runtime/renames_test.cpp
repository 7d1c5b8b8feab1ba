#include <gtest/gtest.h>

#include "game_project.hpp"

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

}  // namespace
}  // namespace kiln::test
