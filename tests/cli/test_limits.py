"""The limits in docs/limits.md: each refuses with its name, can be changed, and holds under a memory cap."""

import json
import os
import re
import resource
import struct
import subprocess
import unittest
import zlib

from cache_entries import bomb_for
from cache_server import MockServer
from gltf_models import add_accessor, add_clip, as_glb, model
from json_schema_validator import faults
from support import BUILD_DIR, KILN, REPOSITORY, KilnTest, files_in, named, scene

IS_SANITIZED = re.search(r"^KILN_SANITIZE:\w+=\w", (BUILD_DIR / "CMakeCache.txt").read_text(), re.MULTILINE)
needs_cap = unittest.skipIf(IS_SANITIZED, "a sanitizer reserves terabytes of address space")

SCHEMA = """include "kiln.fbs";
table Uses (component) { file: kiln.Asset; }
table Step (component, buffer) { x: double; }
table Loot (blob) { n: int; }
"""


def documented_limits():
    """The default and the highest value of each, by key."""
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \| ([\d,]+) \|", (REPOSITORY / "docs/limits.md").read_text(), re.M)
    return {key: tuple(int(number.replace(",", "")) for number in numbers) for key, *numbers in rows}


def capped(mib=2048, kind=resource.RLIMIT_AS):
    """Options for running kiln."""
    return {} if IS_SANITIZED else {"preexec_fn": lambda: resource.setrlimit(kind, (mib << 20, mib << 20))}


def black_png(width, height, has_pixels=True):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = bytes((1 + (width + 7) // 8) * height if has_pixels else 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


def with_nesting(document, depth):
    """As text, with arrays that deep in place of the string "DEEP"."""
    return json.dumps(document).replace('"DEEP"', "[" * depth + "]" * depth)


def placing(path, count=1, prefix="e", **keys):
    return scene({f"{prefix}{number}": {"from": path, **keys} for number in range(count)})


def using(path):
    return scene({"a": {"components": {"Uses": {"file": path}}}})


def zeros(document, count, kind="VEC3"):
    """Adds an accessor with no data behind it."""
    document["accessors"].append({"componentType": 5126, "type": kind, "count": count})
    return len(document["accessors"]) - 1


def points(count):
    document = model({"mesh": 0})
    document["meshes"][0]["primitives"] = [{"mode": 0, "attributes": {"POSITION": zeros(document, count)}}]
    return document


class LimitsTest(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("game.fbs", SCHEMA)
        self.set_limits()

    def set_limits(self, **limits):
        self.write("kiln.json", {"kiln": 1, "bake": ["main.scene.json"], "limits": limits,
                                 "import": [{"match": "**", "textures": "bc"}]})

    def errors(self, *arguments, **cap):
        report = json.loads(self.bake("--json", *arguments, status=1, **capped(**cap)).stdout)
        return [found for found in report["diagnostics"] if found["severity"] == "error"]

    def assert_refused(self, key, value, file, has_line=True):
        """Every error of a bake under the cap is about that limit, and the first is in that file."""
        errors = self.errors()
        for error in errors:
            self.assertRegex(error["message"], rf'limit of {value}\b.*; raise "{key}" under "limits" in kiln.json$')
        self.assertRegex(errors[0]["file"], file)
        self.assertEqual(bool(errors[0]["line"]), has_line)

    def write_chain(self, depth, first=None, **keys):
        """Prefabs p1 to p<depth>, each of which places the one before, and a scene that places the last."""
        self.write("p1.prefab.json", first or {"kiln": 1})
        for level in range(2, depth + 1):
            self.write(f"p{level}.prefab.json", placing(f"p{level - 1}.prefab.json", **keys))
        self.write("main.scene.json", placing(f"p{depth}.prefab.json"))


class Changing(LimitsTest):
    def assert_needs(self, key, needed, file, has_line=True, **others):
        """With one cache throughout, so that neither a result nor an error may outlast its limit."""
        for _ in range(2):
            self.set_limits(**{key: needed}, **others)
            self.bake()
            self.set_limits(**{key: needed - 1}, **others)
            self.assert_refused(key, needed - 1, file, has_line)

    def test_json_nesting(self):
        self.write("m.gltf", with_nesting(model({"extras": {"a": "DEEP"}}), 296))
        self.write("main.scene.json", placing("m.gltf"))
        self.assert_needs("json_nesting", 300, "m.gltf")

    def test_prefab_nesting(self):
        self.write_chain(70)
        self.assert_needs("prefab_nesting", 70, "p70.prefab.json")

    def test_entities(self):
        self.write_chain(3, count=3)
        self.assert_needs("prefab_entities", 1 + 3 + 9, "p3.prefab.json")
        self.assert_needs("layer_entities", 1 + 3 + 9, "main.scene.json")

    def test_expanded_size(self):
        self.write_chain(2, {"kiln": 1, "components": {"Step": [{}] * 8192}}, count=40)  # 40 times 64 KiB
        self.assert_needs("prefab_mib", 3, "p2.prefab.json")
        self.assert_needs("layer_mib", 3, "main.scene.json")

    def test_former_ids(self):
        self.write("main.scene.json", scene({"a": {"renamed_from": [f"old{number}" for number in range(70)]}}))
        self.assert_needs("former_ids", 70, "main.scene.json")

    def test_model_size(self):
        self.write("m.gltf", points(90_000))  # 12 bytes each as read, and 16 as cooked
        self.write("main.scene.json", placing("m.gltf"))
        self.assert_needs("model_mib", 3, "m.gltf")

    def test_a_models_size_may_grow_with_its_buffers(self):
        document = points(90_000)
        document["buffers"].append({"uri": "m.bin", "byteLength": 100_000})
        self.write("m.bin", bytes(100_000))
        self.write("m.gltf", document)
        self.write("main.scene.json", placing("m.gltf"))
        self.set_limits(model_mib=1, model_ratio=15)
        self.bake()
        self.set_limits(model_mib=1, model_ratio=14)
        self.assert_refused("model_mib", "1 MiB plus 14 times", "m.gltf")

    def test_image_side(self):
        self.write("a.png", black_png(65536, 1))
        self.write("main.scene.json", using("a.png"))
        self.assert_needs("image_side", 65536, "a.png", has_line=False)

    def test_image_size(self):
        self.write("a.png", black_png(1024, 512))
        self.write("main.scene.json", using("a.png"))
        self.assert_needs("image_mib", 2, "a.png", has_line=False, image_ratio=0)
        self.set_limits(image_mib=1, image_ratio=65536)
        self.bake()

    def test_schemas(self):
        self.write("main.scene.json", named("a"))
        self.write("game.fbs", 'include "more.fbs";\n')
        self.write("more.fbs", "// " + "x" * (1 << 20))
        self.assert_needs("schema_files", 2, "game.fbs")
        self.assert_needs("schema_mib", 2, "game.fbs")
        self.write("more.fbs", "".join(f"table T{number} {{}}\n" for number in range(8200)))
        self.set_limits()
        self.assert_refused("schema_declarations", 8192, "more.fbs")
        self.set_limits(schema_declarations=9000)
        self.bake()

    def test_the_page_the_json_schema_and_the_baker_agree(self):
        limits = documented_limits()
        self.write("main.scene.json", named("a"))
        self.kiln("generate", "project", "-o", "generated")
        schema = self.folder / "generated/kiln.schema.json"
        keys = json.loads(schema.read_text())["properties"]["limits"]["properties"]
        self.assertEqual({key: (value["default"], value["maximum"]) for key, value in keys.items()}, limits)

        self.set_limits(**{key: highest for key, (_, highest) in limits.items()})
        self.bake()
        self.set_limits(**{key: highest + 1 for key, (_, highest) in limits.items()})
        self.assertEqual([re.sub(r"from \d ", "", error["message"]) for error in self.errors()],
                         [f'"{key}" must be to {highest}' for key, (_, highest) in limits.items()])
        documents = [{"kiln": 1, "limits": each} for each in ({"image_side": 9}, {"image_side": 0}, {"side": 9})]
        self.assertEqual([bool(found) for found in faults(schema, documents)], [False, True, True])

    def test_wrong_settings(self):
        self.write("main.scene.json", named("a"))
        for limits, message in (({"json_nestng": 9}, 'did you mean "json_nesting"?'), ([], "must be an object"),
                                ({"model_mib": 0}, "must be from 1 to"), ({"model_mib": 1.5}, "whole")):
            self.write("kiln.json", {"kiln": 1, "limits": limits})
            self.assertIn(message, self.errors()[0]["message"])


class OtherCommands(LimitsTest):
    def run_here(self, *arguments, **options):
        return self.kiln(*arguments, cwd=self.project, **options)

    def test_fmt_and_mv_go_by_the_projects_nesting(self):
        self.write("a.txt", "")
        self.write("main.scene.json", with_nesting({**using("a.txt"), "deep": "DEEP"}, 300))
        for command in (["fmt"], ["mv", "a.txt", "b.txt"]):
            self.set_limits()
            self.assertIn('raise "json_nesting"', self.run_here(*command, status=1).stderr)
            self.set_limits(json_nesting=301)
            self.run_here(*command)
        self.assertIn('"b.txt"', (self.project / "main.scene.json").read_text())

    def test_mv_goes_by_the_projects_former_ids(self):
        self.write("main.scene.json", scene({"a": {"renamed_from": [f"old{number}" for number in range(64)]}}))
        self.assertIn('raise "former_ids"', self.run_here("mv", "main.scene.json#a", "b", status=1).stderr)
        self.set_limits(former_ids=65)
        self.run_here("mv", "main.scene.json#a", "b")
        self.bake()

    def test_diff_goes_by_the_size_that_a_models_project_allows(self):
        self.write("m.gltf", points(200_000))
        self.run_here("diff", "m.gltf", "m.gltf")
        self.set_limits(model_mib=1, model_ratio=0)
        self.assertIn('raise "model_mib"', self.run_here("diff", "m.gltf", "m.gltf", status=2).stderr)

    def test_a_model_that_git_hands_over_is_in_no_project(self):
        self.write("m.gltf", points(30_000_000))
        self.write("old.gltf", points(3))
        versions = [word for name in ("old.gltf", "m.gltf") for word in (name, "0" * 40, "100644")]
        result = self.run_here("diff", "--git-driver", "m.gltf", *versions)
        self.assertIn('"model_mib" has its default', result.stdout + result.stderr)

    def test_export_takes_the_widest_image(self):
        self.set_limits(image_side=65536)
        document = model({"mesh": 0})
        document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = zeros(document, 3, "VEC2")
        document["materials"][0]["emissiveTexture"] = {"index": 0}
        self.write("m.gltf", {**document, "textures": [{"source": 0}], "images": [{"uri": "a.png"}]})
        self.write("a.png", black_png(65536, 1))
        self.write("main.scene.json", placing("m.gltf"))
        self.bake()
        self.kiln("export", "out", "-o", "a.glb")
        self.assertIn(b"IHDR" + struct.pack(">II", 65536, 1), (self.folder / "a.glb").read_bytes())


class Ceilings(LimitsTest):
    def test_the_deepest_json_can_be_formatted_compared_and_merged(self):
        depth = documented_limits()["json_nesting"][1]
        self.set_limits(json_nesting=depth)
        for opening, closing in (('{"a": ', "}"), ("[", "]")):
            for name, x, y in (("base", 0, 0), ("ours", 1, 0), ("theirs", 0, 1)):
                value = opening * (depth - 2) + json.dumps({"x": x, "y": y}) + closing * (depth - 2)
                self.write(f"{name}.blob.json", f'{{"kiln": 1, "value": {value}}}')
            files = [f"project/{name}.blob.json" for name in ("base", "ours", "theirs")]
            self.kiln("diff", *files[:2], status=1)
            self.kiln("merge", *files, "--ours")
            self.kiln("fmt", files[1])
            self.assertRegex((self.folder / files[1]).read_text(), r'"x": 1,\s+"y": ')

        for x in (0, 1):
            inner = '{"a": ' * depth + str(x) + "}" * depth
            self.write(f"m{x}.gltf", with_nesting(model({"extras": {"a": "DEEP", "b": inner}}), depth - 4))
        self.kiln("diff", "project/m0.gltf", "project/m1.gltf", status=1)

    def test_the_deepest_json_in_the_deepest_prefab_fits_the_stack(self):
        limits = {key: highest for key, (_, highest) in documented_limits().items()}
        self.set_limits(**limits)
        depth = limits["json_nesting"]
        self.write("m.gltf", with_nesting(model({"extras": {"a": "DEEP"}}), depth - 4))
        self.write_chain(limits["prefab_nesting"], placing("m.gltf"))
        # Workers have 8 MiB. With half of that for the first thread, it does not matter which takes the work.
        half = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_STACK, (4 << 20, 4 << 20))}
        for arguments, options in ((["-j", 1], {} if IS_SANITIZED else half), (["-j", 4, "--no-cache"], {})):
            self.bake(*arguments, **options)

        self.write("m.gltf", with_nesting(model({"extras": {"a": "DEEP"}}), depth))
        self.assertIn(f'limit of {depth}; "json_nesting" cannot be raised further', self.errors()[0]["message"])

    def test_the_longest_chain_of_schemas_fits_the_stack(self):
        _, count = documented_limits()["schema_files"]
        self.write("main.scene.json", named("a"))
        self.write("game.fbs", 'include "s2.fbs";')
        for number in range(2, count + 1):
            self.write(f"s{number}.fbs", f'include "s{min(number + 1, count)}.fbs"; include "s2.fbs";')
        self.assert_refused("schema_files", 1024, "s1024.fbs")
        self.set_limits(schema_files=count)
        self.bake()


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
                self.assertEqual([error["message"] for error in self.errors("-j", jobs, mib=200, kind=kind)],
                                 ["out of memory: this needs more than the 200 MiB that `ulimit` allows the process"])
                self.assertEqual(files_in(self.out), before)


class DeepHierarchy(LimitsTest):
    DEPTH = 100_000

    def chain(self):
        """Each is one metre from its parent, which comes later in the file."""
        step = {"components": {"Transform": {"position": [1, 0, 0]}}}
        return {f"n{n}": {"parent": f"n{n + 1}", **step} for n in range(self.DEPTH)} | {f"n{self.DEPTH}": {}}

    def assert_bakes(self, leaf):
        self.bake("--no-cache", **capped())
        lines = self.kiln("dump", "out", **capped()).stdout.splitlines()
        self.assertEqual([json.loads(line)["position"] for line in lines if line.startswith(f'{{"id": "{leaf}"')],
                         [[self.DEPTH, 0, 0]])

    def test_in_a_scene_with_every_command(self):
        self.write("main.scene.json", scene(self.chain()))
        self.assert_bakes("n0")
        for command in (["check", "project", "--no-cache"], ["trace", "project/main.scene.json", "n0"],
                        ["run", "out", "--frames", 2], ["export", "out", "-o", "a.glb"], ["inspect", "out"],
                        ["verify", "out"]):
            self.kiln(*command, **capped())

    def test_in_a_prefab(self):
        self.write("p.prefab.json", scene(self.chain()))
        self.write("main.scene.json", placing("p.prefab.json"))
        self.assert_bakes("e0/n0")

    def test_across_layers(self):
        entities = list(self.chain().items())
        for number in range(7):
            self.write(f"{number}.layer.json", scene(dict(entities[number::7])))
        self.write("main.scene.json", scene({}, include=["*.layer.json"]))
        self.assert_bakes("n0")

    def test_as_a_models_nodes(self):
        nodes = [{"name": f"n{n}", "translation": [1, 0, 0], "children": [n - 1] if n else []}
                 for n in range(self.DEPTH)]
        self.write("m.gltf", model(*nodes, {"name": "top", "children": [self.DEPTH - 1]}))
        self.write("main.scene.json", placing("m.gltf"))
        self.assert_bakes("e0/n0")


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
