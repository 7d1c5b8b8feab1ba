"""Small files that ask for much, under a cap on memory."""

import json
import os
import random
import resource
import struct
import subprocess

from cache_entries import bomb_for
from cache_server import MockServer
from gltf_models import add_accessor, add_clip, as_glb, model
from limited_project import LimitsTest, black_png, capped, needs_cap, placing, points, using, with_nesting, zeros
from support import KILN, KilnTest, files_in, named, scene


class Bombs(LimitsTest):
    def test_prefabs_that_multiply_in_ways_that_show_only_as_they_expand(self):
        self.write("m.gltf", model(*[{"name": f"n{number}"} for number in range(1000)]))
        self.write("small.prefab.json", named("e0"))
        for keys in ({"overrides": {"e0": None}}, {"overrides": {"e0": {"$from": "small.prefab.json"}}}):
            with self.subTest(keys):
                self.write_chain(9, named(*[f"e{number}" for number in range(50)]), count=50, **keys)
                self.assert_refused("prefab_entities", 1048576, "p4.prefab.json")
        self.write_chain(2, placing("m.gltf", 40), count=40)
        self.assert_refused("prefab_entities", 1048576, "p2.prefab.json")

        self.write("main.scene.json", placing("p1.prefab.json", 1000))
        self.assert_refused("layer_entities", 33554432, "main.scene.json")
        every_node = {f"n{number}": {"$from": "p1.prefab.json"} for number in range(1000)}
        self.write("main.scene.json", placing("m.gltf", overrides=every_node))
        self.assert_refused("prefab_entities", 1048576, "main.scene.json")

    def test_instances_that_each_replace_something_else(self):
        self.write("p.prefab.json", named(*map(str, range(50_000))))
        self.write("small.prefab.json", {"kiln": 1})
        self.write("main.scene.json", scene({
            str(n): {"from": "p.prefab.json", "overrides": {str(n): {"$from": "small.prefab.json"}}}
            for n in range(1000)}))
        self.assert_refused("layer_entities", 33554432, "main.scene.json")

    def test_former_ids_that_multiply(self):
        self.set_limits(layer_mib=64)
        short = [f"old{number}" for number in range(64)]
        for count, id_length, former in ((50_000, 0, short), (2000, 20_000, short), (4000, 0, "x" * 1_000_000)):
            self.write("p.prefab.json", named(*(f"e{number}" + "x" * id_length for number in range(count))))
            self.write("main.scene.json", placing("p.prefab.json", renamed_from=former))
            self.assert_refused("layer_mib", 64, "main.scene.json")

    def test_few_entities_with_long_ids_or_large_values(self):
        self.write_chain(2, named(*map(str, range(10_000))), prefix="x" * 1_000_000)
        self.assert_refused("prefab_mib", 256, "p2.prefab.json")
        self.write("p1.prefab.json", {"kiln": 1, "components": {"Step": [{}] * 100_000}})
        self.write("main.scene.json", placing("p1.prefab.json", 30_000))
        self.assert_refused("layer_mib", 16384, "main.scene.json")

    def test_a_layer_that_is_included_many_times_counts_once(self):
        self.write("a.layer.json", named(*map(str, range(1000))))
        self.write("main.scene.json", scene({}, include=["a.layer.json", "./a.layer.json", "*.layer.json"] * 3000))
        self.assertIn(" 1,000 entities", self.bake(**capped()).stderr)

    def test_deep_json_in_every_kind_of_file(self):
        deep = with_nesting({"kiln": 1, "value": "DEEP"}, 100_000)
        text = "[" * 100_000 + "]" * 100_000
        cases = [("a.layer.json", deep, scene({}, include=["a.layer.json"])),
                 ("a.prefab.json", deep, placing("a.prefab.json")), ("a.blob.json", deep, using("a.blob.json")),
                 ("a.gltf", with_nesting(model({"extras": "DEEP"}), 100_000), placing("a.gltf")),
                 *(("a.gltf", model({"extras": extras}), placing("a.gltf"))
                   for extras in (text, {"Step": text}, {"Light": text}, {"Light.color": text})),
                 ("a.glb", as_glb(model({"extras": json.loads("[" * 300 + "]" * 300)})), placing("a.glb")),
                 ("main.scene.json", deep, deep), ("kiln.json", deep, named("a"))]
        for number, (file, content, main) in enumerate(cases):
            with self.subTest(file, number=number):
                self.write(file, content)
                self.write("main.scene.json", main)
                self.assert_refused("json_nesting", 256, file, has_line=file != "a.glb")

    def test_structs_that_multiply(self):
        self.write("main.scene.json", named("a"))
        self.write("game.fbs", 'include "kiln.fbs"; struct S0 { x: byte; }\n' + "".join(
            f"struct S{n} {{ a: S{n - 1}; b: S{n - 1}; }}\n" for n in range(1, 60)) + "table T (component) { s: S59; }")
        self.assertIn("past the limit of", self.errors()[0]["message"])

    def test_huge_counts_in_small_models(self):
        sparse = points(40_000_000)
        sparse["accessors"][-1]["sparse"] = {"count": 1, "indices": {"bufferView": 0, "componentType": 5125},
                                             "values": {"bufferView": 0}}
        morphs = points(30_000)
        morphs["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 1}] * 2000
        clip = add_clip(model({"name": "a"}), "Clip", ("a", "scale", "LINEAR", [0], [[1, 1, 1]]))
        clip["animations"][0]["samplers"][0].update(input=zeros(clip, 2 ** 31 - 1, "SCALAR"))
        instances = model({"mesh": 0})
        instances["nodes"][0]["extensions"] = {
            "EXT_mesh_gpu_instancing": {"attributes": {"SCALE": zeros(instances, 2 ** 31 - 1)}}}
        meshopt = model({"mesh": 0})
        meshopt["bufferViews"][0]["extensions"] = {"EXT_meshopt_compression": {
            "buffer": 0, "byteLength": 36, "mode": "ATTRIBUTES", "count": 2_000_000_000, "byteStride": 256}}
        draco = points(3)
        stream = b"DRACO\2\2\0\0\0\0" + struct.pack("<I", 2 ** 31 - 1)
        view = draco["accessors"][add_accessor(draco, [[byte] for byte in struct.unpack("<8H", stream + b"\0")], "H")]
        draco["meshes"][0]["primitives"][0]["extensions"] = {
            "KHR_draco_mesh_compression": {"bufferView": view["bufferView"], "attributes": {"POSITION": 0}}}
        one_file = points(40_000_000)
        one_file["buffers"] += [{"uri": "./" * n + "m.bin", "byteLength": 1 << 20} for n in range(50)] * 99
        self.write("m.bin", bytes(1 << 20))
        self.write("main.scene.json", placing("m.gltf"))
        for number, document in enumerate((points(40_000_000), sparse, morphs, clip, instances, meshopt, draco,
                                           one_file)):
            with self.subTest(number):
                self.write("m.gltf", document)
                self.assert_refused("model_mib", 256, "m.gltf")

    def test_nodes_that_are_no_tree(self):
        self.write("main.scene.json", placing("m.gltf"))
        diamonds = [{"children": [2 * (n // 2) + 2, 2 * (n // 2) + 3]} for n in range(120)] + [{}, {}]
        ring = [{"children": [1]}, {"children": [0]}]
        for nodes, message in ((diamonds, "already a child"), (ring, "cycle|ancestor")):
            self.write("m.gltf", model(*nodes))
            self.assertRegex(self.errors()[0]["message"], message)

    def test_images_that_claim_to_be_huge(self):
        side = 16000
        jpeg = b"\xff\xd8\xff\xc0" + struct.pack(">HBHHB", 11, 8, side, side, 1) + b"\1\x11\0\xff\xd9"
        webp = b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0" + (side - 1).to_bytes(3, "little") * 2
        ktx2 = b"\xabKTX 20\xbb\r\n\x1a\n" + struct.pack("<4I", 0, 1, side, side) + bytes(60)
        for name, content in (("a.png", black_png(side, side, False)), ("a.jpg", jpeg), ("a.webp", webp),
                              ("a.ktx2", ktx2)):
            with self.subTest(name):
                self.write(name, content)
                self.write("main.scene.json", using(name))
                self.assert_refused("image_mib", 256, name, has_line=False)

    def test_links_to_folders_that_multiply(self):
        self.write("main.scene.json", named("a"))
        for level in range(30):
            (self.project / f"d{level}").mkdir()
            for name in "ab":
                (self.project / f"d{level}" / name).symlink_to(f"../d{level + 1}")
        self.assertIn("links lead to one folder in more than the limit of 256 ways", self.errors()[0]["message"])

    @needs_cap
    def test_cache_entries_that_unpack_to_a_gibibyte_get_no_memory(self):
        self.write("a.bin", bytes(range(256)) * 1000)
        self.write("main.scene.json", using("a.bin"))
        server = MockServer(self)
        self.bake("--remote-cache", server.url)
        clean = files_in(self.out)
        for kind in ("object", "record"):
            for path in [path for path in server.files if path.endswith(kind)]:
                server.files[path] = bomb_for(server.files[path])
            for path in self.default_cache.rglob(f"*.{kind}"):
                path.write_bytes(bomb_for(path.read_bytes()))
            with subprocess.Popen([KILN, "bake", "project", "-o", kind, "--remote-cache", server.url, "--json"],
                                  cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                  **capped()) as process:
                report = json.load(process.stdout)
                peak_kib = os.wait4(process.pid, 0)[2].ru_maxrss
            self.assertLess(peak_kib, 1 << 19)
            self.assertGreater(report["steps"]["run"], 0)
            self.assertEqual(files_in(self.folder / kind), clean)


@needs_cap
class MemoryCap(LimitsTest):
    def test_a_bake_and_a_pack_work_with_any_number_of_jobs(self):
        for number in range(200):
            self.write(f"{number}.layer.json", named(str(number)))
        self.write("main.scene.json", scene({}, include=["*.layer.json"]))
        for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            for jobs in (1, 64, 1024):
                self.bake("--no-cache", "-j", jobs, **capped(kind=kind))
                self.kiln("pack", "out", "-o", "a.kpack", "-j", jobs, **capped(kind=kind))

    def test_the_threads_that_wait_for_a_shared_cache_fit_too(self):
        self.write("main.scene.json", scene({}, include=["*.layer.json"]))
        for name in "abc":
            self.write(f"{name}.layer.json", named(name))
        self.assertRegex(self.bake("--remote-cache", MockServer(self).url, **capped(200)).stderr, "^Baked")

    def test_no_cap_makes_a_texture_encoder_crash(self):
        self.write("a.png", black_png(8, 8))
        self.write("main.scene.json", using("a.png"))
        self.write("kiln.json", {"kiln": 1, "import": [{"match": "**", "textures": "astc"}]})
        statuses = {subprocess.run([KILN, "check", self.project, "--no-cache"], capture_output=True, timeout=900,
                                   **capped(mib, resource.RLIMIT_DATA)).returncode for mib in range(16, 200, 6)}
        self.assertEqual(statuses, {0, 1})

    def test_running_out_of_memory_is_an_error_that_leaves_the_output(self):
        self.write("main.scene.json", named("a"))
        self.bake()
        before = files_in(self.out)
        self.write("p.prefab.json", named(*map(str, range(5000))))
        self.write("m.gltf", points(8_000_000))
        self.write("a.png", black_png(8192, 8192))
        for main in (placing("p.prefab.json", 5000), placing("m.gltf"), using("a.png")):
            for kind, jobs in ((resource.RLIMIT_AS, 64), (resource.RLIMIT_DATA, 1)):
                self.write("main.scene.json", main)
                (error,) = self.errors("-j", jobs, mib=200, kind=kind)
                self.assertRegex(error["message"], r'^out of memory in the step "[a-z ]+" for ".+": '
                                                   "this needs more than the 200 MiB that `ulimit` allows the process$")
                self.assertEqual(files_in(self.out), before)


class Packs(KilnTest):
    @needs_cap
    def test_a_pack_of_nothing_but_zeros_opens_with_the_default_allowance(self):
        self.write("game.fbs", "table Uses (component) { file: kiln.Asset (lazy); }")
        for number in range(9):
            os.truncate(self.write(f"{number}.bin", bytes([number])), 64 << 20)
        self.write("a.scene.json", scene({f"e{n}": {"components": {"Uses": {"file": f"{n}.bin"}}} for n in range(9)}))
        self.bake("--no-cache")
        self.kiln("pack", "out", "-o", "zeros.kpack", "--level", 1)
        self.kiln("verify", "zeros.kpack", **capped())
        self.assertEqual((self.folder / "zeros.kpack").stat().st_size >> 20, 64, "one file is stored, and pays for all")

        self.write("z.bin", random.Random(1).randbytes(1 << 20))
        self.write("z.scene.json", using("z.bin"))
        self.bake("--no-cache")
        self.kiln("pack", "out", "-o", "mixed.kpack", "--level", 1)
        self.kiln("verify", "mixed.kpack", **capped())
        self.assertEqual((self.folder / "mixed.kpack").stat().st_size >> 20, 1, "a later file pays too")
