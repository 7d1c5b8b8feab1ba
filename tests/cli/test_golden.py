"""The same input gives the same bytes. The dev preset runs this file too, with Clang, against the same hash."""

import json
import os
import shutil

import golden
from cache_server import Nginx, needs_nginx
from support import KilnTest


class Golden(KilnTest):
    def setUp(self):
        super().setUp()
        golden.write_project(self.project)

    def assert_golden(self, *arguments, **options):
        """Bakes into an empty folder, and returns the counts of steps."""
        shutil.rmtree(self.out, ignore_errors=True)
        report = json.loads(self.bake("--strict", "--json", *arguments, **options).stdout)
        self.assertEqual(golden.hash_of(self.out), golden.expected_hash(),
                         "if baked bytes are meant to change, run this again with KILN_UPDATE_GOLDEN=1")
        return report["steps"]

    def test_any_number_of_threads(self):
        if os.environ.get("KILN_UPDATE_GOLDEN"):
            self.bake("--strict", "--no-cache")
            golden.HASH_FILE.write_text(golden.hash_of(self.out) + "\n")
        for threads in (1, 2, 7):
            self.assert_golden("--no-cache", "-j", threads)

    def test_however_the_allocator_fills_memory(self):
        for fill in ("85", "170"):
            filling = {"MALLOC_PERTURB_": fill, "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
            self.assert_golden("--no-cache", env=os.environ | filling)

    def test_with_a_cold_and_a_warm_cache(self):
        self.assertEqual(self.assert_golden("--cache", "steps")["cached"], 0)
        self.assertEqual(self.assert_golden("--cache", "steps")["run"], 0)

    @needs_nginx
    def test_through_a_shared_cache(self):
        shared = ("--remote-cache", Nginx(self).url)
        self.assertEqual(self.assert_golden("--cache", "one machine", *shared)["cached"], 0)
        self.assertEqual(self.assert_golden("--cache", "another", *shared)["run"], 0)

    def test_with_some_steps_run_and_others_cached(self):
        self.assert_golden("--cache", "steps")
        for name in ("models/bc.gltf", "camp.prefab.json", "layers/night.layer.json", "world.scene.json"):
            with self.subTest(name):
                text = (self.project / name).read_text()
                self.write(name, text + "\n")
                self.assertGreater(self.assert_golden("--cache", "steps")["cached"], 0)
