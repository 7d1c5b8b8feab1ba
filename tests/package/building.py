"""Builds projects of a user's, outside Kiln's folder."""

import os
import shutil
import subprocess

from support import REPOSITORY, KilnTest

FIXTURE = REPOSITORY / "tests/fixtures/1.0"
GAME = REPOSITORY / "tools/samples/game"

# After two seconds of 5 hp and one metre a second.
GAME_PRINTS = "the cart has 60 hp, and is at x = 6\n"

os.environ["CMAKE_GENERATOR"] = "Ninja"


def run(*command, **options):
    """Returns its standard output, and fails with all that it said."""
    result = subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True,
                            **options)
    if result.returncode != 0:
        raise AssertionError(f"{result.args} gave {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def build(source, tree, *options, target="all"):
    run("cmake", "-S", source, "-B", tree, *options)
    run("cmake", "--build", tree, "--target", target, "--parallel", os.cpu_count())
    return tree


class BuildingTest(KilnTest):
    def copy(self, folder):
        return shutil.copytree(folder, self.folder / f"my {folder.name}")

    def check_game(self, *options, game=None):
        """Builds and runs the sample game, and does so again after an edit to its scene. Returns its build tree."""
        game = game or self.copy(GAME)
        tree = build(game, self.folder / "game build", *options, target="game")
        self.assertEqual(run(tree / "game"), GAME_PRINTS)

        scene = game / "content/keep.scene.json"
        scene.write_text(scene.read_text().replace('"hp": 50', '"hp": 7'))
        self.assertNotIn("Building", run("cmake", "--build", tree, "--target", "game"))
        self.assertEqual(run(tree / "game"), GAME_PRINTS.replace("60", "17"))
        return tree
