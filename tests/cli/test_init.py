"""`kiln init`."""

import json
import os
import resource
import shlex
import shutil
import subprocess

from gltf_models import gate
from json_schema_validator import faults
from support import KILN, KilnTest, files_in, parse_dump, scene

JSON_SCHEMAS = {f"generated/{kind}.schema.json" for kind in ["blob", "kiln", "layer", "prefab", "scene"]}
SETUP = JSON_SCHEMAS | {".gitignore", ".vscode/settings.json"}
EXAMPLE = {"kiln.json", "game.fbs", "scenes/main.scene.json", "prefabs/guard.prefab.json", "loot/guard.blob.json"}
HEALTH = 'include "kiln.fbs";\nnamespace mine;\ntable Health (component) { hearts: int; }\n'


class InitTest(KilnTest):
    def init(self, status=0, **options):
        """Returns the names of the new files. Checks that no other has changed. Its messages go in `said`."""
        before = files_in(self.project)
        result = self.kiln("init", "project", status=status, **options)
        after = files_in(self.project)
        self.assertEqual({name: after.get(name) for name in before}, before)
        self.assertEqual(result.stdout, "")
        self.said = result.stderr
        return set(after) - set(before)


class NewProject(InitTest):
    def test_bakes_without_a_warning_and_moves(self):
        self.assertEqual(self.init(), EXAMPLE | SETUP)
        self.bake("--strict")
        self.kiln("verify", "out")

        entities = parse_dump(self.kiln("run", "out", "--frames", 10, "--dt", 0.1, "--dump").stdout)
        self.assert_near(entities["scout"]["position"], [2, 0, 0])
        self.assert_near(entities["scout/shield"]["position"], [2, 1, 0.5])
        self.assertEqual(entities["captain"]["components"]["Health"], {"hp": 90, "armor": 2})
        self.assertEqual(entities["captain"]["components"]["Drops"], {"loot": "loot/guard.blob.json"})

    def test_the_printed_commands_work_in_a_shell(self):
        for name in ["new/deep/", "it's a $game", "-dash"]:
            with self.subTest(name):
                commands = self.kiln("init", "--", name).stderr.split("Next:\n")[1]
                script = f'kiln() {{ {shlex.quote(str(KILN))} "$@"; }}\n{commands}'
                result = subprocess.run(["sh", "-ec", script], cwd=self.folder, capture_output=True, text=True)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertIn("scout", parse_dump(result.stdout))
                self.assertTrue((self.folder / name / "generated/game.hpp").is_file())
                self.assertEqual((self.folder / name / ".gitignore").read_text(), "/baked/\n")
                self.assertTrue((self.folder / name / "baked").is_dir())

    def test_the_current_folder_is_the_default(self):
        self.assertNotIn("cd ", self.kiln("init", cwd=self.project).stderr)
        self.assertEqual(set(files_in(self.project)), EXAMPLE | SETUP)

    def test_each_file_names_a_json_schema_that_it_passes(self):
        self.init()
        settings = json.loads((self.project / ".vscode/settings.json").read_text())["json.schemas"]
        self.assertEqual({os.path.normpath(entry["url"]) for entry in settings}, JSON_SCHEMAS)
        for path in (self.project / name for name in EXAMPLE - {"game.fbs"}):
            document = json.loads(path.read_text())
            schema = (path.parent / document["$schema"]).resolve()
            self.assertEqual([self.project / e["url"] for e in settings if path.match(e["fileMatch"][0])], [schema])
            self.assertEqual(faults(schema, [document]), [[]])

    def test_the_json_schemas_are_those_of_generate(self):
        self.init()
        self.kiln("generate", "project", "-o", "out")
        (self.out / "game.hpp").unlink()
        self.assertEqual(files_in(self.project / "generated"), files_in(self.out))

    def test_a_second_run_adds_nothing(self):
        self.init()
        self.assertEqual(self.init(), set())
        self.assertIn("Nothing to add", self.said)
        self.assertNotIn("settings.json", self.said)

    def test_a_second_run_brings_back_json_schemas_but_not_the_example(self):
        self.init()
        for name in ["generated", "scenes"]:
            shutil.rmtree(self.project / name)
        self.assertEqual(self.init(), JSON_SCHEMAS)

    def test_other_files_and_hidden_folders_do_not_count_as_sources(self):
        self.write("README.md", "mine")
        self.write(".trash/old.fbs", HEALTH)
        self.assertEqual(self.init(), EXAMPLE | SETUP)


class ExistingFolder(InitTest):
    def assert_bakes_the_same(self, added):
        self.bake("--strict")
        before = files_in(self.out)
        shutil.rmtree(self.out)
        self.assertEqual(self.init(), added)
        self.bake("--strict", "--no-cache")
        self.assertEqual(files_in(self.out), before)

    def test_models_are_still_baked(self):
        self.write("kit/gate.gltf", gate())
        self.copy_model("crate.glb", to="CRATE.GLB")
        self.write("a.scene.json", scene({"one": {}}))
        self.assert_bakes_the_same(SETUP | {"kiln.json"})

    def test_scenes_and_schemas_get_no_example_and_editors_learn_their_components(self):
        self.write("schemas/mine.fbs", HEALTH)
        document = scene({"one": {"components": {"Health": {"hearts": 3}}}})
        self.write("a.scene.json", document)
        self.assert_bakes_the_same(SETUP | {"kiln.json"})
        self.assertEqual(faults(self.project / "generated/scene.schema.json", [document]), [[]])

    def test_a_project_keeps_its_choice_of_files(self):
        self.write("kiln.json", {"kiln": 1, "schemas": [], "bake": ["a.scene.json"]})
        self.write("a.scene.json", scene({"one": {}}))
        self.write("foreign.fbs", "not a schema")
        self.write("gate.gltf", gate())
        self.assert_bakes_the_same(SETUP)

    def test_schemas_alone_get_a_scene_that_cannot_clash_with_them(self):
        self.write("game.fbs", HEALTH + "table Velocity (component) { knots: float; }\n")
        self.assertEqual(self.init(), SETUP | {"kiln.json", "scenes/main.scene.json"})
        self.bake("--strict")
        self.assertEqual(list(self.dump()), ["scout"])

    def test_the_users_own_setup_is_kept_and_the_missing_settings_are_shown(self):
        own = {".gitignore", ".vscode/settings.json", "generated/scene.schema.json"}
        for name in own:
            self.write(name, "// mine\n")
        self.assertEqual(self.init(), (EXAMPLE | SETUP) - own)
        self.assertRegex(self.said, r'(?s)settings\.json was left as it is.*"json\.schemas"')

    def test_nothing_is_written_through_a_dangling_link(self):
        (self.project / ".gitignore").symlink_to(self.folder / "elsewhere")
        self.assertNotIn(".gitignore", self.init())
        self.assertFalse((self.folder / "elsewhere").exists())

    def test_a_bad_schema_is_placed_and_a_later_run_finishes(self):
        self.write("mine.fbs", HEALTH.replace("int", "itn"))
        self.assertFalse(self.init(status=1) & JSON_SCHEMAS)
        self.assertRegex(self.said, r"mine\.fbs:3:\d+: error: ")
        self.write("mine.fbs", HEALTH)
        self.assertEqual(self.init(), JSON_SCHEMAS)


class Refusals(InitTest):
    def test_a_folder_inside_a_project(self):
        self.write("kiln.json", {"kiln": 1})
        self.assertIn(f"inside the project {self.project}", self.kiln("init", "project/levels", status=1).stderr)
        self.assertEqual(os.listdir(self.project), ["kiln.json"])

    def test_a_folder_around_a_project(self):
        self.write("game/kiln.json", {"kiln": 1})
        self.assertIn("holds the project project/game;", self.kiln("init", "project", status=1).stderr)
        self.assertEqual(os.listdir(self.project), ["game"])

    def test_a_file_for_the_folder(self):
        self.write("notes", "mine")
        for name in ["project/notes", "project/notes/game"]:
            self.assertIn(f"{name}: Not a directory", self.kiln("init", name, status=1).stderr)

    def test_a_file_in_the_way_leaves_all_as_it_was(self):
        self.write("generated", "mine")
        self.init(status=1)
        self.assertIn("cannot create the folder project/generated", self.said)
        self.assertEqual(os.listdir(self.project), ["generated"])

    def test_a_failed_write_leaves_no_folder(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        message = self.kiln("init", "project/new/game", status=1, preexec_fn=limit_file_size).stderr
        self.assertRegex(message, r"cannot write project/new/game/generated/\w+\.schema\.json: File too large")
        self.assertEqual(os.listdir(self.project), [])

    def test_a_read_only_folder(self):
        self.folder.chmod(0o755)
        self.project.chmod(0o555)
        try:
            # Permissions do not bind root.
            self.assertEqual(self.init(status=1, user=65534 if os.geteuid() == 0 else None), set())
        except PermissionError:
            self.skipTest("root may write anywhere, and no other user may run this build")
        self.assertIn("cannot write project/kiln.json: Permission denied", self.said)

    def test_wrong_usage(self):
        self.assertIn("empty", self.kiln("init", "", status=2).stderr)
        self.assertIn("two", self.kiln("init", "one", "two", status=2).stderr)
