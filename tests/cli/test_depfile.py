"""`--depfile` and `--stamp`, as real Make and Ninja read them."""

import os
import shutil
import subprocess
import time
import unittest

from running import PATIENCE, held_output, start
from support import KILN, KilnTest, named

AWKWARD_NAMES = ["two words", "größe", "no#1 US$5", "a:b: c", "Bob's (old) & [new]", "50%=b;c|d", "back\\slash",
                 "new\nline"]


class Cases:
    """A subclass has `tool`, and `write_rule(command)`, which makes `stamp` by the command."""

    def setUp(self):
        super().setUp()
        self.write("kiln.json", {"kiln": 1, "bake": ["a.scene.json"]})
        self.write("a.scene.json", named("base", include=["layers/*.layer.json"]))
        self.write("layers/b.layer.json", named("b"))
        self.home = self.folder
        self.use("bake project -o out")

    def use(self, arguments):
        self.write_rule(f"echo KILN''RAN && '{KILN}' {arguments} --depfile rule.d --stamp stamp")

    def build(self, succeeds=True):
        """Returns whether kiln ran."""
        result = subprocess.run([self.tool], cwd=self.home, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(result.returncode == 0, succeeds, result.stdout + result.stderr)
        time.sleep(0.02)  # the next edit must be dated later
        return "KILNRAN" in result.stdout

    def expect(self, *ids):
        self.assertTrue(self.build(), "it did not bake")
        self.assertEqual(list(self.dump()), list(ids))
        self.assertFalse(self.build(), "it baked twice")

    def test_edited_new_deleted_and_renamed_files(self):
        self.expect("b", "base")
        self.write("layers/b.layer.json", named("edited"))
        self.expect("base", "edited")
        self.write("layers/c.layer.json", named("c"))
        self.expect("base", "c", "edited")
        (self.project / "layers/b.layer.json").unlink()
        self.expect("base", "c")
        old = self.folder / "old.json"
        old.write_text('{"kiln": 1, "entities": {"old": {}}}')
        os.utime(old, (1e9, 1e9))
        old.replace(self.project / "layers/c.layer.json")
        self.expect("base", "old")

    def test_an_edit_that_changes_no_output_bakes_once_and_another_file_never(self):
        notes = self.write("notes.txt", "")
        self.expect("b", "base")
        self.write("layers/b.layer.json", '{"kiln": 1, "entities": {"b": {}}} // a comment')
        self.expect("b", "base")
        notes.write_text("more")
        self.assertFalse(self.build())

    def test_a_missing_file_appears_in_a_new_folder(self):
        (self.project / "extra").mkdir()
        self.write("a.scene.json", named("base", include=["extra/new/*.layer.json"]))
        self.expect("base")
        self.write("extra/new/c.layer.json", named("c"))
        self.expect("base", "c")

    def test_a_failure_is_tried_again(self):
        self.expect("b", "base")
        self.write("layers/b.layer.json", "{")
        self.assertTrue(self.build(succeeds=False))
        self.assertTrue(self.build(succeeds=False))
        self.write("layers/b.layer.json", named("mended"))
        self.expect("base", "mended")

    def test_deleted_output_is_baked_again(self):
        self.expect("b", "base")
        shutil.rmtree(self.out)
        self.expect("b", "base")

    def test_the_target_of_a_dangling_link_appears(self):
        self.write("elsewhere/notes.txt", "")
        (self.project / "layers/c.layer.json").symlink_to("../elsewhere/c.json")
        self.expect("b", "base")
        self.write("elsewhere/c.json", named("c"))
        self.expect("b", "base", "c")

    def test_a_project_appears_above_a_single_file(self):
        self.write("../loose/inner/a.scene.json", named("a"))
        self.use("bake loose/inner/a.scene.json -o out")
        self.assertTrue(self.build())
        self.write("../loose/kiln.json", {"kiln": 1})
        self.assertTrue(self.build())
        self.assertIn("inner/a.scene.json", self.kiln("inspect", "out").stdout)

    def test_awkward_names(self):
        for name in AWKWARD_NAMES:
            self.write(f"layers/{name}.layer.json", named())
        self.expect("b", "base")
        for name in AWKWARD_NAMES:
            with self.subTest(name):
                self.write(f"layers/{name}.layer.json", named())
                self.expect("b", "base")
        for name in AWKWARD_NAMES:
            (self.project / f"layers/{name}.layer.json").unlink()
        self.expect("b", "base")

    def test_a_save_during_the_bake_is_baked_by_the_next_build(self):
        with held_output(self.out) as wait_for_bake:
            process = start(self, program=self.tool)
            wait_for_bake()
            self.write("layers/b.layer.json", named("late"))
            time.sleep(0.02)
        self.assertEqual(process.wait(PATIENCE), 0)
        self.expect("base", "late")

    def test_generate_follows_includes(self):
        self.write("game.fbs", 'include "parts/side.fbs";\ntable Team (component) { side: Side; }')
        self.write("parts/side.fbs", 'include "kiln.fbs";\nenum Side : ubyte { Ally }')
        self.use("generate project/game.fbs -o generated")
        self.assertEqual([self.build(), self.build()], [True, False])
        self.write("parts/side.fbs", 'include "kiln.fbs";\nenum Side : ubyte { Ally, Enemy }')
        self.assertEqual([self.build(), self.build()], [True, False])
        self.assertIn("Enemy", (self.folder / "generated/parts/side.hpp").read_text())


@unittest.skipUnless(shutil.which("make"), "there is no make")
class Make(Cases, KilnTest):
    tool = "make"

    def write_rule(self, command):
        (self.home / "Makefile").write_text(f"stamp:\n\t@{command}\n-include rule.d\n")

    def test_with_everything_inside_the_project(self):
        self.home = self.project
        self.write("kiln.json", {"kiln": 1})
        self.use("bake -o baked --cache cache --trace trace.json")
        self.out.symlink_to("project/baked")
        self.expect("b", "base")
        self.write("layers/b.layer.json", named("edited"))
        self.expect("base", "edited")


@unittest.skipUnless(shutil.which("ninja"), "there is no ninja")
class Ninja(Cases, KilnTest):
    tool = "ninja"

    def write_rule(self, command, target="stamp"):
        (self.home / "build.ninja").write_text(f"rule kiln\n  command = {command}\n  description = kiln\n"
                                               f"  depfile = rule.d\n  restat = 1\nbuild {target}: kiln\n")

    def test_without_a_stamp_the_rule_is_for_the_catalog(self):
        self.write_rule(f"echo KILN''RAN && '{KILN}' bake project -o out --depfile rule.d", "out/catalog.kiln")
        self.expect("b", "base")
        self.write("layers/b.layer.json", named("b"))
        self.expect("b", "base")
        self.write("layers/c.layer.json", named("c"))
        self.expect("b", "base", "c")


class Usage(KilnTest):
    def test_the_target_is_escaped(self):
        self.write("a.scene.json", named("one"))
        self.bake("--depfile", "rule.d", "--stamp", r"a b#c$d:e\f\ g")
        self.assertEqual((self.folder / "rule.d").read_text().split("\n")[0], r"a\ b\#c$$d\:e\f\\\ g: " + "\\")

    def test_a_target_that_only_make_would_misread_gets_a_warning_under_make(self):
        self.write("a.scene.json", named("one"))
        elsewhere = {name: value for name, value in os.environ.items() if name != "MAKELEVEL"}
        for stamp, level, warns in (("a=b", "1", True), ("a%b", "1", True), ("a=b", None, False), ("ab", "1", False)):
            result = self.bake("--depfile", "rule.d", "--stamp", stamp,
                               env={**elsewhere, "MAKELEVEL": level} if level else elsewhere)
            self.assertEqual("will not see its rule" in result.stderr, warns)
            self.assertEqual((self.folder / "rule.d").read_text().split(":")[0], stamp)

    def test_contradictions(self):
        self.assertIn("--depfile", self.bake("--stamp", "stamp", status=2).stderr)
        self.assertIn("--watch", self.bake("--depfile", "rule.d", "--watch", status=2).stderr)

    def test_a_depfile_that_cannot_be_written_fails_and_leaves_no_stamp(self):
        self.write("a.scene.json", named("one"))
        self.assertIn("cannot write project", self.bake("--depfile", "project", "--stamp", "stamp", status=1).stderr)
        self.assertFalse((self.folder / "stamp").exists())
