"""`--watch` bakes after every change that can matter, and after no other."""

import json
import os
import shutil
import signal
import subprocess
import time

from running import PATIENCE, held_output, start, wait_until
from support import KilnTest, named, scene

# Long enough for a bake that should not happen to be seen. On a slow machine it may be missed, but nothing fails.
QUIET = 0.6

NO_INOTIFY = {
    "none at all": "int inotify_init1(int) { errno = EMFILE; return -1; }",
    "no watches left": "int inotify_add_watch(int, const char*, unsigned) { errno = ENOSPC; return -1; }",
}


class WatchTest(KilnTest):
    def watch(self, *arguments):
        """Starts watching, by default `project` into `out`. Returns the first bake's report."""
        self.log = self.folder / "reports.jsonl"
        self.said = self.folder / "said.txt"
        self.seen = 0
        with self.log.open("w") as reports, self.said.open("w") as said:
            self.process = start(self, *(arguments or ["bake", "project", "-o", "out"]), "--watch", "--json",
                                 stdout=reports, stderr=said)
        return self.next_report()

    def reports(self):
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]

    def next_report(self):
        wait_until(lambda: len(self.reports()) > self.seen or self.process.poll() is not None, "it bakes")
        self.assertIsNone(self.process.poll(), self.said.read_text())
        self.seen += 1
        return self.reports()[self.seen - 1]

    def expect(self, *ids):
        """Waits for a bake that gives these entities."""
        while not (self.next_report()["ok"] and list(self.dump()) == list(ids)):
            pass

    def expect_error(self, text):
        while not any(text in f"{found['file']}: {found['message']}" for found in self.next_report()["diagnostics"]):
            pass

    def expect_no_bake(self):
        time.sleep(QUIET)
        self.assertEqual(len(self.reports()), self.seen, self.said.read_text())


class Changes(WatchTest):
    def test_saves_in_place_by_rename_and_with_the_old_size_and_date(self):
        path = self.write("a.scene.json", named("one"))
        self.assertTrue(self.watch()["ok"])
        self.write("a.scene.json", named("two"))
        self.expect("two")
        for id in ("red", "tan"):
            self.write("a.scene.json.new", named(id)).replace(path)
            self.expect(id)
        old = path.stat()
        self.write("a.scene.json", named("sky"))
        os.utime(path, ns=(old.st_atime_ns, old.st_mtime_ns))
        self.expect("sky")

    def test_carries_on_after_errors(self):
        self.write("kiln.json", {"kiln": 1, "bake": ["a.scene.json"]})
        self.write("a.scene.json", "{")
        self.assertFalse(self.watch()["ok"])
        self.write("a.scene.json", named("one"))
        self.expect("one")
        self.write("kiln.json", "{,")
        self.expect_error("kiln.json")
        (self.project / "kiln.json").unlink()
        self.expect("one")
        self.write("kiln.json", {"kiln": 1, "schemas": ["game.fbs"]})
        self.expect_error("game.fbs")
        self.write("game.fbs", "")
        self.expect("one")

    def test_a_missing_file_appears_in_folders_that_did_not_exist(self):
        self.write("kiln.json", {"kiln": 1, "bake": ["a.scene.json"]})
        self.write("a.scene.json", scene({"box": {"from": "kits/wood/crate.glb"}}))
        self.assertFalse(self.watch()["ok"])
        (self.project / "kits").mkdir()
        self.assertFalse(self.next_report()["ok"])
        self.copy_model("crate.glb", to="kits/wood/crate.glb")
        self.expect("box")

    def test_globs_see_new_deleted_and_renamed_files_and_folders(self):
        self.write("a.scene.json", named("base", include=["layers/**/*.layer.json"]))
        self.write("layers/b.layer.json", named("b"))
        self.watch()
        self.write("layers/deep/er/c.layer.json", named("c"))
        self.expect("b", "base", "c")
        (self.project / "layers/deep").rename(self.project / "layers/moved")
        self.expect("b", "base", "c")
        self.write("layers/moved/er/c.layer.json", named("d"))
        self.expect("b", "base", "d")
        (self.project / "layers/b.layer.json").unlink()
        self.expect("base", "d")

    def test_the_project_appears_and_is_replaced(self):
        self.project.rmdir()
        self.assertFalse(self.watch()["ok"])
        self.write("a.scene.json", named("one"))
        self.expect("one")
        self.project.rename(self.folder / "old")
        self.expect_error("project")
        self.write("a.scene.json", named("two"))
        self.expect("two")

    def test_a_single_file_gains_a_project(self):
        self.write("scenes/a.scene.json", scene({"box": {"from": "crate.glb"}}))
        self.copy_model("crate.glb")
        self.assertFalse(self.watch("bake", "project/scenes/a.scene.json", "-o", "out")["ok"])
        self.write("kiln.json", {"kiln": 1})
        self.expect("box")

    def test_a_links_target_changes_and_so_does_the_link(self):
        self.write("kiln.json", {"kiln": 1, "bake": ["a.scene.json"]})
        self.write(".store/1/a.json", named("one"))
        self.write(".store/2/a.json", named("two"))
        (self.project / ".store/current").symlink_to("1")
        (self.project / "a.scene.json").symlink_to(".store/current/a.json")
        self.watch()
        self.write(".store/1/a.json", named("edited"))
        self.expect("edited")
        (self.project / ".store/next").symlink_to("2")
        (self.project / ".store/next").replace(self.project / ".store/current")
        self.expect("two")

    def test_a_save_during_a_bake_is_not_lost(self):
        self.write("a.scene.json", named("one"))
        self.watch()
        for name, content, ids in [("a.scene.json", named("known", include=["*.layer.json"]), ["b", "known"]),
                                   ("c.layer.json", named("found"), ["b", "found", "second"])]:
            with self.subTest(name):
                with held_output(self.out) as wait_for_bake:
                    self.write("b.layer.json", named("b"))
                    if name == "c.layer.json":
                        self.write(name, named("c"))
                    self.write("a.scene.json", named("second", include=["*.layer.json"]))
                    wait_for_bake()
                    self.write(name, content)
                self.expect(*ids)

    def test_a_burst_ends_in_the_right_output_after_few_bakes(self):
        self.write("a.scene.json", named(include=["**/*.layer.json"]))
        self.watch()
        ids = [f"e{number:03}" for number in range(300)]
        for id in ids:
            self.write(f"{id[:3]}/{id}.layer.json", named(id))
        self.expect(*ids)
        self.assertLess(len(self.reports()), 50)

    def test_polls_where_inotify_fails(self):
        compiler = shutil.which("c++") or self.skipTest("there is no C++ compiler")
        for cause, function in NO_INOTIFY.items():
            with self.subTest(cause):
                library = self.folder / f"{len(cause)}.so"
                subprocess.run([compiler, "-shared", "-fPIC", "-x", "c++", "-", "-o", library], check=True, text=True,
                               input=f'#include <errno.h>\nextern "C" {function}')
                self.write("a.scene.json", named("one"))
                os.environ["LD_PRELOAD"] = str(library)
                os.environ["ASAN_OPTIONS"] += ":verify_asan_link_order=0"
                self.watch()
                del os.environ["LD_PRELOAD"]
                self.write("a.scene.json", named("two"))
                self.expect("two")
                self.process.kill()
                self.assertEqual(self.said.read_text().count("warning: inotify failed"), 1)


class Restraint(WatchTest):
    def test_files_that_cannot_matter_start_no_bake(self):
        self.write("a.scene.json", named("one"))
        self.write("notes.txt", "old")
        self.watch()
        for name in ("notes.txt", ".a.scene.json.swp", "a.scene.json~", "#a.scene.json#", "gate.blend1", ".git/index"):
            self.write(name, "new")
        self.expect_no_bake()

    def test_its_own_files_in_the_project_make_no_loop(self):
        for output in ("project/build/baked", "project"):
            with self.subTest(output):
                self.out = self.folder / output
                self.write("a.scene.json", named("one"))
                self.watch("bake", "project", "-o", output, "--cache", "project/cache", "--trace", "project/t.json")
                self.expect_no_bake()
                self.write("a.scene.json", named("two"))
                while '"two"' not in (self.next_report() and self.kiln("dump", output).stdout):
                    pass
                time.sleep(QUIET)
                self.seen = len(self.reports())
                self.expect_no_bake()
                self.process.kill()


class Ending(WatchTest):
    def test_check_watches_too_until_ctrl_c(self):
        self.write("a.scene.json", named("one"))
        self.assertTrue(self.watch("check", "project")["ok"])
        self.write("a.scene.json", "{")
        self.expect_error("a.scene.json")
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(PATIENCE), -signal.SIGINT)

    def test_ends_when_its_reader_has_gone(self):
        self.write("a.scene.json", named("one"))
        process = start(self, "bake", "project", "-o", "out", "--watch", "--json")
        self.assertTrue(json.loads(process.stdout.readline())["ok"])
        process.stdout.close()
        self.write("a.scene.json", named("two"))
        self.assertEqual(process.wait(PATIENCE), 0)
