"""Real glTF files through bake, load and export, against values that an independent program worked out."""

import json
import math
import os
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from gltf_reader import Gltf
from oracle import TOLERANCE, OracleTest, corpus_facts, facts_of
from support import BUILD_DIR, CORPUS, KilnTest, needs_corpus

CHARACTERS = "kits/kaykit-adventurers/Characters/gltf/"
KNIGHT = CHARACTERS + "Knight.glb"
# Its textures name KTX2 images without KHR_texture_basisu. glTF forbids that, though the validator lets it pass.
INVALID_UNNOTICED = "samples/anisotropy-barn-lamp/AnisotropyBarnLamp.gltf"
# It has one picture in two formats, and only one of them is baked.
WITH_FALLBACK = "samples/box-webp-fallback/CesiumBoxWebp-WithFallbackPNG.gltf"


def is_sanitized():
    return bool(re.search(r"^KILN_SANITIZE:\w+=\w", (BUILD_DIR / "CMakeCache.txt").read_text(), re.MULTILINE))


def loadable_files():
    """Under a sanitizer, which is many times slower, the kits are thinned out: their files are all alike."""
    files = {path: facts for path, facts in corpus_facts().items() if not facts["unknownRequired"]}
    if not is_sanitized():
        return files
    return {path: facts for number, (path, facts) in enumerate(files.items())
            if path.startswith("samples/") or path == KNIGHT or number % 20 == 0}


def clips_of(path, facts):
    """With their indices."""
    return list(enumerate(facts["animations"]))[::10 if path.startswith(CHARACTERS) and is_sanitized() else 1]


def plain_names(nodes):
    """The name of each node, by index, where it is certain to be that node's id."""
    names = {node["index"]: node["path"].rsplit("/", 1)[-1] for node in nodes}
    uses = Counter(names.values())
    paths = {node["path"] for node in nodes}
    # A name that holds a slash shows as a path whose parent does not exist.
    whole = {node["index"] for node in nodes if "/" not in node["path"] or node["path"].rsplit("/", 1)[0] in paths}
    return {index: name for index, name in names.items()
            if index in whole and uses[name] == 1 and re.fullmatch(r"\w[\w .-]*\w", name)}


def in_parallel(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


class CorpusTest(OracleTest):
    def bake_files(self, files):
        """Returns the diagnostics."""
        result = self.kiln("bake", *files, "--root", ".", "-o", self.out, "--json", cwd=CORPUS)
        return json.loads(result.stdout)["diagnostics"]

    def copy_files(self, is_wanted):
        """Into the project, where import rules can match them. Returns their facts."""
        files = {path: facts for path, facts in corpus_facts().items() if is_wanted(path, facts)}
        for path in files:
            for file in [CORPUS / path] if path.endswith(".glb") else (CORPUS / path).parent.iterdir():
                self.write(file.relative_to(CORPUS), file.read_bytes())
        return files

    def export_files(self, files):
        """Returns the facts of each export, by its source's path."""
        def export(path):
            self.kiln("export", "out", "--scene", path, "-o", f"exports/{path}.glb")

        in_parallel(export, files)
        return {name.removesuffix(".glb"): facts for name, facts in facts_of(self.folder / "exports").items()}

    def posed_positions(self, path, clip, time):
        """Those of the nodes of a posed export, by name."""
        file = self.folder / "poses" / f"{path}.{clip}.glb"
        self.kiln("export", "out", "--scene", path, "-o", file, "--clip", clip, "--time", time)
        pose = Gltf(file).pose()
        file.unlink()
        return {node["name"]: [row[3] for row in node["world"]] for node in pose.values() if "name" in node}

    def assert_positions(self, found, nodes, wanted):
        """`found` is by id; `wanted` goes with `nodes`. A node whose id was made up takes the nearest."""
        tolerance = TOLERANCE * max((abs(value) for position in wanted for value in position), default=0) + 1e-9
        names = plain_names(nodes)
        left = dict(found)
        for node, position in sorted(zip(nodes, wanted), key=lambda pair: pair[0]["index"] not in names):
            id = names.get(node["index"]) or min(left, key=lambda id: math.dist(left[id], position))
            self.assert_near(left.pop(id), position, tolerance, node["path"])

    def assert_exported_positions(self, facts, positions, nodes, wanted):
        """`positions` has one for each node in the `facts` of an export."""
        ids = (node["path"].rsplit("/", 1)[-1] for node in facts["scene"]["nodes"])
        self.assert_positions(dict(zip(ids, positions)), nodes, wanted)

    def assert_same_at_rest(self, facts, expected):
        self.assert_same_geometry(facts, expected)
        for count in ("trianglesNonDegenerate", "mirroredInstances", "cameraNodes", "lightNodes"):
            self.assertEqual(facts["scene"][count], expected["scene"][count], count)
        self.assertEqual(facts["skins"], expected["skins"])
        found, wanted = ([node["translation"] for node in each["scene"]["nodes"]] for each in (facts, expected))
        self.assert_exported_positions(facts, found, expected["scene"]["nodes"], wanted)

    def assert_same_animations(self, facts, expected):
        self.assertEqual(len(facts["animations"]), len(expected["animations"]))
        for found, wanted in zip(facts["animations"], expected["animations"]):
            if wanted["name"]:
                self.assertEqual(found["name"], wanted["name"].replace("/", "_"))
            for key in ("duration", "channels", "interpolations"):
                self.assertEqual(found[key], wanted[key], f"{key} of {wanted['name']}")
            self.assert_exported_positions(facts, found["pose"], expected["scene"]["nodes"], wanted["pose"])

    def assert_clips_pose(self, files):
        cases = [(path, clip, facts) for path in files for clip, facts in clips_of(path, files[path])]
        poses = in_parallel(lambda case: self.posed_positions(*case[:2], case[2]["poseTime"]), cases)
        for (path, clip, facts), found in zip(cases, poses):
            with self.subTest(path, clip=clip):
                self.assert_positions(found, files[path]["scene"]["nodes"], facts["pose"])


@needs_corpus
class EveryFile(CorpusTest):
    def test_exports_are_valid_and_equal_their_sources(self):
        files = loadable_files()
        self.assertGreaterEqual(len(files), 70 if is_sanitized() else 343)
        diagnostics = self.bake_files(files)
        self.kiln("verify", "out")
        exports = self.export_files(files)

        warned = {diagnostic["file"] for diagnostic in diagnostics}
        for path, expected in files.items():
            facts = exports[path]
            with self.subTest(path, aspect="a warning if it is not valid"):
                self.assertEqual(path in warned, expected["validator"]["errors"] > 0 or path == INVALID_UNNOTICED,
                                 [each["message"] for each in diagnostics if each["file"] == path])
            with self.subTest(path, aspect="at rest"):
                self.assert_same_at_rest(facts, expected)
                if "EXT_mesh_gpu_instancing" not in expected["extensionsUsed"]:
                    named = [node for node in facts["scene"]["nodes"] if not node["path"].endswith(f"#{node['index']}")]
                    self.assertEqual(len(named), expected["scene"]["nodeCount"])
            with self.subTest(path, aspect="images"):
                images = [each for each in expected["images"] if path != WITH_FALLBACK or each["format"] == "png"]
                self.assertCountEqual(facts["images"], images)
            with self.subTest(path, aspect="animations"):
                self.assert_same_animations(facts, expected)

    def test_every_clip_poses_the_world(self):
        files = {path: facts for path, facts in loadable_files().items() if facts["animations"]}
        self.assertGreater(len(files), 15)
        self.bake_files(files)
        self.assert_clips_pose(files)


@needs_corpus
class SkinnedFiles(CorpusTest):
    """The same facts hold when joints are not entities, or not in a hierarchy."""

    def copy_skinned_files(self):
        return self.copy_files(lambda path, facts: facts["skins"] and (path == KNIGHT or path.startswith("samples/")))

    def test_hidden_joints(self):
        files = self.copy_skinned_files()
        self.write("kiln.json", {"kiln": 1, "bake": list(files),
                                 "import": [{"match": "**", "expose_joints": ["handslot.*"]}]})
        self.bake()
        self.assertLess(len(self.dump("--scene", KNIGHT)), files[KNIGHT]["scene"]["nodeCount"] / 2)

        for path, facts in self.export_files(files).items():
            with self.subTest(path):
                self.assert_same_at_rest(facts, files[path])
                self.assert_same_animations(facts, files[path])
        self.assert_clips_pose({path: facts for path, facts in files.items() if facts["animations"]})

    def test_static_instances(self):
        files = {f"{number}.scene.json": item for number, item in enumerate(self.copy_skinned_files().items())}
        for name, (path, _) in files.items():
            self.write(name, {"kiln": 1, "static": True, "entities": {"it": {"from": path}}})
        self.write("kiln.json", {"kiln": 1})
        self.bake()

        for name, facts in self.export_files(files).items():
            path, expected = files[name]
            with self.subTest(path):
                self.assert_same_geometry(facts, expected)
                self.assertEqual(facts["animations"], [])


@needs_corpus
class LossySettings(CorpusTest):
    def test_exports_are_still_valid_and_whole(self):
        samples = {"box-webp-undeclared", "fox", "mesh-primitive-modes", "morph-primitives-test", "multi-uv-test"}
        files = self.copy_files(lambda path, _: path.split("/")[1] in samples)
        self.assertEqual(len(files), len(samples))
        for textures in ("bc", "none"):
            rule = {"match": "**", "quantize": True, "lods": 2, "textures": textures, "max_texture_size": 64}
            self.write("kiln.json", {"kiln": 1, "bake": list(files), "import": [rule]})
            self.bake()
            for path, facts in self.export_files(files).items():
                with self.subTest(path, textures=textures):
                    self.assertEqual(facts["validator"]["errorCodes"], {})
                    self.assertEqual(facts["scene"]["triangles"], files[path]["scene"]["triangles"])
                    self.assert_same_animations(facts, files[path])


@needs_corpus
class Baking(KilnTest):
    def test_an_unknown_required_extension_is_refused_by_name(self):
        result = self.kiln("bake", CORPUS / "samples/unknown-extension", "-o", "out", status=1)
        self.assertRegex(result.stderr, r"ACMEBox\.gltf.*error: .*ACME_gizmo")
        self.assertFalse(self.out.exists())

    def test_the_dungeon_kit_stores_its_image_once(self):
        self.kiln("bake", CORPUS / "kits/kaykit-dungeon", "-o", "out")
        found = self.inspect()
        self.assertEqual(found["totals"]["scenes"], 203)
        [images] = [use for use in found["asset_types"] if use["type"] == "kiln.Image"]
        self.assertEqual(images["files"], 1)
        self.assertEqual(sum(b"\x89PNG\r\n" in path.read_bytes() for path in self.out.glob("blobs/*")), 1)
