#include <gtest/gtest.h>

#include "../game_project.hpp"

namespace kiln::test {
namespace {

TEST(Refresh, GivesTheSameContentUntilABakeChangesTheCatalog) {
  GameProject project(R"("orc": {"components": {"Health": {"hp": 1}}})");
  const Content first = project.bake_and_open();
  project.bake();
  EXPECT_TRUE(value_of(first.refreshed()) == first);
  EXPECT_FALSE(project.open() == first);

  project.write_scene(R"("orc": {"components": {"Health": {"hp": 2}}})");
  project.bake();
  const Content second = value_of(first.refreshed());

  EXPECT_FALSE(second == first);
  EXPECT_TRUE(value_of(second.refreshed()) == second);
  EXPECT_EQ(TestScene(second, kScene).get<game::Health>("orc").hp, 2);
  EXPECT_EQ(TestScene(first, kScene).get<game::Health>("orc").hp, 1);
}

TEST(Refresh, ReadsOnlyTheHeaderOfAnUnchangedCatalog) {
  struct CountingFiles : MemoryFiles {
    using MemoryFiles::MemoryFiles;
    Result<Bytes> open(std::string_view name) override {
      bytes_read += files.find(name)->second.size();
      return MemoryFiles::open(name);
    }
    Result<Bytes> read(std::string_view name, std::uint64_t offset, std::size_t size) override {
      bytes_read += size;
      return Bytes::adopt(files.find(name)->second.substr(offset, size));
    }
    std::size_t bytes_read = 0;
  };
  GameProject project(R"("orc": {})");
  project.bake();
  const auto files = std::make_shared<CountingFiles>(project.output());
  const Content content = value_of(Content::open(files));
  files->bytes_read = 0;

  EXPECT_TRUE(value_of(content.refreshed()) == content);
  EXPECT_EQ(files->bytes_read, 32);
}

TEST(Refresh, FindsAFolderThatWasRemovedAndBakedAgain) {
  GameProject project(R"("orc": {"components": {"Health": {"hp": 1}}})");
  const Content first = project.bake_and_open();
  std::filesystem::remove_all(project.output());
  EXPECT_FALSE(first.refreshed());

  project.bake();
  const Content second = value_of(first.refreshed());

  EXPECT_EQ(TestScene(second, kScene).get<game::Health>("orc").hp, 1);
  EXPECT_TRUE(value_of(second.refreshed()) == second);
}

TEST(Refresh, ReportsACatalogThatHasGone) {
  GameProject project(R"("orc": {})");
  const Content content = project.bake_and_open();
  std::filesystem::remove(project.output() / "catalog.kiln");

  const Result<Content> refreshed = content.refreshed();

  ASSERT_FALSE(refreshed);
  EXPECT_EQ(refreshed.error().code, ErrorCode::NotFound);
}

}  // namespace
}  // namespace kiln::test
