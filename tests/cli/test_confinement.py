"""Nothing that a project, an output folder or a cache holds makes the baker open a file outside them."""

import ctypes
import json
import os
import shutil
import struct

from cache_entries import content_of, with_content
from cache_server import MockServer
from gltf_models import TRIANGLE, gate, model
from png_images import png
from support import KilnTest, files_in, named, scene

SCHEMA = 'include "kiln.fbs";\ntable Uses (component) { file: kiln.Asset; to: kiln.Link; }\n'

# Each would be accepted if it were inside the project.
SENTINELS = {"a.prefab.json": b'{"kiln": 1}', "a.layer.json": b'{"kiln": 1}', "a.bin": TRIANGLE,
             "a.scene.json": json.dumps(named("x")).encode(), "a.gltf": json.dumps(gate()).encode(),
             "a.fbs": b"// nothing", "a.png": png(1, 1, lambda x, y: (0, 0, 0, 0))}


def with_buffer(uri):
    return model({"mesh": 0}) | {"buffers": [{"byteLength": len(TRIANGLE), "uri": uri}]}


def using(**fields):
    return scene({"a": {"components": {"Uses": fields}}})


def files_naming(path):
    """For each place in which a file can be named, the files of a project that names `path(suffix)` there."""
    placing_model = scene({"a": {"from": "m.gltf"}})
    return {
        "from a prefab": {"main.scene.json": scene({"a": {"from": path("prefab.json")}})},
        "from a model": {"main.scene.json": scene({"a": {"from": path("gltf")}})},
        "$from": {"m.gltf": gate(), "main.scene.json": scene(
            {"a": {"from": "m.gltf", "overrides": {"Door": {"$from": path("prefab.json")}}}})},
        "include": {"main.scene.json": scene({}, include=[path("layer.json")])},
        "include a glob": {"main.scene.json": scene({}, include=[path("laye?.json")])},
        "asset": {"main.scene.json": using(file=path("bin"))},
        "link": {"main.scene.json": using(to=path("scene.json") + "#x")},
        "schemas": {"kiln.json": {"kiln": 1, "schemas": ["game.fbs", path("fbs")]}},
        "bake": {"kiln.json": {"kiln": 1, "bake": [path("scene.json")]}},
        "bake a glob": {"kiln.json": {"kiln": 1, "bake": [path("scen?.json")]}},
        "moved": {"kiln.json": {"kiln": 1, "moved": {"old.bin": path("bin")}}},
        "schema include": {"game.fbs": f'include "{path("fbs")}";\n{SCHEMA}'},
        "buffer": {"m.gltf": with_buffer(path("bin")), "main.scene.json": placing_model},
        "image": {"m.gltf": gate() | {"images": [{"uri": path("png")}]}, "main.scene.json": placing_model},
    }


class ConfinementTest(KilnTest):
    """`outside` is a folder beside the project, which the kernel watches."""

    def setUp(self):
        super().setUp()
        self.outside = self.folder / "outside"
        self.outside.mkdir()
        for name, content in SENTINELS.items():
            (self.outside / name).write_bytes(content)
        self.write_plain_project()

        libc = ctypes.CDLL(None)
        self.events = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        self.addCleanup(os.close, self.events)
        all_events = 0xFFF
        self.assertGreater(libc.inotify_add_watch(self.events, bytes(self.outside), all_events), 0)

    def write_plain_project(self):
        (self.project / "m.gltf").unlink(missing_ok=True)
        self.write("kiln.json", {"kiln": 1, "schemas": ["game.fbs"], "bake": ["main.scene.json"]})
        self.write("game.fbs", SCHEMA)
        self.write("main.scene.json", named("a"))

    def touched(self):
        """The names in `outside` that have been opened, made, changed or removed since the last call."""
        try:
            events = os.read(self.events, 1 << 20)
        except BlockingIOError:
            return set()
        names = set()
        while events:
            size = struct.unpack_from("I", events, 12)[0]
            names.add(events[16:16 + size].rstrip(b"\0").decode())
            events = events[16 + size:]
        return names

    def tearDown(self):
        self.assertEqual(self.touched(), set())


class Paths(ConfinementTest):
    def check_everywhere(self, path, status=1):
        for place, files in files_naming(path).items():
            with self.subTest(place, path=path("*")):
                self.write_plain_project()
                for name, content in files.items():
                    self.write(name, content)
                # To name a file that is not read is no fault in "moved".
                self.bake("--strict", "--no-cache", status=(0, 1) if status and place == "moved" else status)

    def test_the_same_files_are_read_if_the_root_holds_them(self):
        shutil.copytree(self.outside, self.project / "inside")
        self.assertLessEqual(set(SENTINELS), self.touched())
        (self.project / "link").symlink_to("inside")
        self.check_everywhere(lambda suffix: f"link/a.{suffix}", status=0)

    def test_no_spelling_leads_outside(self):
        for start in ("../outside/", "x/../../outside/", "..\\outside\\", "%2e%2e%2Foutside%2f", "..%5Coutside%5C",
                      f"{self.outside}/", f"/{self.outside}/", f"file://{self.outside}/", f"C:{self.outside}/",
                      "\\" + f"{self.outside}/".replace("/", "\\"), f"{self.outside}/".replace("/", "%2F"),
                      "..\0/outside/", "..%00/outside/"):
            self.check_everywhere(lambda suffix: f"{start}a.{suffix}")

    def test_moved_cannot_name_a_path_outside(self):
        for moved in ({"../outside/a.bin": "game.fbs"}, {"a.bin": str(self.outside / "a.bin")}):
            self.write("kiln.json", {"kiln": 1, "moved": moved})
            self.assertIn("is outside the project's folder", self.bake(status=1).stderr)

    def test_no_link_leads_outside(self):
        (self.project / "folder").symlink_to("../outside")
        (self.project / "up").symlink_to("..")
        (self.project / "loop").symlink_to("loop")
        (self.project / "files").mkdir()
        for name in SENTINELS:
            (self.project / "files" / name).symlink_to(self.outside / name)
        for start in ("folder/", "up/outside/", "files/", "loop/"):
            self.check_everywhere(lambda suffix: f"{start}a.{suffix}")

    def test_a_pipe_is_not_waited_for(self):
        (self.project / "pipes").mkdir()
        for name in SENTINELS:
            os.mkfifo(self.project / "pipes" / name)
        self.check_everywhere(lambda suffix: f"pipes/a.{suffix}")

    def test_a_link_to_a_device_is_not_read(self):
        (self.project / "a.bin").symlink_to(os.devnull)
        self.write("main.scene.json", using(file="a.bin"))
        self.assertIn("leads outside", self.bake(status=1).stderr)

    def test_the_project_file_may_not_be_a_link_to_the_outside(self):
        (self.project / "kiln.json").unlink()
        (self.project / "kiln.json").symlink_to(self.outside / "a.layer.json")
        self.assertIn("leads outside", self.bake(status=1).stderr)


class PlantedLinks(ConfinementTest):
    def setUp(self):
        super().setUp()
        self.write("main.scene.json", scene({"a": {"from": "m.gltf"}}))
        self.write("m.gltf", gate())
        self.bake()
        self.clean = files_in(self.out)
        self.entries = self.default_cache / "entries-v1"

    def replace_files(self, folder):
        """Every other link dangles, so that writing through it would make a file."""
        for number, path in enumerate([path for path in folder.rglob("*") if path.is_file()]):
            path.unlink()
            path.symlink_to(self.outside / ("new" if number % 2 else "a.bin"))

    def replace_folder(self, folder):
        shutil.rmtree(folder, ignore_errors=True)
        folder.symlink_to(self.outside)

    def test_in_place_of_files_in_the_output_and_the_cache(self):
        self.replace_files(self.out)
        self.replace_files(self.default_cache)
        self.bake()
        self.assertEqual(files_in(self.out), self.clean)

    def test_in_place_of_a_folder_in_the_output(self):
        self.replace_folder(self.out / "blobs")
        self.assertIn("it is a symbolic link", self.bake(status=1).stderr)

    def test_in_place_of_the_caches_subfolders(self):
        for number in range(256):
            self.replace_folder(self.entries / f"{number:02x}")
        self.bake()
        self.assertIn(" 0 steps run", self.bake().stderr)
        self.kiln("cache", "trim", "--cache-size", "1")

    def test_in_place_of_the_caches_folder_of_entries(self):
        self.replace_folder(self.entries)
        self.assertRegex(self.bake().stderr, "warning: cannot use the cache: .* is a symbolic link")
        self.assertEqual(files_in(self.out), self.clean)
        self.kiln("cache", "trim", "--cache-size", "1", status=1)

    def test_among_generated_files(self):
        self.write("types/more.fbs", "table More {}")
        self.write("kiln.json", {"kiln": 1})
        generated = self.folder / "generated"
        self.kiln("generate", "project", "-o", generated)
        clean = files_in(generated)
        self.replace_files(generated)
        self.kiln("generate", "project", "-o", generated)
        self.assertEqual(files_in(generated), clean)

        self.replace_folder(generated / "types")
        self.assertIn("it is a symbolic link", self.kiln("generate", "project", "-o", generated, status=1).stderr)

    def test_a_pack_takes_in_nothing_that_its_catalog_does_not_vouch_for(self):
        self.replace_files(self.out / "blobs")
        self.kiln("pack", "out", "-o", "a.kpack", status=1)
        self.assertFalse((self.folder / "a.kpack").exists())
        self.touched()  # the runtime opens what a game's folder links to


class ForgedRecords(ConfinementTest):
    """Records that pass every checksum, with paths to the outside in place of others of the same length."""

    def setUp(self):
        super().setUp()
        self.write("in/outside/a.bin", TRIANGLE)
        self.write("m.gltf", with_buffer("in/outside/a.bin"))
        self.write("main.scene.json", scene({"a": {"from": "m.gltf"}}))
        self.server = MockServer(self)
        self.bake("--remote-cache", self.server.url)
        self.clean = files_in(self.out)
        self.forgeries = 0

    def forged(self, record, old=b"in/outside/a.bin", new=b"../outside/a.bin"):
        content = content_of(record)
        self.forgeries += old in content
        return with_content(record, content.replace(old, new))

    def bake_again(self, *arguments):
        """Returns how many steps ran."""
        report = json.loads(self.bake("--json", *arguments).stdout)
        self.assertEqual((report["diagnostics"], files_in(self.out)), ([], self.clean))
        return report["steps"]["run"]

    def test_in_the_local_cache(self):
        for path in self.default_cache.rglob("*.record"):
            path.write_bytes(self.forged(path.read_bytes()))
        self.assertGreater(self.forgeries, 0)
        self.assertGreater(self.bake_again(), 0)

    def test_in_the_shared_cache(self):
        records = {path: entry for path, entry in self.server.files.items() if path.endswith(".record")}
        self.server.files.update({path: self.forged(entry, b"same", b"same") for path, entry in records.items()})
        self.assertEqual(self.bake_again("--cache", "second", "--remote-cache", self.server.url), 0)

        self.server.files.update({path: self.forged(entry) for path, entry in records.items()})
        self.assertGreater(self.bake_again("--cache", "third", "--remote-cache", self.server.url), 0)

    def test_in_the_list_of_the_outputs_files(self):
        name = min(name for name in self.clean if name.startswith("blobs/")).encode()
        escape = b"blobs/../../outside".ljust(len(name) - len("a.bin"), b"/") + b"a.bin"
        for path in self.default_cache.rglob("*.record"):
            path.write_bytes(self.forged(path.read_bytes(), name, escape))
        self.assertGreater(self.forgeries, 0)
        self.bake_again()
