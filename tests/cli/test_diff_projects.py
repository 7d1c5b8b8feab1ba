"""`kiln diff` of two projects, as written and resolved, and of two baked outputs."""

import os
import shutil
import subprocess

from diff_case import DiffTest, brief
from support import KILN, files_in, named, scene

SCHEMA = """include "kiln.fbs";
table Health (component) { hp: float = 100; }
table Brain (component, only: "server") { wit: int; }
table Drops (component) { loot: kiln.Asset; }
table Wants (component) { thing: kiln.Entity; word: kiln.Name; }
"""


def orc_prefab(**components):
    return {"kiln": 1, "components": components}


class TwoStates(DiffTest):
    """The project has 300 orcs, and a boss who overrides their health. `old` is a copy of it."""

    def setUp(self):
        super().setUp()
        orcs = {f"orc{number:03}": {"from": "orc.prefab.json"} for number in range(300)}
        self.boss = {"from": "orc.prefab.json", "components": {"Health": {"hp": 900}}}
        self.write("kiln.json", {"kiln": 1, "bake": ["*.scene.json"]})
        self.write("game.fbs", SCHEMA)
        self.write("orc.prefab.json", orc_prefab(Health={"hp": 30}))
        self.write("lair.scene.json", scene(orcs, include=["*.layer.json"]))
        self.write("a.layer.json", scene({"boss": self.boss}))
        self.write("b.layer.json", named())
        self.keep_as_old()

    def keep_as_old(self):
        shutil.copytree(self.project, self.folder / "old", dirs_exist_ok=True)

    def briefs(self, *arguments, status=1):
        return [brief(change) for change in self.report(*arguments, status=status)["changes"]]


class Folders(TwoStates):
    def test_each_file_that_differs(self):
        self.write("orc.prefab.json", orc_prefab(Health={"hp": 50}))
        self.write("game.fbs", SCHEMA + "table Solid (component) {}")
        self.write("deep/c.layer.json", named("rat"))
        self.write(".hidden/d.layer.json", named("ghost"))
        (self.project / "a.layer.json").rename(self.project / "boss.layer.json")
        (self.project / "b.layer.json").unlink()

        self.assertEqual(self.briefs("old", "project"), [
            ("b.layer.json removed file",), ("boss.layer.json renamed file", "a.layer.json", "boss.layer.json"),
            ("deep/c.layer.json added file",), ("deep/c.layer.json added entity rat", {}), ("game.fbs changed file",),
            ("orc.prefab.json changed entity . Health.hp", 30, 50)])

    def test_a_prefabs_base_belongs_to_its_root(self):
        self.write("orc.prefab.json", {**orc_prefab(Health={"hp": 30}), "from": "beast.prefab.json"})

        self.assertEqual(self.briefs("old", "project"), [("orc.prefab.json added entity . from", "beast.prefab.json")])

    def test_the_old_state_may_lie_inside_the_new(self):
        (self.folder / "old").rename(self.project / "old")

        self.assertEqual(self.briefs("project/old", "project", status=0), [])

    def test_a_broken_file_does_not_hide_the_others(self):
        self.write("a.layer.json", "{")
        self.write("b.layer.json", named("rat"))

        result = self.kiln("diff", "old", "project", status=2)

        self.assertEqual(result.stdout, "b.layer.json\n  + entity rat: {}\n")
        self.assertIn("project/a.layer.json:1:", result.stderr)


class Resolved(TwoStates):
    def test_one_prefab_edit_shows_the_instances_that_it_reaches(self):
        self.write("orc.prefab.json", orc_prefab(Health={"hp": 50}))
        expected = [(f"lair.scene.json changed entity orc{number:03} Health.hp", 30, 50) for number in range(300)]

        self.assertEqual(self.briefs("--resolved", "old", "project"), expected)
        self.assertEqual(self.briefs("--resolved", "old/lair.scene.json", "project/lair.scene.json"), expected)
        self.assertEqual(self.kiln("diff", "--resolved", "old", "project", status=1).stdout.splitlines(), [
            "lair.scene.json", "  ~ Health.hp of 300 entities: 30 -> 50",
            "      orc000, orc001, orc002, orc003, orc004 and 295 more"])
        self.assertEqual(self.kiln("diff", "--resolved", "--all", "old", "project", status=1).stdout.count("\n"), 601)
        self.assertIn("\n- `Health.hp` of **300 entities** changed: `30` → `50` (",
                      self.kiln("diff", "--resolved", "--markdown", "old", "project", status=1).stdout)

    def test_moving_between_layers_is_no_change_and_leaves_only_the_cache(self):
        self.write("a.layer.json", named())
        self.write("b.layer.json", scene({"boss": self.boss}))
        (self.folder / "tmp").mkdir()
        os.environ["TMPDIR"] = str(self.folder / "tmp")

        self.assertEqual(self.briefs("--resolved", "old", "project", status=0), [])
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        self.assertTrue(files_in(self.default_cache))

    def test_a_target_leaves_out_what_is_only_for_others(self):
        self.write("kiln.json", {"kiln": 1, "targets": {"client": {}}})
        self.keep_as_old()
        self.write("b.layer.json", scene({"spy": {"only": "server"}}))

        self.assertEqual(self.briefs("--resolved", "--target", "client", "old", "project", status=0), [])
        self.assertEqual(len(self.briefs("--resolved", "--target", "server", "old", "project")), 1)

    def test_a_child_moves_with_its_parent(self):
        def place(x):
            self.write("b.layer.json", scene({"cart": {"components": {"Transform": {"position": [x, 0, 0]}}},
                                              "load": {"parent": "cart"}}))

        place(1)
        self.keep_as_old()
        place(5)

        self.assertEqual(self.briefs("--resolved", "old", "project")[-1],
                         ("lair.scene.json moved entity load WorldTransform.position", [1, 0, 0], [5, 0, 0]))

    def test_the_parts_of_a_renamed_instance_follow_it(self):
        self.copy_model("gate.glb")
        self.write("b.layer.json", scene({"gate": {"from": "gate.glb"}}))
        self.keep_as_old()
        self.write("b.layer.json", scene({"portal": {"from": "gate.glb", "renamed_from": ["gate"]}}))

        changes = self.report("--resolved", "old", "project")["changes"]

        self.assertEqual({change["kind"] for change in changes}, {"renamed"})
        self.assertIn(("gate/Door", "portal/Door"), [(change["before"], change["after"]) for change in changes])

    def test_a_renamed_entity_may_have_been_edited_too(self):
        self.write("b.layer.json", scene({"cart": {"from": "orc.prefab.json"}, "load": {"parent": "cart"}}))
        self.keep_as_old()
        wagon = {"from": "orc.prefab.json", "renamed_from": ["cart"], "components": {"Health": {"hp": 7}}}
        self.write("b.layer.json", scene({"wagon": wagon, "load": {"parent": "wagon"}}))

        self.assertEqual(self.briefs("--resolved", "old", "project"), [
            ("lair.scene.json renamed entity wagon", "cart", "wagon"),
            ("lair.scene.json changed entity wagon Health.hp", 30, 7)])

    def test_an_entity_renamed_inside_a_prefab_keeps_its_children(self):
        def cart(name, **keys):
            self.write("cart.prefab.json", scene({name: keys, "nail": {"parent": name}}))

        cart("wheel")
        self.write("b.layer.json", scene({"cart": {"from": "cart.prefab.json"}}))
        self.keep_as_old()
        cart("roller", renamed_from=["wheel"])

        self.assertEqual(self.briefs("--resolved", "old", "project"),
                         [("lair.scene.json renamed entity cart/roller", "cart/wheel", "cart/roller")])

    def test_only_references_follow_a_rename(self):
        def level(name, **keys):
            wants = {"Wants": {"thing": name, "word": name}}
            self.write("b.layer.json", scene({name: keys, "thief": {"components": wants}}))

        level("key")
        self.keep_as_old()
        level("sword", renamed_from=["key"])

        self.assertEqual(self.briefs("--resolved", "old", "project"), [
            ("lair.scene.json renamed entity sword", "key", "sword"),
            ("lair.scene.json changed entity thief Wants.word", "key", "sword")])

    def test_a_moved_model_or_prefab_changes_no_entity(self):
        self.copy_model("gate.glb")
        self.write("b.layer.json", scene({"gate": {"from": "gate.glb"},
                                          "nest": {"components": {"Drops": {"loot": "orc.prefab.json"}}}}))
        self.keep_as_old()
        self.kiln("mv", "gate.glb", "portal.glb", cwd=self.project)
        self.kiln("mv", "orc.prefab.json", "troll.prefab.json", cwd=self.project)

        subjects = {change["subject"] for change in self.report("--resolved", "old", "project")["changes"]}

        self.assertEqual(subjects, {"file", "blob"})

    def test_moved_scenes_and_assets_are_renamed(self):
        self.write("b.layer.json", scene({"chest": {"components": {"Drops": {"loot": "loot.txt"}}}}))
        self.write("loot.txt", "rope")
        self.keep_as_old()
        self.kiln("mv", "loot.txt", "prize.txt", cwd=self.project)
        self.kiln("mv", "lair.scene.json", "den.scene.json", cwd=self.project)
        self.kiln("bake", "old", "-o", "old-out")
        self.bake()
        blob = ("renamed blob prize.txt", "loot.txt", "prize.txt")

        self.assertEqual(self.briefs("--resolved", "old", "project"), [
            ("den.scene.json renamed file", "lair.scene.json", "den.scene.json"), blob])
        baked = self.briefs("old-out", "out")
        self.assertEqual((baked[0], baked[-1]), (
            ("den.scene.json renamed scene den.scene.json", "lair.scene.json", "den.scene.json"), blob))

    def test_a_changed_asset_is_a_change(self):
        self.write("orc.prefab.json", orc_prefab(Drops={"loot": "loot.txt"}))
        self.write("loot.txt", "rope")
        self.keep_as_old()
        self.write("loot.txt", "a sword")

        self.assertEqual(self.briefs("--resolved", "old", "project"),
                         [("changed blob loot.txt", {"bytes": 4}, {"bytes": 7})])

    def test_an_error_names_its_state(self):
        self.write("orc.prefab.json", orc_prefab(Helth={}))

        self.assertRegex(self.kiln("diff", "--resolved", "old", "project", status=2).stderr,
                         r"^project/orc.prefab.json:1:\d+: error: ")


class Baked(TwoStates):
    def setUp(self):
        super().setUp()
        self.kiln("bake", "old", "-o", "old-out")

    def test_scenes_sections_blobs_and_the_download(self):
        self.write("a.layer.json", scene({"boss": {"components": {"Drops": {"loot": "loot.txt"}}}}))
        self.write("loot.txt", "rope")
        self.write("road.scene.json", scene({"inn": {"section": "inn"}}))
        self.bake()
        old, new = files_in(self.folder / "old-out"), files_in(self.out)
        sizes = [len(data) for name, data in new.items() if old.get(name) != data]

        report = self.report("old-out", "out")

        changes = [brief(change)[0] for change in report["changes"]]
        self.assertEqual(changes[:3], ["lair.scene.json changed scene lair.scene.json",
                                       "lair.scene.json changed section global",
                                       "road.scene.json added scene road.scene.json"])
        self.assertEqual(changes[-2:], ["road.scene.json added section inn", "added blob loot.txt"])
        self.assertEqual(report["download"], {"files": len(sizes), "bytes": sum(sizes)})
        self.assertEqual(self.briefs("out", "old-out")[-1], ("removed blob loot.txt", {"bytes": 4}))

    def test_a_pack_equals_its_folder_also_through_a_pipe(self):
        self.kiln("pack", "old-out", "-o", "game")

        piped = subprocess.run([KILN, "diff", "/dev/stdin", "old-out"], cwd=self.folder, capture_output=True,
                               input=(self.folder / "game").read_bytes())

        self.assertEqual(self.report("game", "old-out", status=0)["download"], {"files": 0, "bytes": 0})
        self.assertEqual((piped.returncode, piped.stderr), (0, b"No differences\n"))

    def test_a_change_to_only_the_catalog(self):
        self.write("kiln.json", {"kiln": 1, "bake": ["*.scene.json"], "moved": {"den.scene.json": "lair.scene.json"}})
        self.bake()

        self.assertEqual(self.briefs("old-out", "out"), [("catalog.kiln changed file",)])

    def test_a_damaged_catalog_is_unreadable(self):
        (self.folder / "old-out/catalog.kiln").write_text("nothing")

        self.assertIn("catalog.kiln", self.kiln("diff", "old-out", "old-out", status=2).stderr)
