"""The baked folder: it survives a killed bake, loses only stale files, and its damage is found."""

import shutil
import struct
import subprocess
import time

from support import KILN, KilnTest, files_in, scene


def row_of_crates(count, height):
    """Ten to a section. Every section depends on the height."""
    return scene({f"crate{x}": {"from": "crate.glb", "components": {"Transform": {"position": [x, height, 0]}}}
                  for x in range(count)}, cell_size=10)


class Rebaking(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("kiln.json", {"kiln": 1})
        self.copy_model("crate.glb")

    def test_stale_files_go_and_foreign_files_stay(self):
        self.write("a.scene.json", row_of_crates(30, height=1))
        self.bake()
        foreign = {"notes.txt": b"a", "sections/mine.ksection": b"b", "blobs/mine.kblob": b"c", "more/x.tmp": b"d"}
        for name, content in foreign.items():
            (self.out / name).parent.mkdir(exist_ok=True)
            (self.out / name).write_bytes(content)

        self.write("a.scene.json", scene({"alone": {}}))
        self.bake()
        self.kiln("bake", "project", "-o", "clean", "--no-cache")
        self.assertEqual(files_in(self.out), files_in(self.folder / "clean") | foreign)

    def kill_bake_when(self, is_time):
        """Returns whether the bake was still running then."""
        with subprocess.Popen([KILN, "bake", self.project, "-o", self.out], stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and not is_time():
                time.sleep(0.0002)
            process.kill()
            return process.wait() < 0

    def test_a_killed_bake_leaves_the_old_or_the_new(self):
        self.write("a.scene.json", row_of_crates(2000, height=1))
        self.bake()
        old = shutil.copytree(self.out, self.folder / "old")
        old_names = {path.name for path in old.glob("sections/*")}
        self.write("a.scene.json", row_of_crates(2000, height=2))

        def new_names(pattern):
            return {path.name for path in self.out.glob(pattern)} - old_names

        moments = {
            "at once": lambda: True,
            "at the first new file": lambda: new_names("sections/*"),
            "halfway through the files": lambda: len(new_names("sections/*")) >= 100,
            "at the first finished section": lambda: new_names("sections/*.ksection"),
            "at the new catalog": lambda: (self.out / "catalog.kiln").read_bytes() != old_catalog,
        }
        old_catalog = (old / "catalog.kiln").read_bytes()
        kills = 0
        for moment, is_time in moments.items():
            with self.subTest(moment):
                shutil.rmtree(self.out)
                shutil.copytree(old, self.out)
                kills += self.kill_bake_when(is_time)
                self.kiln("verify", "out")
                heights = [entity["position"][1] for entity in self.dump().values()]
                self.assertIn(heights, ([1] * 2000, [2] * 2000))
                self.bake()
                self.assertEqual(len(list(self.out.glob("sections/*"))), len(old_names), "leftovers must go")
        self.assertGreater(kills, 0)


class Damage(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("kiln.json", {"kiln": 1})
        self.copy_model("floor.glb")
        self.write("a.scene.json", scene({"raft": {"from": "floor.glb",
                                                   "components": {"Velocity": {"linear": [123.25, 0, 0]}}}}))
        self.bake()
        self.files = {self.out / name: content for name, content in files_in(self.out).items()}
        self.assertEqual({path.suffix for path in self.files}, {".kiln", ".ksection", ".kblob"})

    def assert_verify_names(self, path):
        result = self.kiln("verify", "out", status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn(path.name, result.stderr)
        path.write_bytes(self.files[path])

    def test_sound_output_gets_one_line(self):
        self.assertRegex(self.kiln("verify", "out").stdout, r"\Aout is sound: 1 scene, 1 section, 1 entity, .*\n\Z")

    def test_a_flipped_byte(self):
        for path, content in self.files.items():
            for offset in [0, len(content) // 2, len(content) - 1]:
                with self.subTest(file=path.name, offset=offset):
                    path.write_bytes(content[:offset] + bytes([content[offset] ^ 0x10]) + content[offset + 1:])
                    self.assert_verify_names(path)

    def test_a_truncated_file(self):
        for path, content in self.files.items():
            for size in [0, len(content) - 1]:
                with self.subTest(file=path.name, size=size):
                    path.write_bytes(content[:size])
                    self.assert_verify_names(path)

    def test_a_missing_file(self):
        for path in self.files:
            with self.subTest(file=path.name):
                path.unlink()
                self.assert_verify_names(path)

    def test_every_fault_is_listed_and_a_bake_mends_them(self):
        spoiled = [path for path in self.files if path.suffix != ".kiln"]
        for path in spoiled:
            path.write_bytes(bytes(len(self.files[path])))
        self.assertEqual(self.kiln("verify", "out", status=1).stderr.count("error: "), len(spoiled))
        self.bake()
        self.kiln("verify", "out")

    def test_readers_refuse_a_damaged_column_unless_told_to_trust(self):
        [section] = self.out.glob("sections/*")
        section.write_bytes(self.files[section].replace(struct.pack("<f", 123.25), struct.pack("<f", 7)))
        for command in [["dump"], ["inspect"], ["export", "-o", "a.glb"], ["run"], ["run", "--frames", 0, "--dump"]]:
            with self.subTest(command):
                result = self.kiln(*command, "out", status=1)
                self.assertEqual(result.stdout, "")
                self.assertEqual(result.stderr.count("is damaged"), 1)
        self.assertIn('"linear": [7, 0, 0]', self.kiln("run", "out", "--trust", "--dump").stdout)

    def test_any_bytes_in_a_trusted_column_dump_as_json(self):
        self.write("game.fbs", """include "kiln.fbs";
            enum Side : ubyte { Ally, Enemy }  enum Can : ubyte (bit_flags) { Walk, Swim }
            table Odd (component) { text: string (capacity: 5); yes: bool; side: Side; can: Can; real: float;
                                    more: uint; name: kiln.Name; file: kiln.Asset; }""")
        self.write("a.scene.json", scene({"e": {"components": {"Odd": {"text": "MARK!"}}}}))
        self.bake()
        [section] = self.out.glob("sections/*")
        odd = struct.pack("<5sBBBfIQQ", b"a\xff\xc3\n!", 1, 9, 0x42, float("nan"), 0, 0xABC, 0xDEF)
        section.write_bytes(section.read_bytes().replace(b"MARK!".ljust(len(odd), b"\0"), odd))
        self.assertIn('{"text": "a\ufffd\ufffd\\n!", "yes": true, "side": 9, "can": ["Swim", 64], "real": null, '
                      '"more": 0, "name": "#0000000000000abc", "file": "#0000000000000def"}',
                      self.kiln("run", "out", "--trust", "--dump").stdout)
