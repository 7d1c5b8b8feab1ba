"""`kiln bake`: what it takes, what it says, and that its bytes depend on content alone."""

import json
import os
import pty
import shutil
import subprocess

from support import COURTYARD, KILN, KilnTest, files_in, parse_dump, scene

HEALTH = 'include "kiln.fbs";\ntable Health (component) { hp: float = 100; }\n'
MISSPELT = '{"kiln": 1, "entities": {\n  "orc": {"components": {"Health": {"hpp": 5}}}\n}}\n'


class Inputs(KilnTest):
    def scenes(self):
        return [entry["name"] for entry in self.inspect()["scenes"]]

    def test_a_bare_model(self):
        self.copy_model("gate.glb")
        self.copy_model("tree.glb")
        self.kiln("bake", "project/gate.glb", "-o", "out")
        entities = self.dump()
        self.assertEqual(list(entities), ["Door", "Gate"])
        self.assertEqual((entities["Door"]["parent"], entities["Door"]["position"]), ("Gate", [-1.1, 0, 0]))

    def test_a_folder_of_models(self):
        self.copy_model("gate.glb")
        self.copy_model("tree.glb", to="plants/old oak.glb")
        self.bake()
        self.assertEqual(self.scenes(), ["gate.glb", "plants/old oak.glb"])
        self.assertEqual(list(self.dump("--scene", "old oak")), ["Tree"])

    def test_without_an_input_the_current_folder_is_baked(self):
        self.copy_model("tree.glb")
        self.kiln("bake", "-o", "../out", cwd=self.project)
        self.assertEqual(self.scenes(), ["tree.glb"])

    def test_a_file_belongs_to_the_nearest_project_above_it(self):
        self.write("kiln.json", {"kiln": 1})
        self.write("inner/kiln.json", {"kiln": 1})
        self.copy_model("tree.glb", to="inner/models/tree.glb")
        path = self.write("inner/scenes/a.scene.json", scene({"oak": {"from": "models/tree.glb"}}))
        self.write("inner/scenes/b.scene.json", scene({}))
        self.kiln("bake", path, "-o", "out")
        self.assertEqual(self.scenes(), ["scenes/a.scene.json"])

    def test_root_sets_the_project(self):
        self.copy_model("tree.glb", to="models/tree.glb")
        path = self.write("scenes/a.scene.json", scene({"oak": {"from": "models/tree.glb"}}))
        self.assertIn("models/tree.glb", self.kiln("bake", path, "-o", "out", status=1).stderr)
        self.kiln("bake", path, "--root", "project", "-o", "out")
        self.assertEqual(self.scenes(), ["scenes/a.scene.json"])

    def test_files_outside_the_root_are_not_read(self):
        self.copy_model("tree.glb")
        path = self.write("inner/a.scene.json", scene({"oak": {"from": "../tree.glb"}}))
        self.assertIn("outside", self.kiln("bake", path, "-o", "out", status=1).stderr)

    def test_a_missing_input_is_named(self):
        self.assertIn("absent.glb", self.kiln("bake", "absent.glb", "-o", "out", status=1).stderr)
        self.assertFalse(self.out.exists())


class SameBytes(KilnTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(COURTYARD, self.project, dirs_exist_ok=True)
        self.bake("-j", 1, "--no-cache")

    def assert_same_as_out(self, *arguments, **options):
        other = self.folder / "other"
        shutil.rmtree(other, ignore_errors=True)
        self.kiln("bake", *arguments, "-o", other, "--no-cache", **options)
        self.assertTrue(files_in(other) == files_in(self.out))

    def test_at_any_thread_count(self):
        for jobs in [2, 8]:
            self.assert_same_as_out("project", "-j", jobs)

    def test_from_another_folder(self):
        moved = shutil.copytree(self.project, self.folder / "some where/else")
        self.assert_same_as_out("..", cwd=moved / "models")

    def test_with_keys_reversed_and_crlf(self):
        for path in self.project.rglob("*.json"):
            backwards = json.loads(path.read_text(), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
            path.write_text(json.dumps(backwards, indent=1))
        for path in [*self.project.rglob("*.json"), self.project / "game.fbs"]:
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        self.assert_same_as_out("project")


class Reporting(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("game.fbs", HEALTH)
        self.write("a.scene.json", scene({"orc": {"components": {"Health": {}}}}))

    def test_success_is_one_line_on_standard_error(self):
        result = self.bake()
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, r"\ABaked 1 scene into out in .*: 1 entity, 1 section, [^\r\n\x1b]*\n\Z")

    def test_bad_input_is_placed_and_the_previous_output_stays(self):
        self.bake()
        before = files_in(self.out)
        self.write("a.scene.json", MISSPELT)
        self.write("b.scene.json", '{"kiln": 1,\n "entities": {"x": {"parent": "nobody"}}}')
        result = self.bake(status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn('a.scene.json:2:37: error: Health has no field "hpp"; did you mean "hp"?\n', result.stderr)
        self.assertRegex(result.stderr, r"\nb\.scene\.json:2:31: error: .*nobody")
        self.assertIn("2 errors", result.stderr)
        self.assertTrue(files_in(self.out) == before)
        self.assertEqual(self.dump()["orc"]["components"], {"Health": {"hp": 100}})

    def test_strict_fails_on_a_warning(self):
        self.write("a.scene.json", scene({"orc": {"components": {"health": {}}}}))
        self.bake("--strict", status=1)
        self.assertFalse(self.out.exists())
        self.assertRegex(self.bake().stderr, r"a\.scene\.json:1:\d+: warning: ")

    def test_json_on_success(self):
        self.assertRegex(self.bake("--json").stdout,
                         r'\A\{"ok": true, "steps": \{"run": [1-9]\d*, "cached": 0\}, "diagnostics": \[\]\}\n\Z')

    def test_json_on_failure(self):
        self.write("a.scene.json", MISSPELT)
        report = json.loads(self.bake("--json", status=1).stdout)
        self.assertIs(report["ok"], False)
        self.assertEqual(report["diagnostics"], [{"severity": "error", "file": "a.scene.json", "line": 2, "column": 37,
                                                  "message": 'Health has no field "hpp"; did you mean "hp"?'}])

    def test_json_when_the_output_cannot_be_written(self):
        self.out.write_text("a file in the way")
        report = json.loads(self.bake("--json", status=1).stdout)
        self.assertEqual((report["ok"], len(report["diagnostics"])), (False, 1))

    def bake_on_terminal(self, **environment):
        """What a terminal on standard error is sent."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        shown = b""
        with subprocess.Popen([KILN, "bake", self.project, "-o", self.out], stderr=theirs,
                              env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}):
            os.close(theirs)
            try:
                while more := os.read(ours, 4096):
                    shown += more
            except OSError:  # how Linux says that the other end has closed
                pass
        return shown.decode()

    def test_a_terminal_gets_a_progress_bar_that_is_erased(self):
        self.assertRegex(self.bake_on_terminal(), r"\A(\rBaking \[[# ]+\] \d+/\d+ steps\x1b\[K)+\r\x1b\[KBaked 1 scene")
        self.assertRegex(self.bake_on_terminal(TERM="dumb"), r"\ABaked 1 scene")

    def test_a_terminal_gets_colour_unless_it_is_refused(self):
        self.write("a.scene.json", MISSPELT)
        self.assertRegex(self.bake_on_terminal(), r"\x1b\[[\d;]+merror:")
        self.assertRegex(self.bake_on_terminal(NO_COLOR="1"), r"a\.scene\.json:2:37: error:")


class Courtyard(KilnTest):
    def test_bakes_strictly_and_its_cart_circles_the_tree(self):
        self.kiln("bake", COURTYARD, "-o", "out", "--strict")
        self.kiln("verify", "out")
        # Half a circle at 0.3 radians a second, from 3.2 m east of the tree at x = 3.
        entities = parse_dump(self.kiln("run", "out", "--frames", 100, "--dt", 0.10471976, "--dump").stdout)
        self.assert_near(entities["cart"]["position"], [-0.2, 0, 0], 1e-4)
        self.assert_near(entities["cart/crate_front"]["position"], [-0.2, 1.5, -0.35], 1e-4)
        self.assertEqual(entities["watchman"]["section"], "0,0@night")

    def test_its_server_has_the_spawner_and_its_prefab_but_no_camera(self):
        self.kiln("bake", COURTYARD, "-o", "out", "--strict", "--target", "server")

        entities = self.dump()
        self.assertNotIn("camera", entities)
        self.assertEqual(entities["windmill"]["components"]["Spawner"]["prefab"], "prefabs/small_crate.prefab.json")
        self.assertEqual(self.dump("--scene", "small_crate")["."]["components"]["Health"]["hp"], 20)
