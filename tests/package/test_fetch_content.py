"""A game that builds Kiln from a git URL."""

import shutil
import unittest

from building import BuildingTest, run
from support import REPOSITORY

SOURCES = ("CMakeLists.txt", "LICENSE", "baker", "cmake", "runtime", "schemas", "tools")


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
        # Clang and large units only make it quicker. The flags are common in games, and must not reach Kiln.
        tree = self.check_game(f"-DKILN_GIT={self.publish()}", "-DCMAKE_CXX_COMPILER=clang++-16",
                               "-DKILN_LARGE_UNITS=ON", "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti -ffast-math")

        targets = run("ninja", "-t", "targets", "all", cwd=tree)
        for target in ("kiln::runtime", "kiln::baker"):
            self.assertIn(target.replace("::", "_") + ": phony", targets)
        self.assertNotRegex(targets, "kiln-(view|bench|runtime-tests)")

        run("cmake", "--install", tree, "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists(), "the game's own installation has none of Kiln's files")
