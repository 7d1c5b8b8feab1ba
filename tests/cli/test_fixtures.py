"""What Kiln 1.0 wrote, and programs written against it, work unchanged. See tests/fixtures/README.md."""

import hashlib
import json
import re
import shutil
import struct
import subprocess

from support import BUILD_DIR, REPOSITORY, KilnTest, files_in, named, parse_dump

FIXTURE = REPOSITORY / "tests/fixtures/1.0"
STORED = FIXTURE / "stored"
SCENE = ("--scene", "keep.scene.json")

# Of every file in FIXTURE. It never changes: a new release adds a folder.
FROZEN = "6da6b298f43a486cba070c91749e24260d9f32b2d7f92901c9352401026b97e3"


def flags_in(text):
    return {flag for line in re.findall(r"^ +(-\S+)", text, re.MULTILINE) for flag in line.split(",")}


class Frozen(KilnTest):
    def test_nobody_has_edited_the_fixture(self):
        digest = hashlib.sha256()
        for name, content in sorted(files_in(FIXTURE).items()):
            digest.update(f"{name}\n{len(content)}\n".encode() + content)
        self.assertEqual(digest.hexdigest(), FROZEN)

    def run_program(self, name, *arguments):
        result = subprocess.run([BUILD_DIR / "bin" / name, *arguments], capture_output=True, text=True, timeout=900)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"[1-9]\d+ checks passed\n$")

    def test_the_runtimes_program(self):
        self.kiln("bake", FIXTURE / "project", "-o", "out", "--strict")
        self.run_program("runtime-1.0", STORED, self.out, self.folder)

    def test_the_bakers_program(self):
        self.run_program("baker-1.0", FIXTURE, self.folder)

    def assert_has_all_of(self, actual, expected):
        """Later releases may add fields and components."""
        if isinstance(expected, dict):
            self.assertLessEqual(expected.keys(), actual.keys())
            for key, value in expected.items():
                self.assert_has_all_of(actual[key], value)
        else:
            self.assertEqual(actual, expected)

    def test_each_stored_form_and_a_fresh_bake_dump_as_they_did(self):
        self.kiln("bake", FIXTURE / "project", "-o", "out", "--strict")
        for source in (self.out, STORED / "baked", STORED / "compressed.kpack", STORED / "stored.kpack"):
            self.kiln("verify", source)
            for scene in ("keep", "yard"):
                with self.subTest(source.name, scene=scene):
                    expected = parse_dump((STORED / f"{scene}.jsonl").read_text(encoding="utf-8"))
                    actual = parse_dump(self.kiln("dump", source, "--scene", f"{scene}.scene.json").stdout)
                    self.assertEqual(list(actual), list(expected))
                    self.assert_has_all_of(actual, expected)

    def test_the_patch_applies_to_each_form(self):
        for base in ("baked", "compressed.kpack", "stored.kpack"):
            patched = (STORED / base, "--patch", STORED / "update.kpack")
            self.kiln("verify", *patched)
            entities = parse_dump(self.kiln("dump", *patched, *SCENE).stdout)
            self.assertEqual((entities["gate"]["components"]["Health"]["armor"], "ghost" in entities), (9, False))

    def test_every_command_keeps_its_flags(self):
        for line in (FIXTURE / "flags.txt").read_text().splitlines():
            command, flags = line.split(":")
            self.assertLessEqual(set(flags.split()), flags_in(self.kiln(*command.split(), "--help").stdout), command)

    def test_a_bake_replaces_stored_output(self):
        shutil.copytree(STORED / "baked", self.out)
        self.write("a.scene.json", named("alone"))
        self.bake()
        self.assertEqual(len(files_in(self.out)), 2)


class NewerVersions(KilnTest):
    """Each is refused as another version, and not as damage, whatever else has changed in it. saves_test.cpp has the
    same for saves."""

    def renumber(self, file, version=99):
        content = bytearray(file.read_bytes())
        content[8:12] = struct.pack("<I", version)
        file.write_bytes(content)

    def assert_refused(self, name, *arguments):
        said = self.kiln(*arguments, status=1).stderr
        self.assertRegex(said, rf"{name}.*version 99\b.*this Kiln reads (only )?version 1\b")

    def test_catalog(self):
        shutil.copytree(STORED / "baked", self.out)
        self.renumber(self.out / "catalog.kiln")
        for command in ("dump", "verify", "inspect"):
            self.assert_refused("catalog.kiln", command, "out")

    def test_section(self):
        shutil.copytree(STORED / "baked", self.out)
        for section in self.out.glob("sections/*"):
            self.renumber(section)
        self.assert_refused(r"\.ksection", "dump", "out", *SCENE)

    def test_pack_and_patch(self):
        for name in ("compressed.kpack", "update.kpack"):
            self.renumber(self.write(name, (STORED / name).read_bytes()))
        self.assert_refused("compressed.kpack", "verify", "project/compressed.kpack")
        self.assert_refused("update.kpack", "verify", STORED / "baked", "--patch", "project/update.kpack")

    def test_each_kind_of_json(self):
        for name in ("kiln.json", "crowd.scene.json", "layers/field.layer.json", "prefabs/guard.prefab.json",
                     "loot/chest.blob.json"):
            with self.subTest(name):
                shutil.copytree(FIXTURE / "project", self.project, dirs_exist_ok=True)
                file = self.write(name, {**json.loads((self.project / name).read_text()), "kiln": 99, "novelty": 1})
                before = file.read_bytes()
                self.assert_refused(name, "check", "project")
                self.assertNotIn("novelty\"", self.kiln("check", "project", status=1).stderr.split("\n")[0])
                self.assert_refused(file.name, "fmt", file)
                for command in (("diff", FIXTURE / "project" / name, file), ("merge", file, file, file)):
                    self.assertIn("version 99", self.kiln(*command, status=2).stderr)
                self.assertEqual(file.read_bytes(), before)
