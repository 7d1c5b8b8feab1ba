"""What `kiln export` makes of entities, meshes, cameras and lights. Skins and clips are in test_export_rigs.py."""

import json
import math
import struct

from gltf_models import model
from gltf_reader import Gltf, matrix_of, product, split_glb
from oracle import OracleTest, facts_of
from support import CORPUS, KilnTest, needs_corpus, scene


def placed(source, parent=None, **transform):
    entity = {"from": source, "components": {"Transform": transform}}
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
        attributes = floor["meshes"][0]["primitives"][0]["attributes"]
        attributes["TEXCOORD_1"] = attributes["TEXCOORD_0"]
        self.write("m.bin", data)
        self.write("m.gltf", {**floor, "materials": [material], "samplers": [sampler],
                              "buffers": [{"uri": "m.bin", "byteLength": len(data)}]})
        self.kiln("bake", "project/m.gltf", "-o", "out")

        gltf = self.export()

        self.assertEqual((gltf["materials"], gltf["samplers"]), ([material], [sampler]))
        self.assertEqual(gltf["extensionsUsed"], ["KHR_materials_unlit", "KHR_texture_transform"])

    def test_an_instance_is_drawn_in_its_variant(self):
        document = model({"name": "Flag", "mesh": 0})
        variants = {"KHR_materials_variants": {"variants": [{"name": "Night"}]}}
        document.update(materials=[{"emissiveFactor": [1, 0, 0]}, {"emissiveFactor": [0, 0, 1]}],
                        extensions=variants, extensionsUsed=list(variants))
        document["meshes"][0]["primitives"][0]["extensions"] = {
            "KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}
        self.write("m.gltf", document)
        self.write("a.scene.json", scene({
            "a": {"from": "m.gltf"}, "b": {"from": "m.gltf", "components": {"MaterialVariant": {"name": "Night"}}}}))
        self.bake()

        gltf = self.export()

        primitives = [gltf["meshes"][node["mesh"]]["primitives"][0] for node in gltf["nodes"]]
        self.assertEqual([gltf["materials"][each["material"]]["emissiveFactor"] for each in primitives],
                         [[1, 0, 0], [0, 0, 1]])
        self.assertEqual(gltf["extensions"], variants)


class LeftOut(ExportTest):
    def setUp(self):
        super().setUp()
        self.write("m.gltf", model({"name": "Lamp", "mesh": 0, "children": [1]}, {"name": "Shade", "mesh": 0}))

    def nodes(self, **entity):
        self.write("a.scene.json", scene({"a": {"from": "m.gltf", **entity}}))
        self.kiln("bake", "project/a.scene.json", "-o", "out")
        return self.export().get("nodes")

    def test_hidden_entities_keep_their_nodes_and_cameras_but_no_mesh_or_light(self):
        self.assertEqual(self.nodes(components={"Hidden": {}, "Light": {}, "Camera": {}}),
                         [{"name": "a", "children": [1], "camera": 0}, {"name": "a/Shade"}])

    def test_disabled_entities_have_no_nodes(self):
        self.assertEqual(self.nodes(overrides={"Shade": {"$enabled": False}}), [{"name": "a", "mesh": 0}])
        self.assertIsNone(self.nodes(enabled=False))

    def test_a_tint_is_an_extra_that_bakes_back(self):
        tint = {"color": [2, 0.5, 0, 1]}
        self.assertEqual([node["extras"] for node in self.nodes(components={"Tint": tint})], [{"Tint": tint}] * 2)
        self.kiln("bake", "world.glb", "-o", "out")
        self.assertEqual([entity["components"]["Tint"] for entity in self.dump().values()], [tint] * 2)


class CamerasAndLights(ExportTest, OracleTest):
    def exported(self, component, values):
        """The JSON of a valid export, in which node i has `component` with value i."""
        self.write("a.scene.json", scene({f"{number:03}": {"components": {component: value}}
                                          for number, value in enumerate(values)}))
        self.bake()
        gltf = self.export()
        self.assertEqual(facts_of(self.folder / "world.glb")["validator"]["errorCodes"], {})
        return gltf

    def test_those_of_a_model_come_back_as_they_were_written(self):
        cameras = [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
                   {"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 50, "aspectRatio": 1.5}},
                   {"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2, "znear": 0, "zfar": 10}}]
        lights = [{"type": "point", "color": [1, 0.5, 0], "intensity": 20, "range": 8},
                  {"type": "directional", "color": [1, 1, 1], "intensity": 3},
                  {"type": "spot", "color": [0, 0, 1], "intensity": 1,
                   "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}}]
        nodes = [{"name": f"n{number}", "camera": number % 3,
                  "extensions": {"KHR_lights_punctual": {"light": number % 3}}} for number in range(4)]
        extensions = {"KHR_lights_punctual": {"lights": lights}}
        self.write("m.gltf", {**model(*nodes), "cameras": cameras, "extensions": extensions,
                              "extensionsUsed": list(extensions)})
        self.bake()

        gltf = self.export()

        self.assertEqual((gltf["nodes"], gltf["cameras"], gltf["extensions"]), (nodes, cameras, extensions))
        self.assertEqual(gltf["extensionsUsed"], list(extensions))

    def test_any_camera_is_valid(self):
        lenses = [{}, {"yfov": 0}, {"yfov": 7}, {"znear": 0}, {"znear": 0, "zfar": 1e-30}, {"znear": 5, "zfar": 5},
                  {"znear": 5, "zfar": 1}, {"znear": 3e38}, {"znear": 3e38, "zfar": 3e38}, {"ymag": 0}, {"ymag": -2},
                  {"ymag": 1e-30, "aspect_ratio": 1e-30}, {"ymag": 3e38, "aspect_ratio": 3e38}]
        gltf = self.exported("Camera", [{"projection": projection, **lens}
                                        for projection in ("Perspective", "Orthographic") for lens in lenses])
        self.assertEqual([gltf["cameras"][node["camera"]]["type"] for node in gltf["nodes"]],
                         ["perspective"] * len(lenses) + ["orthographic"] * len(lenses))

    def test_any_light_is_valid_and_keeps_its_brightness(self):
        cones = [(0, 0), (1, 1), (1, 0.5), (0, math.pi / 2), (math.pi / 2, math.pi / 2), (3, 4)]
        gltf = self.exported("Light", [
            {"color": [4, 2, 0], "intensity": 5}, {"color": [3e38, 0, 0], "intensity": 3e38},
            {"type": "Directional", "range": 3},
            *({"type": "Spot", "inner_cone_angle": inner, "outer_cone_angle": outer} for inner, outer in cones)])
        self.assertEqual(gltf["extensions"]["KHR_lights_punctual"]["lights"][0],
                         {"type": "point", "color": [1, 0.5, 0], "intensity": 20})

    def test_a_sheared_static_camera_and_its_child_keep_their_matrices(self):
        stretch, turn, step = {"scale": [3, 1, -1]}, {"rotation": [0, 0, 0.6, 0.8]}, [1, 2, 3]
        self.write("a.scene.json", scene({
            "stand": {"static": True, "components": {"Transform": stretch}},
            "eye": {"parent": "stand", "components": {"Transform": turn, "Camera": {}}},
            "lamp": {"parent": "eye", "static": False, "components": {"Transform": {"position": step}, "Light": {}}},
        }))
        self.bake()
        self.export()

        pose = Gltf(self.folder / "world.glb").pose().values()
        [eye], [lamp] = ([node["world"] for node in pose if key in node] for key in ("camera", "extensions"))
        wanted = product(matrix_of(**stretch), matrix_of(**turn))
        self.assert_near(sum(eye, []), sum(wanted, []))
        self.assert_near(sum(lamp, []), sum(product(wanted, matrix_of(step)), []))
        self.assertEqual(facts_of(self.folder / "world.glb")["validator"]["errorCodes"], {})


class PlainGltf:
    """Places the geometry of GLB models in one glTF, without Kiln."""

    def __init__(self):
        self.arrays = {key: [] for key in ("buffers", "bufferViews", "accessors", "meshes", "nodes")}
        self.files = {}

    def place(self, glb, transform):
        """Returns the index of a new node with the model's scene below it."""
        piece, data = split_glb(glb)
        first = {key: len(items) for key, items in self.arrays.items()}
        name = f"{first['buffers']}.bin"
        self.files[name] = data
        piece["buffers"] = [{"uri": name, "byteLength": len(data)}]
        for view in piece["bufferViews"]:
            view["buffer"] = first["buffers"]
        for accessor in piece["accessors"]:
            accessor["bufferView"] += first["bufferViews"]
        for mesh in piece["meshes"]:
            mesh["primitives"] = [{"attributes": {"POSITION": each["attributes"]["POSITION"] + first["accessors"]},
                                   "indices": each["indices"] + first["accessors"]} for each in mesh["primitives"]]
        for node in piece["nodes"]:
            if "children" in node:
                node["children"] = [child + first["nodes"] for child in node["children"]]
            if "mesh" in node:
                node["mesh"] += first["meshes"]
        roots = [root + first["nodes"] for root in piece["scenes"][0]["nodes"]]
        piece["nodes"].append({**transform, "children": roots})
        for key, items in self.arrays.items():
            items += piece[key]
        return len(self.arrays["nodes"]) - 1

    def write(self, path, roots):
        for name, data in self.files.items():
            path.with_name(name).write_bytes(data)
        path.write_text(json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": roots}], **self.arrays}))


@needs_corpus
class AgainstTheOracle(ExportTest, OracleTest):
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
