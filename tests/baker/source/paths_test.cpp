#include "source/paths.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "source/file_finder.hpp"
#include "source/folder_inputs.hpp"
#include "support/memory_inputs.hpp"
#include "support/temporary_folder.hpp"

namespace kiln::baker {
namespace {

using std::filesystem::create_symlink;
using testing::HasSubstr;
using Paths = std::vector<std::string>;

test::MemoryInputs project_with(const Paths& paths) {
  test::MemoryInputs inputs;
  for (const std::string& path : paths) inputs.write(path, "");
  return inputs;
}

TEST(Paths, NormalPathsStayInsideTheRoot) {
  EXPECT_EQ(normalize_path("kits/a", "./../b//c.glb"), "kits/b/c.glb");
  EXPECT_EQ(normalize_path("kits", ".."), "");
  EXPECT_EQ(normalize_path("", "..a/b.."), "..a/b..");
  EXPECT_EQ(normalize_path("kits", "../../kits/a"), std::nullopt);
  EXPECT_EQ(normalize_path("", "/a"), std::nullopt);
  EXPECT_EQ(normalize_path("", "C:/a"), std::nullopt);
}

TEST(Paths, FolderAndSuffix) {
  EXPECT_EQ(folder_of("kits/a/b.glb"), "kits/a");
  EXPECT_EQ(folder_of("b.glb"), "");
  EXPECT_TRUE(has_suffix("Wall.GLB", ".glb"));
  EXPECT_FALSE(has_suffix("glb", ".glb"));
}

TEST(FindFile, RightPathHasNoProblem) {
  auto inputs = project_with({"kits/wall.glb", "kits/Wall.glb"});
  const FoundFile found = find_file(inputs, "scenes", "../kits/wall.glb");

  EXPECT_EQ(found.path, "kits/wall.glb");
  EXPECT_EQ(found.problem, "");
}

TEST(FindFile, ForgivesWithAWarningWhenOneFileIsMeant) {
  auto inputs = project_with({"kits/caf\u00e9.glb"});
  for (const std::string_view typed : {"kits\\caf\u00e9.glb", "KITS/Caf\u00e9.glb", "Kits\\cafe\u0301.glb"}) {
    const FoundFile found = find_file(inputs, "", typed);
    EXPECT_EQ(found.path, "kits/caf\u00e9.glb");
    EXPECT_THAT(found.problem, HasSubstr("kits/caf\u00e9.glb"));
  }
}

TEST(FindFile, OtherwiseSaysWhatIsWrong) {
  auto inputs = project_with({"kits/wall.glb", "kits/Wall.glb", "kits/door.glb"});
  const auto error_for = [&](std::string_view typed) {
    const FoundFile found = find_file(inputs, "", typed);
    EXPECT_EQ(found.path, "");
    return found.problem;
  };

  EXPECT_EQ(error_for("kit/dor.glb"), R"(there is no file "kit/dor.glb"; did you mean "kits/door.glb"?)");
  EXPECT_EQ(error_for("kits/WALL.glb"), R"(there is no file "kits/WALL.glb"; did you mean "kits/Wall.glb"?)");
  EXPECT_EQ(error_for("kits/staircase.glb"), R"(there is no file "kits/staircase.glb")");
  EXPECT_EQ(error_for("kits"), R"("kits" is a folder, not a file)");
  EXPECT_EQ(error_for("../a.glb"), R"("../a.glb" is outside the project's folder)");
  EXPECT_THAT(error_for("C:\\kits\\door.glb"), HasSubstr("is an absolute path"));
  EXPECT_EQ(error_for(""), "the path is empty");
}

TEST(Glob, StarStaysWithinANameAndDoubleStarCrossesFolders) {
  EXPECT_TRUE(matches_glob("**/*.scene.json", "a.scene.json"));
  EXPECT_TRUE(matches_glob("a/**/b/*", "a/b/x/b/c"));
  EXPECT_TRUE(matches_glob("kits/**", "kits/a/b.glb"));
  EXPECT_TRUE(matches_glob("?_*r", "門_door"));
  EXPECT_FALSE(matches_glob("*??", "門"));
  EXPECT_FALSE(matches_glob("kits/**", "kits"));
  EXPECT_FALSE(matches_glob("*.glb", "kits/a.glb"));
  EXPECT_FALSE(matches_glob("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

TEST(Glob, ListsEachFileOnceInOrderWithoutHiddenOnes) {
  auto inputs = project_with({"b.json", "a/a/c.json", "a.json", "a/x.glb", ".git/d.json", "a/.e.json"});

  EXPECT_EQ(glob(inputs, "**/**/*.json"), (Paths{"a.json", "a/a/c.json", "b.json"}));
  EXPECT_EQ(glob(inputs, "./a/**"), (Paths{"a/a/c.json", "a/x.glb"}));
  EXPECT_EQ(glob(inputs, ".git/*"), (Paths{".git/d.json"}));
  EXPECT_EQ(glob(inputs, "*/x.glb"), (Paths{"a/x.glb"}));
  EXPECT_EQ(glob(inputs, "a"), Paths{});
  EXPECT_EQ(glob(inputs, "../*"), Paths{});
}

TEST(FolderInputs, ReadsFilesAndListsFolders) {
  const TemporaryFolder folder;
  folder.write("kits/b/c.txt", "content");
  folder.write("kits/Z.txt", "");
  FolderInputs inputs(folder / "");

  EXPECT_EQ(inputs.read("kits/b/c.txt")->text(), "content");
  EXPECT_EQ(inputs.read("kits/Z.txt")->size(), 0U);
  EXPECT_EQ(inputs.read("kits/none").error().code, ErrorCode::NotFound);
  EXPECT_EQ(inputs.read("kits/Z.txt/a").error().code, ErrorCode::NotFound);
  EXPECT_EQ(inputs.read("kits").error().message, "Is a directory");
  EXPECT_FALSE(inputs.exists("kits"));
  EXPECT_FALSE(inputs.exists(std::string_view("kits/Z.txt\0x", 12)));
  EXPECT_TRUE(inputs.list("none").empty());
  const std::vector<FolderEntry> entries = inputs.list("kits");
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0].name, "Z.txt");
  EXPECT_TRUE(entries[1].is_folder);
}

TEST(FolderInputs, FollowsLinksThatStayInside) {
  const TemporaryFolder folder;
  folder.write("project/kits/a.txt", "inside");
  create_symlink("project", folder / "root");
  create_symlink("kits", folder / "project/relative");
  create_symlink(folder / "project/kits/a.txt", folder / "project/absolute.txt");
  create_symlink("gone", folder / "project/dangling.txt");
  FolderInputs inputs(folder / "root");

  EXPECT_EQ(inputs.read("relative/a.txt")->text(), "inside");
  EXPECT_EQ(inputs.read("absolute.txt")->text(), "inside");
  EXPECT_EQ(glob(inputs, "**"), (Paths{"absolute.txt", "kits/a.txt", "relative/a.txt"}));
}

TEST(FolderInputs, ReadsNothingOutsideTheRoot) {
  const TemporaryFolder folder;
  folder.write("project/a.txt", "");
  folder.write("project2/b.txt", "outside");
  create_symlink("../project2/b.txt", folder / "project/file.txt");
  create_symlink("../project2", folder / "project/folder");
  FolderInputs inputs(folder / "project");

  for (const std::string_view path : {"file.txt", "folder/b.txt"}) {
    EXPECT_EQ(find_file(inputs, "", path).path, path);
    EXPECT_EQ(inputs.read(path).error().message, "a symbolic link leads outside the project's folder");
  }
  EXPECT_FALSE(inputs.read("../project2/b.txt"));
  EXPECT_FALSE(inputs.read((folder / "project2/b.txt").native()));
  EXPECT_TRUE(inputs.list("folder").empty());
}

TEST(FolderInputs, GlobEndsDespiteCyclesOfLinks) {
  const TemporaryFolder folder;
  folder.write("a/1.txt", "");
  folder.write("b/2.txt", "");
  create_symlink("..", folder / "a/up");
  create_symlink("../b", folder / "a/to_b");
  create_symlink("../a", folder / "b/to_a");
  create_symlink("self", folder / "self");
  FolderInputs inputs(folder / "");

  EXPECT_EQ(glob(inputs, "**/*.txt"), (Paths{"a/1.txt", "a/to_b/2.txt", "b/2.txt", "b/to_a/1.txt"}));
  EXPECT_FALSE(inputs.read("self"));
}

TEST(FolderInputs, RefusesAPipeWithoutWaiting) {
  const TemporaryFolder folder;
  ASSERT_EQ(::mkfifo((folder / "a.glb").c_str(), 0600), 0);

  EXPECT_EQ(FolderInputs(folder / "").read("a.glb").error().message, "it is not a regular file");
}

}  // namespace
}  // namespace kiln::baker
