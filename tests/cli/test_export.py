"""kiln export, judged by the oracle beside the corpus, which shares no code with Kiln and runs Khronos's validator."""

import json
import shutil
import struct
import subprocess
import unittest

from support import BUILD_DIR, CORPUS, KilnTest, needs_corpus, scene

ORACLE = BUILD_DIR / "oracle"
TOLERANCE = 2e-5


def install_oracle():
    source = CORPUS.parent / "oracle"
    if not (source / "package.json").is_file() or not shutil.which("npm"):
        raise unittest.SkipTest("this needs npm, and the oracle folder beside the corpus")
    ORACLE.mkdir(exist_ok=True)
    for name in ("package.json", "gltf-facts.mjs"):
        shutil.copyfile(source / name, ORACLE / name)
    installed = ORACLE / "installed.json"
    if installed.is_file() and installed.read_bytes() == (source / "package.json").read_bytes():
        return
    try:
        subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts"], cwd=ORACLE, check=True,
                       capture_output=True, timeout=300)
    except subprocess.SubprocessError as error:
        raise unittest.SkipTest(f"cannot install the oracle: {error}")
    shutil.copyfile(source / "package.json", installed)


def facts_of(path):
    """Of one file, or of each in a folder by its name."""
    return json.loads(subprocess.check_output(["node", ORACLE / "gltf-facts.mjs", path]))


def split_glb(data):
    json_size, = struct.unpack_from("<I", data, 12)
    return json.loads(data[20:20 + json_size]), data[28 + json_size:]


def placed(model, parent=None, **transform):
    entity = {"from": model, "components": {"Transform": transform}}
    return {**entity, "parent": parent} if parent else entity


class ExportTest(KilnTest):
    def export(self, name="world.glb"):
        """Returns the JSON of the GLB."""
        self.kiln("export", "out", "-o", name)
        return split_glb((self.folder / name).read_bytes())[0]


class Structure(ExportTest):
    def test_entities_are_nodes_in_id_order_with_their_hierarchy(self):
        self.copy_model("gate.glb")
        self.write("a.scene.json", scene({
            'z "quoted"': {"components": {"Transform": {"position": [1, 2, 3]}}},
            "gate": placed("gate.glb", parent='z "quoted"', scale=[-1, 1, 1]),
            "nowhere": {},
        }))
        self.bake()

        gltf = self.export()

        gate, door, root = gltf["nodes"]
        self.assertEqual([gate["name"], door["name"]], ["gate", "gate/Door"])
        self.assertEqual(root, {"name": 'z "quoted"', "translation": [1, 2, 3], "children": [0]})
        self.assertEqual((gate["scale"], gate["children"]), ([-1, 1, 1], [1]))
        self.assertEqual(gltf["scenes"], [{"nodes": [2]}])

    def test_a_static_mirror_is_a_root_with_a_negative_scale(self):
        self.copy_model("crate.glb")
        self.write("a.scene.json", scene({
            "a": {"components": {"Transform": {"position": [1, 0, 0], "scale": [1, -2, 1]}}},
            "b": placed("crate.glb", parent="a", position=[0, 1, 0]),
        }, static=True))
        self.bake()

        gltf = self.export()

        self.assertEqual(gltf["scenes"], [{"nodes": [0, 1]}])
        self.assertEqual(gltf["nodes"][1], {"name": "b", "translation": [1, -2, 0], "scale": [1, -2, 1], "mesh": 0})

    def test_equal_content_is_written_once_whatever_its_path(self):
        self.copy_model("floor.glb")
        self.copy_model("floor.glb", to="copy.glb")
        self.write("a.scene.json", scene({"a": placed("floor.glb"), "b": placed("floor.glb"), "c": placed("copy.glb")}))
        self.bake()

        gltf = self.export()

        counts = {key: len(gltf[key]) for key in ("nodes", "meshes", "materials", "samplers", "images", "accessors")}
        self.assertEqual(counts, {"nodes": 3, "meshes": 1, "materials": 1, "samplers": 1, "images": 1, "accessors": 4})

    def test_a_material_comes_back_as_it_was_written(self):
        floor, data = split_glb(self.copy_model("floor.glb").read_bytes())
        transform = {"KHR_texture_transform": {"rotation": 0.5, "offset": [0.25, 0], "scale": [2, 3]}}
        material = {
            "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.75], "metallicFactor": 0, "roughnessFactor": 0.25,
                                     "baseColorTexture": {"index": 0, "extensions": transform}},
            "normalTexture": {"index": 0, "scale": 2},
            "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5},
            "emissiveFactor": [0, 1, 0], "alphaMode": "MASK", "alphaCutoff": 0.125, "doubleSided": True,
            "extensions": {"KHR_materials_unlit": {}},
        }
        sampler = {"magFilter": 9729, "minFilter": 9986, "wrapS": 33648, "wrapT": 33071}
        self.write("m.bin", data)
        self.write("m.gltf", {**floor, "materials": [material], "samplers": [sampler],
                              "buffers": [{"uri": "m.bin", "byteLength": len(data)}]})
        self.kiln("bake", "project/m.gltf", "-o", "out")

        gltf = self.export()

        self.assertEqual((gltf["materials"], gltf["samplers"]), ([material], [sampler]))
        self.assertEqual(gltf["extensionsUsed"], ["KHR_materials_unlit", "KHR_texture_transform"])


class PlainGltf:
    """Places the geometry of GLB models in one glTF, without Kiln."""

    def __init__(self):
        self.arrays = {key: [] for key in ("buffers", "bufferViews", "accessors", "meshes", "nodes")}
        self.files = {}

    def place(self, glb, transform):
        """Returns the index of a new node with the model's scene below it."""
        model, data = split_glb(glb)
        first = {key: len(items) for key, items in self.arrays.items()}
        name = f"{first['buffers']}.bin"
        self.files[name] = data
        model["buffers"] = [{"uri": name, "byteLength": len(data)}]
        for view in model["bufferViews"]:
            view["buffer"] = first["buffers"]
        for accessor in model["accessors"]:
            accessor["bufferView"] += first["bufferViews"]
        for mesh in model["meshes"]:
            mesh["primitives"] = [{"attributes": {"POSITION": each["attributes"]["POSITION"] + first["accessors"]},
                                   "indices": each["indices"] + first["accessors"]} for each in mesh["primitives"]]
        for node in model["nodes"]:
            if "children" in node:
                node["children"] = [child + first["nodes"] for child in node["children"]]
            if "mesh" in node:
                node["mesh"] += first["meshes"]
        roots = [root + first["nodes"] for root in model["scenes"][0]["nodes"]]
        model["nodes"].append({**transform, "children": roots})
        for key, items in self.arrays.items():
            items += model[key]
        return len(self.arrays["nodes"]) - 1

    def write(self, path, roots):
        for name, data in self.files.items():
            path.with_name(name).write_bytes(data)
        path.write_text(json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": roots}], **self.arrays}))


@needs_corpus
class AgainstTheOracle(ExportTest):
    # Parents come before their children. Below a parent that is stretched, a rotation makes shear.
    LEVEL = {
        "floor": placed("floor_tile_large.gltf.glb", position=[4, 0, -8], scale=[2, 1, 0.5]),
        "chest": placed("chest.glb", parent="floor", position=[1, 0, 1], rotation=[0, 0.6, 0, 0.8]),
        "torch": placed("torch.gltf.glb", parent="chest", position=[0, 5, 0], rotation=[0.48, 0, 0.36, 0.8],
                        scale=[-1, 2, 3]),
        "door": placed("wall_doorway.glb", position=[-6, 0, 2], rotation=[0, 0.28, 0, 0.96], scale=[-1, 1, 1]),
        "barrel": placed("barrel_large.gltf.glb", parent="door", position=[3, 0, 1], scale=[1, 1, -1.5]),
        "stairs": placed("stairs.gltf.glb", position=[0, -3, 9], rotation=[0.5, 0.5, 0.5, 0.5]),
        "flat": placed("stairs.gltf.glb", parent="floor", position=[4, 0, 0], rotation=[0.48, 0.36, 0, 0.8],
                       scale=[1, 0, 1]),
    }

    @classmethod
    def setUpClass(cls):
        install_oracle()

    def assert_same_geometry(self, facts, expected):
        self.assertEqual(facts["validator"]["errorCodes"], {})
        found, wanted = facts["scene"]["rigid"], expected["scene"]["rigid"]
        for count in ("meshInstances", "triangles", "lines", "points"):
            self.assertEqual(found[count], wanted[count], count)
        self.assertAlmostEqual(found["area"], wanted["area"], delta=TOLERANCE * wanted["area"])
        if wanted["aabb"]:
            found_box, wanted_box = (box["min"] + box["max"] for box in (found["aabb"], wanted["aabb"]))
            self.assert_near(found_box, wanted_box, TOLERANCE * max(map(abs, wanted_box)), "bounds")

    def test_models_keep_their_geometry_and_are_valid(self):
        expected = json.loads((CORPUS / "expected.json").read_text(encoding="utf-8"))
        models = [f"samples/{name}" for name in (
            "balloon-ktx2/CesiumBalloonKTX2.glb",
            "birthday-cake/cakeBirthday.glb",
            "blender-no-scenes/00_no_scenes.gltf",
            "blender-vertex-count-32bit/01_vertex_count_32bit.gltf",
            "box-interleaved/BoxInterleaved.glb",
            "box-webp-undeclared/BoxTexturedWebp.gltf",
            "box-with-spaces/Box With Spaces.gltf",
            "mesh-primitive-modes/MeshPrimitiveModes.gltf",
            "multi-uv-test/MultiUVTest.gltf",
            "negative-scale-matrix/Node_NegativeScale_08.gltf",
            "orientation-test/OrientationTest.glb",
            "simple-sparse-accessor/SimpleSparseAccessor.gltf",
            "texture-transform-test/TextureTransformTest.gltf",
            "triangle-without-indices/TriangleWithoutIndices.gltf",
        )]
        (self.folder / "exports").mkdir()
        for number, model in enumerate(models):
            self.kiln("bake", CORPUS / model, "-o", "out")
            self.export(f"exports/{number}.glb")

        facts = facts_of(self.folder / "exports")

        for number, model in enumerate(models):
            with self.subTest(model):
                found = facts[f"{number}.glb"]
                self.assert_same_geometry(found, expected[model])
                self.assertEqual(found["scene"]["mirroredInstances"], expected[model]["scene"]["mirroredInstances"])
                self.assertCountEqual(found["images"], expected[model]["images"])

    def test_joints_are_left_out_and_quantised_attributes_are_decoded(self):
        self.write("m.bin", struct.pack("<12h", -32767, 0, 0, 0, 32767, 0, 0, 0, 0, 32767, 0, 0))
        self.write("m.gltf", {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 1}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5122, "normalized": True, "count": 3, "type": "VEC3"},
                          {"componentType": 5121, "count": 3, "type": "VEC4"}],
            "bufferViews": [{"buffer": 0, "byteLength": 24, "byteStride": 8}],
            "buffers": [{"uri": "m.bin", "byteLength": 24}],
        })
        self.bake()

        self.assertCountEqual(self.export()["meshes"][0]["primitives"][0]["attributes"], ["NORMAL", "POSITION"])
        facts = facts_of(self.folder / "world.glb")
        self.assertEqual((facts["validator"]["errorCodes"], facts["scene"]["rigid"]["area"]), ({}, 1))

    def facts_of_level_without_kiln(self):
        plain = PlainGltf()
        nodes = {}
        for name, entity in self.LEVEL.items():
            transform = dict(entity["components"]["Transform"])
            transform["translation"] = transform.pop("position")
            nodes[name] = plain.place((self.project / entity["from"]).read_bytes(), transform)
            if "parent" in entity:
                plain.arrays["nodes"][nodes[entity["parent"]]]["children"].append(nodes[name])
        roots = [nodes[name] for name, entity in self.LEVEL.items() if "parent" not in entity]
        plain.write(self.folder / "plain.gltf", roots)
        return facts_of(self.folder / "plain.gltf")

    def test_a_level_equals_the_same_pieces_placed_without_kiln(self):
        for entity in self.LEVEL.values():
            self.write(entity["from"], (CORPUS / "kits/kaykit-dungeon" / entity["from"]).read_bytes())
        expected = self.facts_of_level_without_kiln()

        for static in (False, True):
            with self.subTest(static=static):
                self.write("level.scene.json", scene(self.LEVEL, static=static, cell_size=8))
                self.kiln("bake", "project/level.scene.json", "-o", "out")
                gltf = self.export()
                facts = facts_of(self.folder / "world.glb")

                self.assert_same_geometry(facts, expected)
                self.assertEqual((facts["counts"]["materials"], facts["counts"]["images"]), (1, 1))
                self.assertEqual(any("name" not in node for node in gltf["nodes"]), static, "nodes that make shear")
