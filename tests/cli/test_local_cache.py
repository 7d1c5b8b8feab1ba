"""The local cache: whatever becomes of its folder, a bake gives the bytes of a clean one."""

import json
import os
import re
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from cached_project import CachedProjectTest, damage_each
from support import BUILD_DIR, REPOSITORY, files_in

# Mounts made in such a namespace are private, need no root, and bind root too.
_UNSHARE = ["unshare", "--user", "--map-root-user", "--mount"]
needs_mounts = unittest.skipUnless(
    shutil.which("unshare") and subprocess.run([*_UNSHARE, "true"], capture_output=True).returncode == 0,
    "this system gives no mount namespace")


def after(script):
    """A wrapper that runs a shell script, and then the command, in a mount namespace."""
    return [*_UNSHARE, "sh", "-ec", script + '; exec "$@"', "sh"]


class SourceHash(unittest.TestCase):
    def test_it_covers_every_file_of_the_baker_under_a_name_without_its_folder(self):
        inputs = (BUILD_DIR / "baker/src/store/source_hash_inputs.cmake").read_text()
        names, paths, _ = (text.split(";") for text in re.findall(r"\[=\[(.*)\]=\]", inputs))
        sources = {path for part in ("baker", "runtime", "schemas") for path in (REPOSITORY / part).rglob("[!.]*")
                   if path.is_file() and path.suffix not in (".md", ".orig") and not path.name.endswith("~")}

        self.assertEqual(sources - {Path(path).resolve() for path in paths}, set())
        self.assertEqual([name for name in names if name.startswith(("/", ".."))], [])


class LocalCache(CachedProjectTest):
    def setUp(self):
        super().setUp()
        self.cache = self.default_cache

    def entries(self):
        return sorted(path for path in self.cache.glob("entries-v1/*/*") if path.suffix in (".object", ".record"))

    def disk_use(self):
        return sum(path.stat().st_blocks * 512 for path in self.entries())

    def test_a_second_bake_runs_no_step_and_loads_no_libcurl(self):
        self.assertGreater(self.steps_run(), 0)

        self.assertEqual(self.steps_run(LD_DEBUG="files"), 0)
        self.assertIn("libzstd", self.printed)
        self.assertNotIn("libcurl", self.printed)

    def test_the_default_folder_follows_the_xdg_rules(self):
        self.steps_run(XDG_CACHE_HOME="relative", HOME=str(self.folder / "home"))
        self.assertTrue((self.folder / "home/.cache/kiln/entries-v1/CACHEDIR.TAG").is_file())

        self.steps_run(XDG_CACHE_HOME="", HOME="")
        self.assertEqual(sorted(os.listdir(self.folder)), ["clean", "home", "out", "project"])

    def test_every_file_may_be_damaged_and_is_then_mended(self):
        for name, chosen in (("all", "*"), ("objects", "*.object"), ("records", "*.record")):
            with self.subTest(name):
                shutil.rmtree(self.cache, ignore_errors=True)
                self.steps_run()
                damage_each(sorted(path for path in self.cache.rglob(chosen) if path.is_file()))

                self.assertGreater(self.steps_run(), 0)
                self.assertEqual(self.steps_run(), 0)

    def test_any_one_entry_may_be_missing(self):
        shutil.rmtree(self.project)
        self.add_scenes(2)
        self.steps_run()
        for path in self.entries():
            with self.subTest(path.name):
                path.unlink()
                self.steps_run()

    def test_bakes_may_be_killed_at_any_moment(self):
        self.add_scenes(60)
        start = time.monotonic()
        self.steps_run()
        duration = time.monotonic() - start

        for moment in range(12):
            shutil.rmtree(self.cache)
            process = self.start()
            time.sleep(duration * moment / 12)
            process.kill()
            process.wait()
            self.steps_run()
        self.assertEqual(self.steps_run(), 0)

    def test_bakes_and_trims_may_run_at_once(self):
        self.add_scenes(60)
        sizes = ["1G", "1G", "99K"] * 2
        bakes = [self.start("--cache-size", size, out=f"out{number}") for number, size in enumerate(sizes)]
        while any(bake.poll() is None for bake in bakes[:3]):
            self.kiln("cache", "trim", "--cache-size", "200K")

        for bake in bakes:
            self.finish(bake)
        self.steps_run()

    def test_a_bake_keeps_it_within_its_size(self):
        self.add_scenes(60)
        self.steps_run()
        cap = self.disk_use() // 2

        self.steps_run("--cache-size", cap)
        self.assertTrue(cap / 2 < self.disk_use() <= cap)
        self.add_scenes(90)
        self.steps_run("--cache-size", cap)
        self.assertTrue(cap / 2 < self.disk_use() <= cap)

    def test_stats_count_the_disk_and_trim_spares_other_files(self):
        self.steps_run()
        (self.cache / "notes.txt").write_text("mine")
        count = len(self.entries())

        stats = json.loads(self.kiln("cache", "stats", "--json").stdout)
        self.assertEqual((stats["entries"], stats["size"]), (count, self.disk_use()))
        trimmed = json.loads(self.kiln("cache", "trim", "--cache-size", "0", "--json").stdout)
        self.assertEqual((trimmed["entries"], trimmed["removed"]["entries"]), (0, count))
        self.assertEqual(sorted(files_in(self.cache)), ["entries-v1/CACHEDIR.TAG", "entries-v1/usage", "notes.txt"])

    def test_a_folder_that_cannot_be_made_costs_one_warning(self):
        (self.folder / "file").write_text("")

        self.steps_run("--cache", "file/cache", warning="cannot write to the cache")

    @needs_mounts
    def test_a_read_only_folder_is_still_read(self):
        cold = self.steps_run()
        read_only = after("mount --bind -o ro .cache .cache")
        self.add_scenes(1)

        self.assertTrue(0 < self.steps_run(wrapper=read_only, warning="Read-only") < cold)

    @needs_mounts
    def test_a_full_disk_costs_one_warning(self):
        self.cache.mkdir(parents=True)
        for limit in ("size=4k", "size=40k", "nr_inodes=12"):
            with self.subTest(limit):
                self.steps_run(wrapper=after(f"mount -t tmpfs -o {limit} none .cache"), warning="disk is full")
