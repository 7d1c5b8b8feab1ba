"""The Blender add-on. Blender starts twice: to install it, and to do everything in blender_artist.py."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import REPOSITORY, KilnTest, scene

BLENDER = shutil.which("blender")
SCHEMA = 'include "kiln.fbs"; namespace game; table Health (component) { hp: float = 100; armor: int; }'


@unittest.skipUnless(BLENDER, "blender is not installed")
class Blender(KilnTest):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory(prefix="kiln-blender-")
        cls.addClassCleanup(temporary.cleanup)
        cls.studio = Path(temporary.name).resolve()
        cls.log = cls.blender("install", REPOSITORY / "tools/blender/kiln_ids.py") + cls.blender("work")
        cls.seen = json.loads((cls.studio / "seen.json").read_text())

    @classmethod
    def blender(cls, *arguments):
        # Debian's Blender takes its Python library from the first python3 on the path.
        environment = {"PATH": os.defpath, "LANG": "C.UTF-8"}
        for name in ("HOME", "TMPDIR", "BLENDER_USER_CONFIG", "BLENDER_USER_SCRIPTS"):
            environment[name] = cls.studio / name.lower()
            environment[name].mkdir(exist_ok=True)
        result = subprocess.run([BLENDER, "--background", "-noaudio", "--python-exit-code", "1", "--python",
                                 Path(__file__).resolve().with_name("blender_artist.py"), "--", *arguments],
                                cwd=cls.studio, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", timeout=600)
        if result.returncode != 0:
            raise AssertionError(f"blender exited with {result.returncode}\n{result.stdout}")
        return result.stdout

    def nodes(self, model):
        return json.loads((self.studio / f"{model}.gltf").read_text())["nodes"]

    def ids(self, model):
        """Each node as (name, kiln_id), in any order."""
        return [(node["name"], node.get("extras", {}).get("kiln_id")) for node in self.nodes(model)]

    def place(self, model, **entity):
        """Bakes a scene that has an exported model as "it", and returns the dump."""
        for path in self.studio.glob(f"{model}.*"):
            if path.suffix in (".gltf", ".bin"):
                self.write(path.name, path.read_bytes())
        self.write("kiln.json", {"kiln": 1})
        self.write("game.fbs", SCHEMA)
        self.write("main.scene.json", scene({"it": {"from": f"{model}.gltf", **entity}}))
        self.bake("--strict")
        return self.dump()

    def test_nothing_raises(self):
        # Blender only prints the exceptions of handlers, and the exporter those of hooks.
        self.assertNotRegex(self.log, "Traceback|fails on", self.log)

    def test_first_ids_are_those_that_kiln_gave_anyway(self):
        self.assertEqual({kiln_id for _, kiln_id in self.ids("gate_without")}, {None})
        self.assertEqual(dict(self.ids("gate_first")),
                         {"Door": "Door", "Frame": "Frame", "Post": "Post", "left/right": "left_right", ".": "_"})
        self.assertEqual(list(self.place("gate_first")), list(self.place("gate_without")))

    def test_an_override_survives_renaming_reparenting_and_duplicating(self):
        overrides = {"Door": {"Health": {"hp": 50}}}
        before = self.place("gate_first", overrides=overrides)
        after = self.place("gate_edited", overrides=overrides)

        self.assertEqual((before["it/Door"]["parent"], after["it/Door"]["parent"]), ("it/Frame", "it/Post"))
        self.assertEqual(after["it/Door"]["components"]["Health"]["hp"], 50)
        self.assertNotIn("Health", after["it/Door#2"]["components"])
        self.assertIn(("Portal", "Door"), self.ids("gate_edited"))

    def test_only_the_id_is_exported_with_the_addon_on_or_off(self):
        for model in ("gate_edited", "gate_switched_off"):
            self.assertEqual({tuple(node["extras"]) for node in self.nodes(model)}, {("kiln_id",)})
            self.assertNotRegex((self.studio / f"{model}.gltf").read_text(), "ledger|kiln_ids")

    def test_the_original_keeps_its_id_however_it_is_copied(self):
        ways = ("shift_d", "alt_d", "paste", "append", "script")
        self.assertEqual(self.seen["copies"],
                         {**{f"{way} original": way for way in ways}, **{way: f"{way}#2" for way in ways}})

    def test_copies_made_while_it_was_off_are_guessed_by_name(self):
        self.assertEqual(self.seen["copies_while_off"], {
            "Crate": "Crate", "Box": "Box", "Keg": "Barrel", "Barrel.001": "Barrel.001", "Urn": "Old", "Old": "Old#2"})

    def test_a_deleted_objects_id_is_not_reused(self):
        self.assertEqual(self.seen["deletions"], {"Door": "Door#3", "Door#2": "Door#2", "Lid.001": "Lid.001"})

    def test_undo_keeps_an_exported_id(self):
        self.assertEqual(self.seen["undo"], {"Portal": "Door"})

    def test_invalid_ids_are_replaced(self):
        named = [(name, name) for name in ("Empty", "Dot", "Number", "List", "Armature", "Armature.001")]
        self.assertCountEqual(self.ids("typed"),
                              [*named, ("Known", "first"), ("Good", "t\u00fcr"), ("Bone", "spine"), ("Bone", None)])
        self.assertIn("it/t\u00fcr", self.place("typed"))

    def test_the_panel_shows_and_edits_the_id(self):
        self.assertEqual(self.seen["panel_before"], ["Id", "(none)", "Gets an id on save or export"])
        self.assertEqual(self.seen["panel_after"], ["Id", "cover"])
        self.assertEqual(self.seen["panel"], {"Door": "Door", "Lid": "cover"})
        self.assertEqual(self.seen["refusals"], ['Error: An id must be text without "/", and neither empty nor "."',
                                                 'Error: The object "Door" has the id "Door"'])

    def test_collection_instances_have_ids_of_their_own(self):
        self.assertCountEqual(self.place("one_instance"), ["it", "it/Body", "it/Lid"])

        entities = self.place("instances")

        self.assertEqual(entities["it/Body"]["parent"], "it/North")
        self.assertCountEqual([kiln_id for name, kiln_id in self.ids("instances") if name == "Top"],
                              ["Lid", "Lid#East", "Lid#Corner#Attic", "Lid#Corner#Cellar"])

    def test_vertex_instances_and_other_scenes_repeat_no_id(self):
        self.assertCountEqual([kiln_id for _, kiln_id in self.ids("repeats")],
                              ["Plane", "Tuft", "Tuft#2", "Tuft#3", "Tuft#4", "Shared", "Shared#2"])
        self.assertEqual(self.place("repeats")["it/Shared"]["position"], [1, 0, 0])

    def test_linked_objects_keep_their_ids_and_are_not_written_to(self):
        first = [("Door", "Door"), ("Door", "Door#library"), ("Lantern", "Lamp"), ("Unstamped", "Unstamped"),
                 ("Bench", "Bench")]
        self.assertCountEqual(self.ids("linked_first"), first)
        self.assertCountEqual(self.ids("linked"), [*first, ("Lamp", "Lamp#2")])
        self.assertEqual(self.seen["library"], {"Door": "Door", "Lantern": "Lamp", "Unstamped": None, "Bench": "Bench"})
        self.assertIn("it/Door#library", self.place("linked"))

    def test_ten_thousand_objects_are_stamped_quickly(self):
        self.assertEqual(len(set(self.seen["many"].values()) - {None}), 10000)
        self.assertEqual(self.seen["many"]["Rock0000"], "Rock0000")
        self.assertLess(max(self.seen["seconds"]), 3)

    def test_custom_properties_are_baked_as_components(self):
        self.assertEqual(self.nodes("components")[0]["extras"], {
            "kiln_id": "Guard", "Health.hp": 5, "Health": '{"armor": 2}', "Velocity.linear": [1, 0, 2.5], "note": "hi"})

        components = self.place("components")["it"]["components"]

        self.assertEqual(components["Health"], {"hp": 5, "armor": 2})
        self.assertEqual(components["Velocity"]["linear"], [1, 0, 2.5])
        self.assertEqual(components["Extras"], [{"key": "note", "value": "hi"}])
