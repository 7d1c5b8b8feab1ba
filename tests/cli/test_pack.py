"""`kiln pack`, and packs and patches as the other commands read them."""

import os
import random
import resource
import shutil
import subprocess
import unittest

from support import CORPUS, KilnTest, files_in, needs_corpus, parse_dump, scene

needs_zstd = unittest.skipUnless(shutil.which("zstd"), "zstd is not on the PATH")


def rock(x, z=1):
    return {"from": "crate.glb", "components": {"Transform": {"position": [x, 0, z]}}}


class PackTest(KilnTest):
    def bake_rocks(self, cells=3, in_each=4, **more):
        """A row of cells with rocks at random, which are the same in every call, and `more` entities."""
        dice = random.Random(1)
        rocks = {f"rock{cell}_{number}": rock(cell * 10 + dice.uniform(0, 9), dice.uniform(0, 9))
                 for cell in range(cells) for number in range(in_each)}
        self.copy_model("crate.glb")
        self.write("a.scene.json", scene({**rocks, **more}, cell_size=10))
        self.bake()

    def pack(self, name, *arguments, **options):
        """Packs `out`, and returns the file's bytes."""
        self.kiln("pack", "out", "-o", name, *arguments, **options)
        return (self.folder / name).read_bytes()

    def position_of(self, entity, *address):
        return parse_dump(self.kiln("dump", *address).stdout)[entity]["position"]

    def refused(self, *arguments, status=1, **options):
        result = self.kiln(*arguments, status=status, **options)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def damage_a_section(self):
        path = min((self.out / "sections").iterdir())
        path.write_bytes(path.read_bytes()[:-1] + b"\xff")
        return path.name


class Packs(PackTest):
    def test_every_reader_sees_what_it_sees_in_the_folder(self):
        self.bake_rocks()

        def readings(out):
            self.kiln("export", out, "-o", "a.glb")
            texts = [self.kiln(command, out, *options).stdout
                     for command, *options in (["dump"], ["inspect", "--json"], ["run", "--frames", 2, "--dump"])]
            return texts, self.kiln("verify", out).stdout.removeprefix(out), (self.folder / "a.glb").read_bytes()

        expected = readings("out")
        self.pack("small.kpack")
        self.pack("stored.kpack", "--store")
        shutil.rmtree(self.out)
        for name in ("small.kpack", "stored.kpack"):
            self.assertEqual(readings(name), expected)

    def test_a_stored_one_has_each_file_on_a_64_byte_boundary(self):
        self.bake_rocks()
        pack = self.pack("a.kpack", "--store")
        for name, content in files_in(self.out).items():
            self.assertEqual(pack.index(content) % 64, 0, name)

    def test_its_bytes_depend_on_neither_threads_nor_the_form_of_the_input(self):
        self.bake_rocks(cells=40, in_each=20)
        expected = self.pack("a.kpack", "-j", 1)
        self.assertEqual(self.pack("b.kpack", "-j", 5), expected)

        self.pack("c.kpack", "--store")
        self.kiln("pack", "c.kpack", "-o", "c.kpack")
        self.assertEqual((self.folder / "c.kpack").read_bytes(), expected)

    def test_a_higher_level_is_smaller(self):
        self.bake_rocks(in_each=100)
        self.assertLess(len(self.pack("a.kpack", "--level", 16)), len(self.pack("b.kpack", "--level", 1)))

    def test_content_with_no_files_and_with_an_empty_one(self):
        self.write("a.scene.json", scene({}))
        self.bake()
        self.pack("a.kpack")
        self.assertIn("0 entities", self.kiln("verify", "a.kpack").stdout)

        self.write("game.fbs", 'include "kiln.fbs"; table Note (component) { text: kiln.Asset; }')
        self.write("empty.txt", "")
        self.write("a.scene.json", scene({"note": {"components": {"Note": {"text": "empty.txt"}}}}))
        self.bake()
        for options in ([], ["--store"]):
            self.pack("a.kpack", *options)
            self.assertIn("1 asset", self.kiln("verify", "a.kpack").stdout)

    def assert_no_larger_than_tar(self):
        tar = subprocess.run("tar -C out -c . | zstd -3", shell=True, cwd=self.folder, check=True, capture_output=True)
        self.assertLessEqual(len(self.pack("a.kpack")), len(tar.stdout))

    @needs_zstd
    def test_a_world_is_no_larger_than_tar_and_zstd(self):
        self.bake_rocks(cells=10, in_each=500)
        self.assert_no_larger_than_tar()

    @needs_zstd
    @needs_corpus
    def test_nor_is_a_real_kit(self):
        self.kiln("bake", CORPUS / "kits/kaykit-city", "-o", "out", "--no-cache")
        self.assert_no_larger_than_tar()


class Patches(PackTest):
    def test_they_stack_and_can_be_flattened(self):
        self.bake_rocks(stone=rock(1))
        self.pack("v0.kpack")
        self.bake_rocks(stone=rock(2))
        self.pack("p1.kpack", "--base", "v0.kpack")
        self.bake_rocks(stone=rock(-30))
        self.pack("p2.kpack", "--base", "v0.kpack", "--patch", "p1.kpack")

        self.assertEqual(self.position_of("stone", "v0.kpack"), [1, 0, 1])
        self.assertEqual(self.position_of("stone", "--patch", "p1.kpack", "v0.kpack"), [2, 0, 1])
        both = ["v0.kpack", "--patch", "p1.kpack", "--patch", "p2.kpack"]
        self.assertEqual(self.position_of("stone", *both), [-30, 0, 1])
        self.kiln("pack", *both, "-o", "flat.kpack")
        self.assertEqual((self.folder / "flat.kpack").read_bytes(), self.pack("v2.kpack"))

        self.assertEqual(self.refused("dump", "v0.kpack", "--patch", "p2.kpack", "--patch", "p1.kpack"),
                         "error: p2.kpack is out of order: it must come after p1.kpack\n")
        self.assertIn("p1.kpack is for another base", self.refused("run", "v2.kpack", "--patch", "p1.kpack"))
        self.assertIn("p1.kpack is a patch, and cannot be opened alone", self.refused("verify", "p1.kpack"))
        self.assertIn("p3.kpack: No such file", self.refused("dump", "out", "--patch", "p3.kpack"))

    def test_a_folder_serves_as_a_base(self):
        self.bake_rocks(stone=rock(1))
        self.pack("v0.kpack")
        shutil.copytree(self.out, self.folder / "old")
        self.bake_rocks(stone=rock(2))

        self.assertEqual(self.pack("p1.kpack", "--base", "old"), self.pack("same.kpack", "--base", "v0.kpack"))
        self.assertEqual(self.position_of("stone", "old", "--patch", "p1.kpack"), [2, 0, 1])

    def test_their_size_does_not_grow_with_the_catalog(self):
        self.bake_rocks(cells=400, in_each=2, stone=rock(1))
        self.pack("v0.kpack")
        # The hashes in the catalog alone take 400 * 24 bytes, which do not compress.
        for x, held, most in ((2, "1 section", 600), (-5, "2 sections", 1500)):
            self.bake_rocks(cells=400, in_each=2, stone=rock(x))
            report = self.kiln("pack", "out", "--base", "v0.kpack", "-o", "p.kpack").stderr
            self.assertIn(f": {held}, 0 blobs and the catalog", report)
            self.assertLess((self.folder / "p.kpack").stat().st_size, most)
            self.assertEqual(self.position_of("stone", "v0.kpack", "--patch", "p.kpack"), [x, 0, 1])


class Failures(PackTest):
    def setUp(self):
        super().setUp()
        self.bake_rocks()
        self.former = self.pack("packs/a.kpack")

    def assert_untouched(self):
        self.assertEqual(files_in(self.folder / "packs"), {"a.kpack": self.former})

    def test_damaged_input_is_named_and_not_packed(self):
        name = self.damage_a_section()
        for options in ([], ["--store"]):
            message = self.refused("pack", "out", "-o", "packs/a.kpack", *options)
            self.assertRegex(message, rf"{name} \(section \d,0 of a.scene.json\) is damaged")
        self.assert_untouched()

    def test_a_failed_write_leaves_the_former_pack(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.assertIn("cannot write", self.refused("pack", "out", "-o", "packs/a.kpack", preexec_fn=limit_files))
        self.assert_untouched()

    def test_a_patch_does_not_replace_its_base(self):
        message = self.refused("pack", "out", "--base", "packs/a.kpack", "-o", "packs/./a.kpack", status=2)
        self.assertIn("would replace packs/a.kpack", message)
        self.assert_untouched()

    def test_only_a_regular_file_is_replaced(self):
        os.mkfifo(self.folder / "pipe")
        for name in ("pipe", "packs", "new/"):
            self.assertIn("not a regular file", self.refused("pack", "out", "-o", name))

    def test_a_short_pack_and_a_missing_one(self):
        (self.folder / "short.kpack").write_bytes(self.former[:-1])
        self.assertIn(f"fewer than the {len(self.former)} bytes", self.refused("dump", "short.kpack"))
        self.assertIn("there is no pack none.kpack", self.refused("dump", "none.kpack"))

    def test_wrong_levels(self):
        for options in (["--level", 0], ["--level", 20], ["--level", "x"], ["--level", 3, "--store"]):
            self.assertIn("--level", self.refused("pack", "out", "-o", "b.kpack", *options, status=2))
