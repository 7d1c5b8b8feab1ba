"""kiln-town, of tools/samples/town. The values follow from content/town and from the errands in ordinary/walk.cpp.

Cells are 16 m. They load within 20 m of the player, and unload beyond 28. The player walks at 2 m/s along z = -1: from
x = 28 at second 20 to the east gate, on to x = 140, and back along z = 0 from second 100. A frame is 1/16 s.
"""

import re
import subprocess
from typing import NamedTuple

from support import BUILD_DIR, REPOSITORY, KilnTest

HOUSE_DOOR = "high_street_0/south_west/Door"  # in the cell 0,-1
STORE_DOOR = "high_street_1/storehouse/Door"
EAST_GATE = "east_gate/Door"  # in the cell 7,0
WIDE_OPEN = "open by 90.00 degrees"


class Story(NamedTuple):
    sections: list  # (second, name, "came" or "went")
    news: list  # (second, text)
    end: dict  # how things stand, by subject

    def moves_of(self, section):
        return [(second, verb) for second, name, verb in self.sections if name == section]

    def loaded(self):
        return {name for name, verb in {name: verb for _, name, verb in self.sections}.items() if verb == "came"}

    def ending_in(self, suffix):
        return {subject: state for subject, state in self.end.items() if subject.endswith(suffix)}


class TownSample(KilnTest):
    def town(self, *arguments, status=0):
        result = subprocess.run([BUILD_DIR / "bin/kiln-town", *map(str, arguments)], cwd=self.folder,
                                capture_output=True, text=True, timeout=600)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def play(self, *arguments):
        result = self.town(*arguments)
        self.assertEqual(result.stderr, "")
        log, end = result.stdout.split("\n\n")
        story = Story([], [], dict(line.split(": ") for line in end.splitlines()))
        for second, text in (line.split(maxsplit=1) for line in log.splitlines()):
            if streamed := re.fullmatch(r"(\S+) (came|went)", text):
                story.sections.append((float(second), *streamed.groups()))
            else:
                story.news.append((float(second), text))
        return story

    def test_a_whole_day_and_the_same_in_parts(self):
        whole = self.play()
        # A door swings for a second. The barred one ignores the push at 12. The gate's cell starts at x = 112, so it
        # loads once x > 112 - sqrt(20² - 1²) = 92.03, in the frame that starts at 52. The day starts at 8:00, an hour
        # is 8 s, and the almanac has no sun from 20:00 to 6:00.
        self.assertEqual(whole.news, [
            (3, f"{HOUSE_DOOR} opened"),
            (14.06, "high_street_1/storehouse/lever/Handle was pulled"), (15, f"{STORE_DOOR} opened"),
            (18.06, "gate_lever/Handle was pulled"), (53, f"{EAST_GATE} opened"),
            (96, "the sun set"), (176, "the sun rose")])
        self.assertEqual(whole.moves_of("7,0"), [(52.06, "came"), (128.06, "went")])
        # The house's cell ends at x = 16. It goes beyond x = 44, and is back at x = 36.
        self.assertEqual(whole.moves_of("0,-1"), [(0, "came"), (28.06, "went"), (152, "came")])
        self.assertEqual(whole.ending_in("/Door"), {HOUSE_DOOR: WIDE_OPEN, STORE_DOOR: WIDE_OPEN})
        self.assertEqual(whole.end["player"], "at 5.00, 0.00")
        at_night = [second for second, name, _ in whole.sections if name.endswith("@night")]
        self.assertEqual((min(at_night), max(at_night)), (96, 176))

        # Just before a push, in the middle of its swing, with the gate's signal waiting, and at night.
        news, restore = [], []
        for second in (2, 2.5, 40, 110, 180):
            part = self.play(*restore, "--until", second, "--save", "slot.ksave")
            news += part.news
            restore = ["--restore", "slot.ksave"]
        self.assertEqual((news, part.end), (whole.news, whole.end))

    def test_the_cells_near_the_start_are_loaded(self):
        # From (3, -1), the corner of 1,-2 is 19.8 m away, and that of 1,1 is 21.4.
        cells = {f"{x},{z}" for x in (-1, 0, 1) for z in (-2, -1, 0, 1)} - {"1,1"}
        self.assertEqual(self.play("--until", 0).loaded(), cells)

    def test_a_door_swings(self):
        self.assertEqual(self.play("--until", 2.5).ending_in("/Door"), {HOUSE_DOOR: "open by 45.00 degrees"})

    def test_a_save_has_a_signal_for_a_gate_that_was_never_loaded(self):
        before = self.play("--until", 40, "--save", "slot.ksave")
        self.assertEqual((before.moves_of("7,0"), before.ending_in("/Door")), ([], {}))

        after = self.play("--restore", "slot.ksave", "--until", 60)
        self.assertEqual(after.sections[0][0], 40)
        self.assertEqual(after.ending_in("/Door"), {EAST_GATE: WIDE_OPEN})

    def test_guards_keep_to_their_rounds(self):
        # Each pauses 4 s at (-7, 7) from its post, and then walks round a square of 14 m at 1 m/s, by (7, 7).
        self.assertEqual(self.play("--until", 2).ending_in("/guard"), {"west_patrol/guard": "stands at 17.00, 15.00"})
        # The market's post is at (56, -8). Its cell has been loaded for only 15 s, and 35 s are 4 + 14 + 14 + 3.
        self.assertEqual(self.play("--until", 35).end["market_patrol/guard"], "walks at 60.00, -15.00")

    def test_lamps_and_the_night_watch_exist_only_at_night(self):
        dusk = self.play("--until", 95, "--save", "slot.ksave")
        self.assertEqual((dusk.end["sunlight"], dusk.end["lamps"], dusk.ending_in("_watch/guard")),
                         ("0.50 lux", "0", {}))

        # At (140, 0), of the blocks only those that end at x = 128 are near. Each of the four has a lamp.
        night = self.play("--restore", "slot.ksave", "--until", 97, "--save", "slot.ksave")
        self.assertEqual((night.end["sunlight"], night.end["lamps"]), ("0.00 lux", "4"))

        # The watch goes the other way, from (7, -7) off its post at (104, -8): 110 s are 60 + 4 + 3 * 14 + 4.
        later = self.play("--restore", "slot.ksave", "--until", 110)
        self.assertEqual(later.ending_in("_watch/guard"), {"gate_watch/guard": "walks at 101.00, -15.00"})

    def test_a_damaged_or_missing_save_is_refused(self):
        self.town("--until", 3, "--save", "slot.ksave")
        good = (self.folder / "slot.ksave").read_bytes()
        for damaged in (b"", good[:-1], good[:-1] + bytes([good[-1] ^ 1])):
            (self.folder / "slot.ksave").write_bytes(damaged)
            result = self.town("--restore", "slot.ksave", status=1)
            self.assertRegex(result.stderr, r"^error: slot\.ksave: the save is damaged: .*\n$")
            self.assertEqual(result.stdout, "")
        self.assertRegex(self.town("--restore", "none.ksave", status=1).stderr, r"^error: .*none\.ksave")
        self.assertRegex(self.town("--until", 0, "--save", "no/folder", status=1).stderr, r"^error: .*no/folder")

    def test_wrong_usage_is_refused(self):
        cases = [(["--fast"], "unknown option --fast"), (["--save"], "--save needs a value"),
                 *((["--until", text], f"--until takes a number of seconds, not {text}")
                   for text in ("soon", "3s", "-1", "inf", "nan", ""))]
        for arguments, message in cases:
            with self.subTest(arguments):
                self.assertRegex(self.town(*arguments, status=2).stderr, f"^error: {message}\nusage: kiln-town ")

    def test_ordinary_code_has_no_way_to_the_world(self):
        folders = (REPOSITORY / "tools/samples/town", REPOSITORY / "runtime/include")
        reached, pending = set(), list((folders[0] / "ordinary").iterdir())
        while pending:
            names = set(re.findall(r'#include [<"](.*)[>"]', pending.pop().read_text())) - reached
            reached |= names
            pending += [folder / name for name in names for folder in folders if (folder / name).is_file()]
        self.assertIn("kiln/port.hpp", reached)
        self.assertNotIn("kiln/world.hpp", reached)
