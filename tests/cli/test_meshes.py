"""Meshes from glTF, through a bake and an export, to glTF again. tests/baker/cook/mesh has the details of cooking."""

import math
import os
import shutil
import struct
import subprocess
import unittest

from gltf_reader import Gltf
from oracle import OracleTest, corpus_facts, facts_of
from support import CORPUS, KilnTest, needs_corpus, scene

BLENDER = shutil.which("blender")
CODES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 2, 0)]


class Glb(Gltf):
    def __init__(self, path):
        super().__init__(path)
        self.primitives = [primitive for mesh in self.json["meshes"] for primitive in mesh["primitives"]]

    def drawn(self, semantic, primitive=0):
        """A value for each index."""
        values = self.elements(self.primitives[primitive]["attributes"][semantic])
        return [values[index] for index, in self.elements(self.primitives[primitive]["indices"])]


class MeshTest(KilnTest):
    def setUp(self):
        super().setUp()
        self.data = b""
        self.accessors = []
        self.views = []

    def accessor(self, rows, letter="f", **properties):
        element = struct.Struct(f"<{len(rows[0])}{letter}")
        stride = (element.size + 3) // 4 * 4
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": stride * len(rows),
                           "byteStride": stride})
        self.data += b"".join(element.pack(*row).ljust(stride, b"\0") for row in rows)
        kind = "SCALAR" if len(rows[0]) == 1 else f"VEC{len(rows[0])}"
        self.accessors.append({"bufferView": len(self.views) - 1, "componentType": CODES[letter], "count": len(rows),
                               "type": kind, **properties})
        return len(self.accessors) - 1

    def positions(self, rows):
        return self.accessor(rows, min=[min(axis) for axis in zip(*rows)], max=[max(axis) for axis in zip(*rows)])

    def write_model(self, mesh, **root):
        self.write("m.bin", self.data)
        self.write("m.gltf", {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                              "meshes": [mesh], "accessors": self.accessors, "bufferViews": self.views,
                              "buffers": [{"uri": "m.bin", "byteLength": len(self.data)}], **root})

    def round_trip(self, model="m.gltf", **settings):
        self.write("kiln.json", {"kiln": 1, "bake": [model], "import": [{"match": "**", **settings}]})
        self.bake()
        self.kiln("export", "out", "-o", "world.glb")
        return Glb(self.folder / "world.glb")


@needs_corpus
class Validity(MeshTest, OracleTest):
    def assert_valid(self):
        self.assertEqual(facts_of(self.folder / "world.glb")["validator"]["errorCodes"], {})

    def test_attributes_that_gltf_forbids_come_back_as_it_allows(self):
        self.write_model({"primitives": [{"attributes": {
            "POSITION": self.positions(TRIANGLE),
            "NORMAL": self.accessor([(0, 0, 0), (0, 0, 5), (0, 0, 1)]),
            "TANGENT": self.accessor([(0, 0, 0, 0), (2, 0, 0, -3), (1, 0, 0, 1)]),
            "COLOR_0": self.accessor([(2, -1, 0.5)] * 3),
            "_ID": self.accessor([(7,), (8,), (100000,)], "I"),
            "_WIND": self.accessor([(1, -2, 3)] * 3, "b", normalized=True),
        }}]})

        glb = self.round_trip()

        self.assert_valid()
        self.assertEqual(glb.drawn("COLOR_0"), [(1, 0, 0.5, 1)] * 3)
        self.assertEqual(glb.drawn("_ID"), [(7,), (8,), (100000,)])
        self.assertEqual(glb.drawn("_WIND"), [[1 / 127, -2 / 127, 3 / 127]] * 3)

    def test_morph_targets_keep_their_offsets_names_and_weights(self):
        triangle = {"POSITION": self.positions(TRIANGLE)}
        still, moved = ({"POSITION": self.positions(rows)} for rows in ([(0, 0, 0)] * 3, [(1, 0, 0)] * 2 + [(1, 3, 0)]))
        self.write_model({"weights": [0.25, 0], "extras": {"targetNames": ["still", "moved"]}, "primitives": [
            {"attributes": triangle, "targets": [still, moved]},
            {"attributes": triangle, "targets": [still, still], "mode": 0}]})

        glb = self.round_trip(scale=2)

        self.assert_valid()
        mesh, = glb.json["meshes"]
        self.assertEqual((mesh["weights"], mesh["extras"]), ([0.25, 0], {"targetNames": ["still", "moved"]}))
        offsets = [[glb.elements(target["POSITION"]) for target in each["targets"]] for each in glb.primitives]
        zeros = [(0, 0, 0)] * 3
        self.assertEqual(offsets, [[zeros, [(2, 0, 0), (2, 0, 0), (2, 6, 0)]], [zeros, zeros]])

    def test_untidy_weights_are_valid_whether_or_not_they_are_quantised(self):
        self.write_model({"primitives": [{"attributes": {
            "POSITION": self.positions(TRIANGLE),
            "JOINTS_0": self.accessor([(1, 1, 2, 3), (4, 3, 2, 1), (0, 1, 2, 3)], "H"),
            "WEIGHTS_0": self.accessor([(0.3, 0.3, 0, 0.1), (0, 0, 0, 0), (0.1, 0.1, 0.1, 0.1)]),
            "JOINTS_1": self.accessor([(4, 5, 6, 0)] * 3, "H"),
            "WEIGHTS_1": self.accessor([(0, 0, 0, 0), (0, 0, 0, 0), (0.1, 0.1, 0.1, 0)]),
        }}]}, nodes=[{"mesh": 0, "skin": 0}, {"children": list(range(2, 8))}, *[{}] * 6],
            skins=[{"joints": list(range(1, 8))}], scenes=[{"nodes": [0, 1]}])

        for quantize in (False, True):
            with self.subTest(quantize=quantize):
                glb = self.round_trip(quantize=quantize)

                self.assert_valid()
                self.assertEqual(glb.drawn("JOINTS_0"), [(1, 3, 0, 0), (4, 0, 0, 0), (0, 1, 2, 3)])
                self.assertEqual(glb.drawn("JOINTS_1")[2], (4, 5, 6, 0))

    def test_real_models_stay_valid_and_near_with_every_setting(self):
        expected = corpus_facts()
        models = ["kits/kaykit-dungeon/chest.glb", "samples/mesh-primitive-modes/MeshPrimitiveModes.gltf",
                  "samples/morph-primitives-test/MorphPrimitivesTest.gltf",
                  "samples/vertex-color-test/VertexColorTest.gltf"]
        for model in models:
            with self.subTest(model):
                source = CORPUS / model
                for path in [source] if source.suffix == ".glb" else source.parent.iterdir():
                    self.write(path.name, path.read_bytes())
                self.round_trip(source.name, quantize=True, lods=2, tangents=True)

                facts = facts_of(self.folder / "world.glb")

                found, wanted = facts["scene"]["rigid"], expected[model]["scene"]["rigid"]
                self.assertEqual(facts["validator"]["errorCodes"], {})
                for count in ("triangles", "lines", "points"):
                    self.assertEqual(found[count], wanted[count], count)
                self.assertAlmostEqual(found["area"], wanted["area"], delta=1e-3 * wanted["area"])
                self.assert_near(*(box["min"] + box["max"] for box in (found["aabb"], wanted["aabb"])), 1e-4)


class Variants(MeshTest):
    def setUp(self):
        super().setUp()
        triangle = {"POSITION": self.positions(TRIANGLE)}

        def mapped(*mappings):
            return {"KHR_materials_variants": {"mappings": [{"material": m, "variants": v} for m, v in mappings]}}

        self.write_model(
            {"primitives": [{"attributes": triangle, "material": 0, "extensions": mapped((1, [0]), (2, [1]))},
                            {"attributes": triangle, "extensions": mapped((2, [1]))}]},
            materials=[{"pbrMetallicRoughness": {"roughnessFactor": value}} for value in (0, 0.25, 0.5)],
            extensionsUsed=["KHR_materials_variants"],
            extensions={"KHR_materials_variants": {"variants": [{"name": "wet"}, {"name": "dry"}]}})

    def roughnesses(self, glb):
        """Of each primitive, as it stands and in each variant."""
        names = [variant["name"] for variant in glb.json["extensions"]["KHR_materials_variants"]["variants"]]

        def roughness(primitive, variant):
            material = primitive.get("material")
            for mapping in primitive.get("extensions", {}).get("KHR_materials_variants", {}).get("mappings", []):
                if variant in [names[index] for index in mapping["variants"]]:
                    material = mapping["material"]
            values = {} if material is None else glb.json["materials"][material]
            return values.get("pbrMetallicRoughness", {}).get("roughnessFactor", 1)

        return {variant: [roughness(each, variant) for each in glb.primitives] for variant in [None, *names]}

    def test_they_come_back_by_name(self):
        self.assertEqual(self.roughnesses(self.round_trip()), {None: [0, 1], "wet": [0.25, 1], "dry": [0.5, 0.5]})

    def test_the_one_that_an_entity_wears_is_shown_and_the_others_still_work(self):
        self.write("a.scene.json", scene({"a": {"from": "m.gltf", "components": {"MaterialVariant": {"name": "dry"}}}}))

        self.assertEqual(self.roughnesses(self.round_trip("a.scene.json")),
                         {None: [0.5, 0.5], "wet": [0.25, 1], "dry": [0.5, 0.5]})


MONKEYS = """
import bpy, numpy
numpy.bool = bool  # Blender 3.4's exporter predates its removal
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_monkey_add()
bpy.ops.object.shade_smooth()
for loop in bpy.context.object.data.uv_layers[0].data:
    loop.uv.x = abs(loop.uv.x - 0.45)
bpy.context.object.modifiers.new("", "TRIANGULATE")
for name, tangents in (("with.glb", True), ("without.glb", False)):
    bpy.ops.export_scene.gltf(filepath=name, export_apply=True, export_tangents=tangents)
"""


@unittest.skipUnless(BLENDER, "blender is not installed")
class Tangents(MeshTest):
    def test_they_are_blenders_on_a_smooth_mesh_with_seams_and_a_folded_texture(self):
        # Debian's Blender takes its Python library from the first python3 on the path.
        environment = {"PATH": os.defpath, "HOME": self.folder, "TMPDIR": self.folder}
        subprocess.run([BLENDER, "--background", "-noaudio", "--python-exit-code", "1", "--python-expr", MONKEYS],
                       cwd=self.project, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                       check=True, timeout=600)

        def by_edge(glb):
            corners = list(zip(glb.drawn("POSITION"), glb.drawn("TEXCOORD_0")))
            return {(corners[i], corners[i // 3 * 3 + (i + 1) % 3]): tangent
                    for i, tangent in enumerate(glb.drawn("TANGENT"))}

        ours, blenders = by_edge(self.round_trip("without.glb", tangents=True)), by_edge(Glb(self.project / "with.glb"))

        self.assertEqual({tangent[3] for tangent in blenders.values()}, {-1, 1})
        self.assertLess(max(math.dist(ours[edge], tangent) for edge, tangent in blenders.items()), 1e-3)
