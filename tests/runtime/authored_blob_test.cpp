#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "game_project.hpp"

namespace kiln::test {
namespace {

// Bakes one chest's loot with this declaration of game.Item, and reads it with the program's.
Result<Blob<game::Loot>> loot_baked_with(const std::string& item) {
  GameProject project(R"("chest": {"components": {"Drops": {"loot": "chest.blob.json"}}})");
  project.write("game.fbs", "include \"kiln.fbs\"; namespace game;" + item +
                                "table Loot (blob) { items: [Item]; } table Drops (component) { loot: kiln.Asset; }");
  project.write("chest.blob.json", R"({"kiln": 1, "type": "Loot", "value": {"items": [{"name": "rope"}]}})");
  const TestScene scene = project.load();
  return scene.content.blob<game::Loot>(scene.get<game::Drops>("chest").loot);
}

TEST(AuthoredBlobs, FieldsAppendedSinceTheBakeReadAsTheirDefaults) {
  const Blob<game::Loot> loot = value_of(loot_baked_with("table Item { name: string; }"));

  ASSERT_EQ(loot->items().size(), 1U);
  EXPECT_EQ(loot->items()[0].name(), "rope");
  EXPECT_EQ(loot->items()[0].weight(), 1);
  EXPECT_EQ(loot->coins(), 9);
}

TEST(AuthoredBlobs, AnyOtherChangeIsRefusedByName) {
  const auto loot = loot_baked_with("table Item { weight: float; name: string; }");

  ASSERT_FALSE(loot);
  EXPECT_EQ(loot.error().code, ErrorCode::Incompatible);
  EXPECT_THAT(loot.error().message, testing::HasSubstr("game.Loot has changed other than by appending"));
}

}  // namespace
}  // namespace kiln::test
