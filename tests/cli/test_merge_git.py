"""git merge, rebase and cherry-pick, through the driver that `kiln init --git` sets up."""

import json
import subprocess

from git_repository import GitTest
from merging import SCHEMA, Merged, canonical
from support import scene

LEVEL = "levels/the keep's.scene.json"


def level(hp=1, armor=1, **more):
    return canonical(scene({"orc": {"components": {"Health": {"hp": hp, "armor": armor}}}, **more}))


class GitMerges(GitTest):
    def setUp(self):
        super().setUp()
        self.write("game.fbs", SCHEMA)
        self.write(LEVEL, level())
        self.start_repository()

    def save(self, text, name=LEVEL):
        self.write(name, text)
        self.commit()

    def failure_of(self, *arguments):
        result = subprocess.run(["git", *arguments], cwd=self.project, capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stderr

    def diverge(self, ours, theirs, name=LEVEL):
        self.git("checkout", "-b", "other")
        self.save(theirs, name)
        self.git("checkout", "main")
        self.save(ours, name)

    def text(self, name=LEVEL):
        return (self.project / name).read_text()

    def test_merge_rebase_and_cherry_pick_join_edits_to_one_line(self):
        self.diverge(level(hp=2, x={"parent": "orc"}), level(armor=3, y={"parent": "orc"}))
        self.git("tag", "start")
        for command in ("merge", "rebase", "cherry-pick"):
            self.git("reset", "--hard", "start")
            self.git(command, "other")
            self.assertEqual(self.text(), level(2, 3, x={"parent": "orc"}, y={"parent": "orc"}), command)
            self.assertEqual(self.git("status", "--porcelain"), "")
        self.kiln("check", "project", "--strict")

    def test_a_conflict_that_lines_would_miss_stops_each(self):
        padding = {f"m{n}": {} for n in range(9)}
        self.save(level(door={}, **padding))
        theirs = level(door={}, **padding, switch={"components": {"Lever": {"opens": "door"}}})
        self.diverge(level(**padding), theirs)
        for command, deleter in (("merge", "ours"), ("cherry-pick", "ours"), ("rebase", "theirs")):
            self.assertIn(f'{LEVEL}:4: conflict: {deleter} deletes "door"', self.failure_of(command, "other"))
            self.assertIn("UU ", self.git("status", "--porcelain"))
            self.assertEqual(Merged(self.text(), []).side(int(deleter == "ours")), json.loads(theirs))
            self.git(command, "--abort")

    def test_both_add_a_layer(self):
        self.diverge(canonical(scene({"a": {}})), canonical(scene({"b": {}})), "new.layer.json")
        self.git("merge", "other")
        self.assertEqual(self.text("new.layer.json"), canonical(scene({"a": {}, "b": {}})))

    def test_a_side_that_does_not_parse_is_left_to_the_user(self):
        self.diverge(level(hp=2), level(armor=3)[:-4])
        self.assertIn(f"{LEVEL} (theirs):", self.failure_of("merge", "other"))
        self.assertEqual(self.text(), level(hp=2))
        self.assertIn("UU ", self.git("status", "--porcelain"))

    def test_two_merge_bases_that_conflict(self):
        self.diverge(level(hp=2), level(hp=3))
        self.git("branch", "first")
        for branch, rival, armor in (("main", "other", 1), ("other", "first", 5)):
            self.git("checkout", branch)
            self.git("merge", rival, status=1)
            self.save(level(hp=4, armor=armor))
        self.git("merge", "main")
        self.assertEqual(self.text(), level(hp=4, armor=5))

    def test_edits_follow_an_entity_and_a_file_that_were_moved(self):
        self.save(level(**{f"m{n}": {} for n in range(20)}))
        self.git("checkout", "-b", "other")
        self.save(self.text().replace('"hp": 1', '"hp": 9').replace('"m0": {}', '"m0": {"parent": "orc"}'))
        self.git("checkout", "main")
        self.kiln("mv", f"{LEVEL}#orc", "boss", cwd=self.project)
        self.kiln("mv", LEVEL, "fort.scene.json", cwd=self.project)
        self.commit()
        self.git("merge", "other")
        self.bake("--strict")
        entities = self.dump()
        self.assertEqual((entities["boss"]["components"]["Health"]["hp"], entities["m0"]["parent"]), (9, "boss"))
