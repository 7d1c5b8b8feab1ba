"""Which steps an edit runs again. Every bake here is also compared with a clean one."""

import json
import mmap
import os
import shutil
import struct
import subprocess
import threading
import time

from authoring import SCHEMA, AuthoringTest, at
from gltf_models import TRIANGLE, add_accessor, model
from png_images import png
from support import BUILD_DIR, KILN, REPOSITORY, files_in, scene

RULES = [{"match": "models/*", "textures": "bc"}]


def painted_model(name):
    document = model({"name": name, "mesh": 0})
    document["buffers"][0]["uri"] = f"{name}.bin"
    uvs = add_accessor(document, [[0, 0], [1, 0], [0, 1]])
    document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = uvs
    document["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": {"index": 0}}
    return document | {"textures": [{"source": 0}], "images": [{"uri": f"{name}.png"}]}


class IncrementalTest(AuthoringTest):
    """The layer `west` places a prefab of a prefab of the rock, and `east` the tree, each in a cell of its own."""

    command = KILN
    environment = {}

    def setUp(self):
        super().setUp()
        self.write_settings()
        for shade, name in enumerate(["rock", "tree"]):
            self.write(f"models/{name}.gltf", painted_model(name))
            self.write(f"models/{name}.bin", TRIANGLE)
            self.write(f"models/{name}.png", png(4, 4, lambda x, y: (shade * 99, x, y, 255)))
        self.write_inner(hp=10)
        self.write("outer.prefab.json", {"kiln": 1, "entities": {"inner": {"from": "inner.prefab.json"}}})
        self.write("layers/west.layer.json", scene({"cairn": {"from": "outer.prefab.json", **at(-5)}}))
        self.write_east()
        self.write_scene({"king": {"components": {"Spawn": {}}}}, cell_size=10, include=["layers/*.layer.json"])

    def write_settings(self, *rules):
        self.write("kiln.json", {"kiln": 1, "bake": ["main.scene.json"], "import": [*RULES, *rules]})

    def write_inner(self, **health):
        prefab = {"kiln": 1, "from": "models/rock.gltf", "components": {"Health": health}}
        return self.write("inner.prefab.json", prefab)

    def write_east(self, **components):
        return self.write("layers/east.layer.json", scene({"oak": {"from": "models/tree.gltf", **at(5, **components)}}))

    def report(self, *arguments, status=0):
        result = subprocess.run([self.command, "bake", self.project, "--json", *arguments], cwd=self.folder,
                                env=os.environ | self.environment, capture_output=True, text=True, timeout=900)
        self.assertEqual(result.returncode, status, result.stderr)
        return json.loads(result.stdout)

    def rebake(self, status=0):
        """The subjects of the steps that ran, by kind. Sets `reasons`, `warnings` and the files that are `new`."""
        before = files_in(self.out)
        report = self.report("-o", self.out, "--cache", "steps", "--explain", status=status)
        shutil.rmtree(self.folder / "clean", ignore_errors=True)
        self.assertEqual(report["diagnostics"], self.report("-o", "clean", "--no-cache", status=status)["diagnostics"])
        after = files_in(self.out)
        self.assertTrue(after == (before if status else files_in(self.folder / "clean")), "the output is stale")

        self.assertEqual(len(report["explain"]), report["steps"]["run"])
        self.new = sorted(name.split("/")[0] for name in after if after[name] != before.get(name))
        self.warnings = [(d["file"], d["line"]) for d in report["diagnostics"] if d["severity"] == "warning"]
        self.reasons = {(step["kind"], step["subject"]): step["reason"] for step in report["explain"]}
        ran = {}
        for kind, subject in sorted(self.reasons):
            ran.setdefault(kind, []).append(subject)
        return ran

    def value(self, entity, component):
        return self.dump()[entity]["components"][component]


class Edits(IncrementalTest):
    def setUp(self):
        super().setUp()
        self.assertEqual(self.rebake()["cook model"], ["models/rock.gltf", "models/tree.gltf"])

    def test_no_edit_runs_no_step(self):
        self.assertEqual(self.rebake(), {})

    def test_new_times_on_the_same_content_run_no_step(self):
        for name, content in files_in(self.project).items():
            self.write(name, content)
        self.assertEqual(self.rebake(), {})

    def test_a_limit_cooks_models_again_only_if_it_is_theirs(self):
        settings = json.loads((self.project / "kiln.json").read_text())
        for limits, is_cooked in (({"layer_entities": 99}, False), ({"model_mib": 99}, True)):
            self.write("kiln.json", settings | {"limits": limits})
            self.assertEqual("cook model" in self.rebake(), is_cooked)

    def test_an_authored_mesh_that_cannot_be_drawn_is_cached_like_any_blob(self):
        self.write("box.blob.json", {"kiln": 1, "type": "kiln.Mesh", "value": {"bounds_max": [1, 1, 1]}})
        for hp in (1, 2):
            self.write_east(MeshInstance={"mesh": "box.blob.json"}, Health={"hp": hp})
            ran = self.rebake()
        self.assertEqual(ran["resolve layer"], ["layers/east.layer.json"])

    def test_a_fresh_clone_in_another_folder_runs_no_step(self):
        clone = shutil.copytree(self.project, self.folder / "else/where", copy_function=shutil.copy)
        shutil.rmtree(self.project)
        self.project, self.out = clone, self.folder / "else/out"

        self.assertEqual(self.rebake(), {})
        self.assertIn("catalog.kiln", self.new)

    def test_going_back_to_an_earlier_state_runs_no_step(self):
        self.write_inner(hp=11)
        self.rebake()
        self.write_inner(hp=10)
        self.assertEqual(self.rebake(), {})

    def test_a_sidecar_buffer_cooks_its_model(self):
        self.write("models/rock.bin", struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0.5, 2, 0))
        ran = self.rebake()

        self.assertEqual(ran["cook model"], ["models/rock.gltf"])
        self.assertIn("models/rock.bin", self.reasons["cook model", "models/rock.gltf"])
        self.assertNotIn("cook texture", ran)
        self.assertEqual(self.new, ["blobs", "catalog.kiln"])

    def test_a_repainted_image_cooks_one_texture_and_writes_no_section(self):
        self.write("models/tree.png", png(4, 4, lambda x, y: (0, 200, 0, 255)))
        ran = self.rebake()

        self.assertEqual(len(ran["cook texture"]), 1)
        self.assertNotIn("write section", ran)
        self.assertNotIn("sections", self.new)

    def test_a_prefab_of_a_prefab_reaches_the_layers_that_place_it(self):
        self.write_inner(hp=11)
        ran = self.rebake()

        self.assertEqual(self.value("cairn/inner", "Health")["hp"], 11)
        self.assertEqual(ran["resolve placeable"], ["inner.prefab.json", "outer.prefab.json"])
        self.assertEqual(ran["resolve layer"], ["layers/west.layer.json"])
        self.assertNotIn("cook model", ran)
        self.assertEqual(self.new, ["catalog.kiln", "sections"])

    def test_a_value_in_a_layer_writes_one_section_and_links_nothing(self):
        self.write_east(Health={"hp": 3})
        ran = self.rebake()

        self.assertEqual(ran["resolve layer"], ["layers/east.layer.json"])
        self.assertEqual(len(ran["write section"]), 1)
        self.assertNotIn("link scene", ran)
        self.assertEqual(self.new, ["catalog.kiln", "sections"])

    def test_a_default_in_an_included_schema(self):
        self.write("kiln.json", {"kiln": 1, "bake": ["main.scene.json"], "import": RULES, "schemas": ["game.fbs"]})
        self.write("game.fbs", 'include "more/speed.fbs";' + SCHEMA)
        self.write_east(Speed={})
        for top in (3, 4):
            self.write("more/speed.fbs", f"table Speed (component) {{ top: int = {top}; }}")
            ran = self.rebake()

            self.assertEqual(self.value("oak", "Speed"), {"top": top})
            self.assertNotIn("cook texture", ran)

    def test_an_import_setting_cooks_the_models_that_it_matches_and_no_others(self):
        self.write_settings({"match": "models/t*", "quantize": True})
        self.assertEqual(self.rebake()["cook model"], ["models/tree.gltf"])
        self.assertIn("blobs", self.new)

    def test_a_glob_gains_and_loses_a_file(self):
        added = self.write("layers/north.layer.json", scene({"pole": at(0, 0, 50)}))
        self.assertEqual(self.rebake()["resolve layer"], ["layers/north.layer.json", "main.scene.json"])
        self.assertIn("pole", self.dump())

        added.unlink()
        (self.project / "layers/east.layer.json").unlink()
        self.assertEqual(self.rebake()["resolve layer"], ["main.scene.json"])
        self.assertEqual(list(self.dump()), ["cairn", "cairn/inner", "king"])

    def test_a_file_that_nothing_reads_runs_no_step(self):
        self.write("layers/notes.txt", "to do")
        self.assertEqual(self.rebake(), {})

    def test_a_missing_file_is_created(self):
        self.write_east(Uses={"file": "sounds/wind.ogg"})
        self.rebake(status=1)
        self.write("sounds/wind.ogg", "whoosh")

        self.assertIn("layers/east.layer.json", self.rebake()["resolve layer"])
        self.assertIn(b"whoosh", files_in(self.out).values())

    def test_a_file_that_a_successful_step_did_not_find_is_created(self):
        # A URI is tried decoded, and then as it is written.
        self.write("models/rock.gltf", json.dumps(painted_model("rock")).replace("rock.bin", "a%20b.bin"))
        self.write("models/a%20b.bin", TRIANGLE)
        self.rebake()
        self.write("models/a b.bin", struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0.5, 2, 0))

        self.assertEqual(self.rebake()["cook model"], ["models/rock.gltf"])
        self.assertIn("blobs", self.new)

    def test_an_edit_that_keeps_size_and_time_is_seen(self):
        # Both at once and when the file is old enough for its times to be trusted.
        for hp, wait in ((11, 0), (12, 1.2)):
            time.sleep(wait)
            self.rebake()
            before = (self.project / "inner.prefab.json").stat()
            path = self.write_inner(hp=hp)
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
            time.sleep(wait)
            self.rebake()

            self.assertEqual((path.stat().st_size, path.stat().st_ino), (before.st_size, before.st_ino))
            self.assertEqual(self.value("cairn/inner", "Health")["hp"], hp)

    def test_a_second_edit_through_one_mapping_is_seen(self):
        # The kernel dates only the first.
        with self.write_inner(hp=11).open("r+b") as file, mmap.mmap(file.fileno(), 0) as mapping:
            at = mapping.find(b"11")
            mapping[at:at + 2] = b"12"
            time.sleep(1.2)
            self.rebake()
            mapping[at:at + 2] = b"13"
        self.rebake()

        self.assertEqual(self.value("cairn/inner", "Health")["hp"], 13)

    def test_a_folder_that_cannot_be_listed_is_an_error_and_is_not_remembered(self):
        # In a user namespace even root is bound by permissions.
        bound = ["unshare", "--user"] if os.geteuid() == 0 else []
        if subprocess.run([*bound, "true"], capture_output=True).returncode != 0:
            self.skipTest("this system gives no user namespace")
        layers = self.project / "layers"
        layers.chmod(0o300)
        self.addCleanup(layers.chmod, 0o700)
        time.sleep(1.2)

        refused = subprocess.run([*bound, KILN, "bake", self.project, "-o", self.out, "--cache", "steps"],
                                 cwd=self.folder, capture_output=True, text=True)

        self.assertEqual(refused.returncode, 1)
        self.assertIn("layers: error: cannot list the folder: Permission denied", refused.stderr)
        if not bound:
            layers.chmod(0o700)
        self.rebake()
        self.assertIn("oak", self.dump())

    def test_a_file_that_is_saved_during_bakes_leaves_nothing_wrong_in_the_cache(self):
        done = threading.Event()

        def save_again_and_again():
            while not done.wait(0.001):
                self.write_inner(hp=20 + time.monotonic_ns() // 1000 % 8)
        editor = threading.Thread(target=save_again_and_again)
        editor.start()
        try:
            for _ in range(15):
                bake = subprocess.run([KILN, "bake", self.project, "-o", self.out, "--cache", "steps"], cwd=self.folder,
                                      capture_output=True, text=True, timeout=900)
                self.assertIn(bake.returncode, (0, 1), bake.stderr)
        finally:
            done.set()
            editor.join()

        for hp in range(20, 28):
            self.write_inner(hp=hp)
            self.rebake()

    def test_a_comment_stops_at_the_steps_that_read_the_file(self):
        for name, readers in (("inner.prefab.json", {"check nesting", "resolve placeable"}),
                              ("layers/east.layer.json", {"resolve layer"}), ("models/rock.gltf", {"cook model"})):
            with self.subTest(name):
                self.write(name, ("\r\n" if "gltf" in name else "// why\r\n") + (self.project / name).read_text())
                ran = self.rebake()

                self.assertTrue(ran and set(ran) <= readers, ran)
                self.assertEqual({subject for kind, subject in self.reasons if kind != "check nesting"}, {name})
                self.assertEqual(self.new, [])

    def test_a_comment_in_the_settings_or_a_schema_runs_no_step(self):
        for name in ("kiln.json", "game.fbs"):
            self.write(name, "// why\n" + (self.project / name).read_text())
            self.assertEqual(self.rebake(), {})

    def test_warnings_come_from_the_cache_and_follow_their_lines(self):
        path = self.write_east(health={})
        self.rebake()
        self.assertEqual((self.rebake(), self.warnings), ({}, [("layers/east.layer.json", 1)]))
        self.report("--cache", "steps", "-o", self.out, "--strict", status=1)

        path.write_text("\n\n" + path.read_text())
        self.rebake()
        self.assertEqual(self.warnings, [("layers/east.layer.json", 3)])

    def test_an_id_pasted_into_a_second_layer_names_both_files_and_lines(self):
        self.write_scene({"pole": {}, "oak": {}}, "layers/north.layer.json")
        east = self.project / "layers/east.layer.json"
        for line in (1, 2):
            self.rebake(status=1)
            [error] = self.report("--cache", "steps", "-o", self.out, status=1)["diagnostics"]

            self.assertEqual({(place["file"], place["line"]) for place in [error, *error["notes"]]},
                             {("layers/east.layer.json", line), ("layers/north.layer.json", 3)})
            east.write_text("\n" + east.read_text())

    def test_padding_is_the_same_however_the_allocator_fills_memory(self):
        fields = "{ flag: ubyte; value: double; }"
        self.write("padded.fbs", f"table Padded (component) {fields} table Pads (component, buffer) {fields}"
                                 f"table Mood (component, shared) {fields}")
        value = {"flag": 7, "value": 1.5}
        self.write_east(Padded=value, Pads=[value], Mood=value)
        outputs = []
        for fill in ("85", "170"):
            # Blocks from glibc's cache for each thread are not filled.
            self.environment = {"MALLOC_PERTURB_": fill, "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
            self.report("--cache", f"steps{fill}", "-o", f"out{fill}")
            outputs.append(files_in(self.folder / f"out{fill}"))

        self.assertTrue(outputs[0] == outputs[1])
        self.assertEqual(b"".join(outputs[0].values()).count(struct.pack("<B7xd", 7, 1.5)), 3)


class CustomBakerCode(IncrementalTest):
    """With the command in probe/, whose bakers put the revision of their code into all that they make."""

    command = BUILD_DIR / "bin/kiln-probe"

    def setUp(self):
        super().setUp()
        self.write("probe.fbs", (REPOSITORY / "tests/cli/probe/probe.fbs").read_text())
        for name in ("note/tuning", "derive/tuning", "entity/tuning", "pass/tuning", "derive/attached",
                     "entity/attached"):
            self.write(f"{name}.txt", name)
        self.write("a.note", "note/tuning.txt")
        self.write_east(Probe={"file": "a.note"})
        self.rebake()

    def assert_own_steps_run(self, revision):
        ran = self.rebake()
        self.assertLessEqual({"import file", "derive blob", "write section"}, set(ran))
        self.assertFalse({"cook model", "cook texture", "resolve placeable", "link scene"} & set(ran), ran)
        self.assertEqual(self.value("oak", "Probed")["seen"].split()[0], revision)
        self.assertEqual(self.rebake(), {})

    def test_a_recompiled_command_runs_its_own_steps_again(self):
        self.command = BUILD_DIR / "bin/kiln-probe-rebuilt"
        self.assert_own_steps_run("3")

    def test_so_does_a_recompiled_library_in_the_same_place(self):
        self.environment = {"LD_LIBRARY_PATH": str(self.folder)}
        shutil.copy(BUILD_DIR / "probe_plugin1/libprobe_plugin.so", self.folder)
        self.assertEqual(self.rebake(), {})

        shutil.copy(BUILD_DIR / "probe_plugin2/libprobe_plugin.so", self.folder)
        self.assert_own_steps_run("2")

    def test_a_file_that_a_baker_did_not_find_is_created(self):
        self.write("entity/flag", "")
        ran = self.rebake()

        self.assertEqual((list(ran), len(ran["write section"])), (["bake scene", "write section"], 1))
        self.assertIn("flag", self.value("oak", "Probed")["seen"])

    def test_plain_kiln_does_not_take_a_custom_commands_sections_from_the_cache(self):
        self.write_east()
        self.rebake()
        self.assertIn("census@global", self.dump())
        self.command = KILN
        self.rebake()

        self.assertNotIn("census@global", self.dump())
