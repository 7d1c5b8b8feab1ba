"""`kiln pack`, and packs and patches as the other commands read them."""

import json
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


def damage(path):
    content = path.read_bytes()
    path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))


class PackTest(KilnTest):
    def bake_rocks(self, cells=3, in_each=4, **more):
        """A row of cells with rocks at random, which are the same in every call, and `more` entities."""
        dice = random.Random(1)
        rocks = {f"rock{cell}_{number}": rock(cell * 10 + dice.uniform(0, 9), dice.uniform(0, 9))
                 for cell in range(cells) for number in range(in_each)}
        self.copy_model("crate.glb")
        self.write("a.scene.json", scene({**rocks, **more}, cell_size=10))
        self.bake()

    def bake_blobs(self, blobs):
        """`blobs` has the bytes of each, by path."""
        self.write("game.fbs", 'include "kiln.fbs"; table Note (component) { text: kiln.Asset; }')
        for path, content in blobs.items():
            self.write(path, content)
        notes = {f"note{number}": {"components": {"Note": {"text": path}}} for number, path in enumerate(blobs)}
        self.write("a.scene.json", scene(notes))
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
        self.bake_rocks(cells=40, in_each=5)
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

        self.bake_blobs({"empty.txt": ""})
        for options in ([], ["--store"]):
            self.pack("a.kpack", *options)
            self.assertIn("1 asset", self.kiln("verify", "a.kpack").stdout)

    def test_a_catalog_that_compresses_too_well_to_be_believed_is_stored(self):
        self.write("a.scene.json", scene({}))
        self.bake()
        self.pack("v0.kpack")
        self.write("a.scene.json", scene({"idea": {"section": "a" * 1_500_000}}))
        self.bake()

        self.assertGreater(len(self.pack("v1.kpack")), 1_500_000)
        self.pack("p.kpack", "--base", "v0.kpack")
        self.kiln("verify", "v1.kpack")
        self.kiln("verify", "v0.kpack", "--patch", "p.kpack")

    def test_replacing_one_keeps_its_permissions_and_links(self):
        self.bake_blobs({})
        link = self.folder / "latest.kpack"
        link.symlink_to("a.kpack")
        self.pack(link)
        (self.folder / "a.kpack").chmod(0o640)
        self.pack(link, "--store")

        self.assertTrue(link.is_symlink())
        self.assertEqual(link.stat().st_mode & 0o777, 0o640)

    def assert_no_larger_than_tar(self):
        tar = subprocess.run("tar -C out -c . | zstd -3", shell=True, cwd=self.folder, check=True, capture_output=True)
        self.assertLessEqual(len(self.pack("a.kpack")), len(tar.stdout))

    @needs_zstd
    def test_a_world_is_no_larger_than_tar_and_zstd(self):
        self.bake_rocks(cells=10, in_each=150)
        self.assert_no_larger_than_tar()

    def test_large_blobs_that_are_nearly_the_same_cost_one(self):
        shared = random.Random(1).randbytes(1_500_000)
        self.bake_blobs({f"{number}.bin": shared[:number] + b"changed" + shared[number + 7:] for number in range(3)})
        self.assertLess(len(self.pack("a.kpack")), 1_520_000)
        self.kiln("verify", "a.kpack")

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
        self.pack("p2.kpack", "--base", "v0.kpack", "--base", "p1.kpack")

        self.assertEqual(self.position_of("stone", "v0.kpack"), [1, 0, 1])
        self.assertEqual(self.position_of("stone", "--patch", "p1.kpack", "v0.kpack"), [2, 0, 1])
        both = ["v0.kpack", "--patch", "p1.kpack", "--patch", "p2.kpack"]
        self.assertEqual(self.position_of("stone", *both), [-30, 0, 1])
        self.kiln("pack", *both, "--base", "v0.kpack", "-o", "both.kpack")
        self.assertEqual(self.position_of("stone", "v0.kpack", "--patch", "both.kpack"), [-30, 0, 1])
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

        before, after = json.loads(self.kiln("inspect", "old", "--json").stdout)["id"], self.inspect()["id"]
        self.assertEqual(json.loads(self.kiln("inspect", "p1.kpack", "--json").stdout), {"base": before, "id": after})
        self.assertEqual(self.kiln("inspect", "p1.kpack").stdout, f"A patch from content {before} to {after}\n")

        [former] = files_in(self.folder / "old").keys() - files_in(self.out).keys()
        for name in (former, "catalog.kiln"):
            damage(self.folder / "old" / name)
            self.assertIn(f"old/{name} is damaged", self.refused("verify", "old", "--patch", "p1.kpack"))

    def test_a_file_that_has_little_of_its_former_self_does_not_need_it(self):
        dice = random.Random(1)
        former = dice.randbytes(5000)
        self.bake_blobs({"a.bin": former})
        self.out.rename(self.folder / "old")
        self.bake_blobs({"a.bin": former[:200] + dice.randbytes(2000)})
        self.pack("p.kpack", "--base", "old")

        shutil.rmtree(self.folder / "old/blobs")
        self.kiln("verify", "old", "--patch", "p.kpack")

    def test_a_moved_file_is_a_difference_from_its_former_self(self):
        former = random.Random(1).randbytes(50_000)
        self.bake_blobs({"a.bin": former})
        self.pack("v0.kpack")
        (self.project / "a.bin").unlink()
        self.write("kiln.json", {"kiln": 1, "moved": {"a.bin": "b.bin"}})
        self.bake_blobs({"b.bin": former + b"!"})

        self.assertLess(len(self.pack("p.kpack", "--base", "v0.kpack")), 1000)
        self.kiln("verify", "v0.kpack", "--patch", "p.kpack")

    def test_their_size_does_not_grow_with_the_catalog(self):
        self.bake_rocks(cells=400, in_each=1, stone=rock(1))
        self.pack("v0.kpack")
        # The hashes in the catalog alone take 400 * 24 bytes, which do not compress.
        for x, held, most in ((2, "1 section", 600), (-5, "2 sections", 1500)):
            self.bake_rocks(cells=400, in_each=1, stone=rock(x))
            report = self.kiln("pack", "out", "--base", "v0.kpack", "-o", "p.kpack").stderr
            self.assertIn(f": {held}, 0 blobs and the catalog", report)
            self.assertLess((self.folder / "p.kpack").stat().st_size, most)
            self.assertEqual(self.position_of("stone", "v0.kpack", "--patch", "p.kpack"), [x, 0, 1])


class Failures(PackTest):
    def setUp(self):
        super().setUp()
        self.write("a.scene.json", scene({name: {"section": name} for name in ("cellar", "hall")}))
        self.bake()
        self.former = self.pack("packs/a.kpack")

    def assert_untouched(self):
        self.assertEqual(files_in(self.folder / "packs"), {"a.kpack": self.former})

    def test_damaged_input_is_named_and_not_packed(self):
        section = min((self.out / "sections").iterdir())
        damage(section)
        for options in ([], ["--store"]):
            message = self.refused("pack", "out", "-o", "packs/a.kpack", *options)
            self.assertRegex(message, rf"{section.name} \(section (cellar|hall) of a.scene.json\) is damaged")
        self.assert_untouched()

    def test_a_failed_write_leaves_the_former_pack(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.assertIn("cannot write", self.refused("pack", "out", "-o", "packs/a.kpack", preexec_fn=limit_files))
        self.assert_untouched()

    def test_no_input_is_replaced(self):
        self.pack("p.kpack", "--base", "out")
        section = "out/" + min(name for name in files_in(self.out) if name.startswith("sections"))
        before = files_in(self.folder)
        for *arguments, name in (["pack", "out", "--base", "packs/a.kpack", "packs/a.kpack"],
                                 ["pack", "out", "--base", "out", "--base", "p.kpack", "p.kpack"],
                                 ["pack", "packs/a.kpack", "--base", "out", "packs/a.kpack"],
                                 ["pack", "out", "--patch", "p.kpack", "p.kpack"],
                                 ["pack", "out", "out/catalog.kiln"],
                                 ["export", "packs/a.kpack", "packs/a.kpack"],
                                 ["export", "out", section]):
            self.assertIn(f"would replace {name}", self.refused(*arguments, "-o", f"./{name}", status=2))
        self.assertEqual(files_in(self.folder), before)

    def test_only_a_pack_or_an_empty_file_is_replaced(self):
        os.mkfifo(self.folder / "pipe")
        for name in ("pipe", "packs", "new/"):
            self.assertIn("not a regular file", self.refused("pack", "out", "-o", name))
        self.assertIn("standard output", self.refused("pack", "out", "-o", "-", status=2))

        notes = self.write("notes.txt", "mine")
        self.assertIn("it is not a pack", self.refused("pack", "out", "-o", notes))
        self.assertEqual(notes.read_text(), "mine")
        self.assertEqual(self.pack(self.write("empty", "")), self.former)

    def test_a_short_pack_and_a_missing_one(self):
        (self.folder / "short.kpack").write_bytes(self.former[:-1])
        self.assertIn(f"fewer than the {len(self.former)} bytes", self.refused("dump", "short.kpack"))
        self.assertIn("there is no pack none.kpack", self.refused("dump", "none.kpack"))

    def test_wrong_levels(self):
        for options in (["--level", 0], ["--level", 20], ["--level", "x"], ["--level", 3, "--store"]):
            self.assertIn("--level", self.refused("pack", "out", "-o", "b.kpack", *options, status=2))
