"""The Breakout of tools/samples/breakout: played by its script, and by keys in its window."""

import os
import re
import subprocess
import unittest

from running import start, wait_until
from support import BUILD_DIR, REPOSITORY, KilnTest
from x_server import OnXServer, needs_x_server

SOURCES = REPOSITORY / "tools/samples/breakout"
PLAYABLE = BUILD_DIR / "bin/kiln-breakout"
needs_playable = unittest.skipUnless(PLAYABLE.is_file(), "kiln-breakout is not in this build")


class Scripted(unittest.TestCase):
    def play(self, *arguments, status=0):
        result = subprocess.run([BUILD_DIR / "bin/kiln-breakout-scripted", *arguments], capture_output=True, text=True,
                                timeout=600)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_an_idle_player_loses_and_the_script_then_clears_the_level(self):
        idle, tried = self.play().stdout.splitlines()

        # From content/breakout: 36 bricks take one hit and give 10 points, and 4 take two and give 50.
        self.assertRegex(idle, r"^game over: score \d+, lives 0, bricks [1-9]")
        score, hits = 36 * 10 + 4 * 50, 36 + 4 * 2
        self.assertRegex(tried, rf"^level cleared: score {score}, lives 3, bricks 0, after {hits} hits")

    def test_the_manual_has_its_worksheet(self):
        table = re.search(r"^\| Component .*\n(\|.*\n)+", self.play("--worksheet").stdout, re.MULTILINE)[0]

        self.assertRegex(table, r"\| breakout\.Brick ")
        self.assertIn(table, (REPOSITORY / "docs/samples.md").read_text())

    def test_wrong_usage_is_refused(self):
        self.assertIn("usage: kiln-breakout-scripted", self.play("--fast", status=2).stderr)


class Layers(unittest.TestCase):
    def includes(self, layer):
        files = list((SOURCES / layer).iterdir())
        self.assertTrue(files)
        return {name for file in files for name in re.findall(r'#include [<"](.*)[>"]', file.read_text())}

    def test_ordinary_code_cannot_reach_the_world(self):
        includes = self.includes("ordinary")
        self.assertEqual({name for name in includes if name.startswith("kiln/")} - {"kiln/result.hpp"},
                         {"kiln/port.hpp"})
        self.assertEqual([name for name in includes if name.startswith(("simulation/", "bridge/"))], [])

    def test_the_simulation_knows_nothing_of_the_other_layers(self):
        self.assertEqual([name for name in self.includes("simulation")
                          if name.startswith(("ordinary/", "bridge/", "SDL", "kiln/port", "kiln/bridge"))], [])


@needs_playable
class WithoutADisplay(unittest.TestCase):
    def test_it_says_so(self):
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")}
        environment.update(SDL_VIDEODRIVER="offscreen", DBUS_SESSION_BUS_ADDRESS="disabled:",
                           DBUS_SYSTEM_BUS_ADDRESS="disabled:")
        result = subprocess.run([PLAYABLE], env=environment, capture_output=True, text=True, timeout=120)

        self.assertEqual(result.returncode, 1)
        self.assertIn("there is no display", result.stderr)


@needs_playable
@needs_x_server
class Window(OnXServer, KilnTest):
    def wait_for_title(self, pattern):
        def has_it():
            self.assertIsNone(self.game.poll())
            found = subprocess.run(["xdotool", "search", "--name", f"^Breakout .* - {pattern}$"], capture_output=True)
            return found.returncode == 0
        wait_until(has_it, f"the title says {pattern}")

    def test_a_ball_is_served_and_lost_with_the_keys(self):
        self.game = start(self, program=PLAYABLE)
        self.wait_for_title("ready to serve: score 0, lives 3, bricks 40")

        # The ball leaves to the right, and the paddle waits at the left wall until it is lost.
        self.do("mousemove", 400, 350, "key", "space", "keydown", "Left")
        self.addCleanup(self.do, "keyup", "Left")
        self.wait_for_title("ready to serve: score [1-9][0-9]*, lives 2, bricks [0-9]+")

        self.do("key", "Escape")
        self.assertEqual(self.game.wait(120), 0)
