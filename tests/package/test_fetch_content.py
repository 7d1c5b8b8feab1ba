"""A game that builds Kiln from a git URL."""

import shutil
import unittest

from building import GAME, BuildingTest, run
from support import REPOSITORY, files_in, scene

SOURCES = ("CMakeLists.txt", "LICENSE", "baker", "cmake", "runtime", "schemas", "tools")

TOOL = """#include <kiln/baker/bake.hpp>
int main(int, char** words) {
  return kiln::baker::bake({.selection = {.inputs = {words[1]}}, .output = words[2]}).ok ? 0 : 1;
}
"""

# The child's place in the world is 1e-40, which -ffast-math flushes to zero.
TINY = scene({"parent": {"components": {"Transform": {"scale": [1e-20] * 3}}},
              "child": {"parent": "parent", "components": {"Transform": {"position": [1e-20, 0, 0]}}}})


@unittest.skipUnless(shutil.which("git") and shutil.which("clang++-16"), "there is no git, or no Clang")
class FetchContent(BuildingTest):
    def publish(self):
        """A repository of the sources as they are now, committed or not."""
        origin = self.folder / "kiln.git"
        run("git", "init", "--bare", "--initial-branch=main", origin)
        git = ("git", "--git-dir", origin, "--work-tree", REPOSITORY, "-c", "user.name=Kiln", "-c", "user.email=",
               "-c", "commit.gpgsign=false")
        run(*git, "add", *SOURCES, cwd=REPOSITORY)
        run(*git, "commit", "--message", "Kiln", cwd=REPOSITORY)
        return origin.as_uri()

    def test_a_game_builds_bakes_and_runs(self):
        game = self.copy(GAME)
        (game / "tool.cpp").write_text(TOOL)
        with (game / "CMakeLists.txt").open("a") as file:
            file.write("add_executable(tool tool.cpp)\ntarget_link_libraries(tool PRIVATE kiln::baker)\n")

        # Clang and large units only make it quicker. The flags are common in games, and must not reach Kiln.
        tree = self.check_game(f"-DKILN_GIT={self.publish()}", "-DCMAKE_CXX_COMPILER=clang++-16",
                               "-DKILN_LARGE_UNITS=ON", "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti -ffast-math",
                               game=game)
        self.assertNotRegex(run("ninja", "-t", "targets", "all", cwd=tree), "kiln-(view|bench|runtime-tests)")

        run("cmake", "--build", tree)
        self.write("tiny.scene.json", TINY)
        self.bake("--no-cache")
        run(tree / "tool", self.project, self.folder / "by the tool")
        self.assertEqual(files_in(self.folder / "by the tool"), files_in(self.out))

        run("cmake", "--install", tree, "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists(), "the game's own installation has none of Kiln's files")
