"""`kiln inspect --worksheet`. tests/runtime/worksheet has the measurements and the rules of advice."""

import json
import subprocess

from support import BUILD_DIR, REPOSITORY, KilnTest, scene
from test_docs import blocks

SCHEMA = """include "kiln.fbs";
table Stats (component) { a: kiln.Vec4; b: kiln.Vec4; c: kiln.Vec4; }
table Squad (component, shared) { number: int; }"""


class Worksheet(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("game.fbs", SCHEMA)
        self.write("a.scene.json", scene({
            **{f"cart{number}": {"components": {"Velocity": {"linear": [number, 0, 0]}}} for number in range(3)},
            **{f"orc{number}": {"components": {"Stats": {}, "Squad": {"number": number // 4}}}
               for number in range(40)}}))
        self.bake()

    def test_json_has_the_totals_of_the_frames(self):
        sheet = self.inspect("--worksheet", "--frames", 5)
        self.assertEqual([sheet[key] for key in ("frames", "entities", "chunks", "saw_game_systems")],
                         [5, 43, 11, False])
        components = {each["name"]: each for each in sheet["components"]}
        self.assertEqual(components["Squad"], {
            "name": "Squad", "size": 4, "storage": "shared", "soa": False, "enableable": False, "entities": 40,
            "chunks": 10, "bytes": 40, "accesses": 0, "fields": [{"name": "number", "size": 4, "changed": 0}],
            "uses": []})
        transform = components["kiln.Transform"]
        self.assertEqual(transform["uses"][0], {
            "actor": "built_in_system", "system": "motion", "selects": False, "reads": False, "writes": True,
            "rows": 15, "lookups": 0, "write_runs": 5, "changed": 10, "added": 0, "removed": 0})
        self.assertEqual({field["name"]: field["changed"] for field in transform["fields"]},
                         {"position": 10, "rotation": 0, "scale": 0})
        self.assertEqual([(each["kind"], each["component"]) for each in sheet["advice"]], [("splits_chunks", "Squad")])

    def test_it_does_not_speak_for_the_games_systems(self):
        text = self.kiln("inspect", "out", "--worksheet").stdout
        self.assertIn("No system of the game ran", text)
        self.assertIn("- **Stats could be a blob.**\n  No built-in system wrote it in 60 frames, and its 40 entities "
                      "hold 1 distinct value in 1,920 bytes.\n  The game's systems did not run.", text)

    def test_one_scene_is_chosen_and_the_result_can_go_to_a_file(self):
        self.write("b.scene.json", scene({"bat": {}}))
        self.bake()
        self.assertIn("--scene", self.kiln("inspect", "out", "--worksheet", status=2).stderr)
        self.assertEqual(self.kiln("inspect", "out", "--worksheet", "--scene=b", "--json", "-o", "b.json").stdout, "")
        self.assertEqual(json.loads((self.folder / "b.json").read_text())["entities"], 1)

    def test_options_that_do_not_fit_are_refused(self):
        for arguments in (["--frames", 3], ["--worksheet", "--frames", "-1"], ["--worksheet", "--html"],
                          ["--worksheet", "--all"]):
            with self.subTest(arguments):
                self.assertEqual(self.kiln("inspect", "out", *arguments, status=2).stdout, "")

    def test_the_manual_shows_what_its_example_prints(self):
        [shown] = [text for language, _, text in blocks(REPOSITORY / "docs/worksheet.md") if language == "markdown"]
        tour = subprocess.run([BUILD_DIR / "bin/kiln-tour", "worksheet"], capture_output=True, text=True, check=True)
        self.assertEqual(tour.stdout, shown)
