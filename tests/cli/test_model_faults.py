"""Skins, clips, morphs and attributes that break glTF's rules: refused with their place, or mended with a warning."""

import json

from authoring import AuthoringTest
from gltf_models import add_accessor, add_clip, arm, model

NAN = float("nan")


def primitive(document, mesh=0):
    return document["meshes"][mesh]["primitives"][0]


def with_attribute(document, semantic, rows, letter="f", mesh=0):
    primitive(document, mesh)["attributes"][semantic] = add_accessor(document, rows, letter)
    return document


def with_track(*track):
    return add_clip(arm(), "Odd", track)


def changed(document, change):
    change(document)
    return document


def instanced(**attributes):
    document = model({"name": "Grass", "mesh": 0})
    document["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {
        "attributes": {semantic: add_accessor(document, rows) for semantic, rows in attributes.items()}}}
    return document


def countless_instances():
    document = instanced(SCALE=[[1, 1, 1]])
    document["accessors"][-1] = {"componentType": 5126, "type": "VEC3", "count": 1_000_000}
    return document


def countless_targets():
    document = model({"mesh": 0})
    document["accessors"].append({"componentType": 5126, "type": "VEC3", "count": 300_000})
    primitive(document).update(attributes={"POSITION": 1}, targets=[{"POSITION": 1}] * 1000)
    return document


ERRORS = {
    "nodes[5].skin: meshes[1] uses joint 2, but skins[0] has 2":
        changed(arm(), lambda d: d["skins"][0]["joints"].pop()),
    "skins[0].inverseBindMatrices: its accessor must be a MAT4 with an element for each of the 4 joints":
        changed(arm(), lambda d: d["skins"][0]["joints"].append(4)),
    "attributes.JOINTS_0: its accessor must be a VEC4 of unsigned":
        with_attribute(arm(), "JOINTS_0", [[0] * 4] * 3, mesh=1),
    "attributes.NORMAL: its accessor must be a VEC3": with_attribute(arm(), "NORMAL", [[0, 1]] * 3),
    "primitives[0].targets[0].POSITION: it has 1 elements, but POSITION has 3":
        changed(arm(), lambda d: primitive(d, 2)["targets"][0].update(POSITION=add_accessor(d, [[0, 0, 0]]))),
    "animations[3].channels[0]: its times must ascend, but element 2":
        with_track("Hand", "scale", "LINEAR", [0, 2, 1], [[1, 1, 1]] * 3),
    "must be a VEC3 with 2 elements for its 2 keys": with_track("Hand", "scale", "LINEAR", [0, 1], [[1, 1, 1]]),
    "must be a VEC4 with 6 elements for its 2 keys":
        with_track("Hand", "rotation", "CUBICSPLINE", [0, 1], [[0, 0, 0, 1]] * 2),
    "must be a SCALAR with 4 elements for its 2 keys": with_track("Face", "weights", "STEP", [0, 1], [[0], [1]]),
    "element 1 is NaN or infinite": with_track("Hand", "scale", "LINEAR", [0, 1], [[1, 1, 1], [1, NAN, 1]]),
    "attributes.TRANSLATION: its accessor must be a VEC3 with 1 elements":
        instanced(SCALE=[[1, 1, 1]], TRANSLATION=[[0, 0, 0]] * 2),
    "EXT_mesh_gpu_instancing.attributes: the model unpacks to more than the limit": countless_instances(),
    "meshes[0].primitives[0]: the mesh is larger than the limit": countless_targets(),
}

WARNINGS = {
    "nodes[4].skin: the mesh has no joints": changed(arm(), lambda d: d["nodes"][4].update(skin=0)),
    "nodes[6].weights: there are 1 for 2 morph targets": changed(arm(), lambda d: d["nodes"][6].update(weights=[1])),
    "meshes[2]: its primitives and weights disagree":
        changed(arm(), lambda d: d["meshes"][2]["primitives"].append(primitive(d))),
    "primitives[1]: only some of the mesh's primitives have joints":
        changed(arm(), lambda d: d["meshes"][1]["primitives"].append(primitive(d))),
    "WEIGHTS_0: a vertex's weights must be positive and sum to 1":
        with_attribute(arm(), "WEIGHTS_0", [[2, 0, 0, 0], [0, 0, 0, 0], [1, -1, 0, 0]], mesh=1),
    "attributes.JOINTS_1: a set before it, or its pair, is missing":
        with_attribute(arm(), "JOINTS_1", [[0] * 4] * 3, "H", mesh=1),
    "attributes: a set of texture coordinates is missing": with_attribute(arm(), "TEXCOORD_1", [[0, 0]] * 3),
    "attributes.TEXCOORD_01: glTF has no such attribute": with_attribute(arm(), "TEXCOORD_01", [[0, 0]] * 3),
    "attributes.COLOR_0: its integers are taken as normalized": with_attribute(arm(), "COLOR_0", [[9] * 4] * 3, "H"),
    "targets[0].NORMAL: only a primitive's own":
        changed(arm(), lambda d: primitive(d, 2)["targets"][0].update(NORMAL=0)),
    "primitives[0]: its last shape is incomplete": changed(arm(), lambda d: primitive(d).update(mode=1)),
    "channels[0]: glTF forbids a time that is negative or repeated":
        with_track("Hand", "scale", "LINEAR", [1, 1], [[1, 1, 1], [2, 2, 2]]),
    "channels[0]: its node has no morph targets": with_track("Hand", "weights", "LINEAR", [0], [[1]]),
    "channels[0].target: it is no node's transform": with_track("Hand", "color", "LINEAR", [0], [[1]]),
    "channels[1]: an earlier channel has the same target":
        changed(arm(), lambda d: d["animations"][1]["channels"].append(d["animations"][1]["channels"][0])),
    "cameras[0].perspective.znear: it must not be negative":
        changed(arm(), lambda d: d.update(cameras=[{"type": "perspective", "perspective": {"yfov": 1, "znear": -1}}])),
}


class ModelFaults(AuthoringTest):
    def assert_each_reports(self, cases, severity, status):
        for number, document in enumerate(cases.values()):
            self.write(f"{number:02}.gltf", document)
        self.write("kiln.json", {"kiln": 1, "bake": ["??.gltf"]})
        reports = self.diagnostics(status=status)
        for number, expected in enumerate(cases):
            with self.subTest(expected):
                [report] = [report for report in reports if report.startswith(f"{number:02}.gltf")]
                self.assertIn(f": {severity}: ", report)
                self.assertIn(expected, report)

    def test_what_cannot_be_drawn_right_is_refused(self):
        self.assert_each_reports(ERRORS, "error", 1)

    def test_a_number_is_too_large_or_nearly_zero_whatever_the_sign_of_its_exponent(self):
        def write(number):
            self.write("m.gltf", json.dumps(model({"translation": [0, 0, "Z"]})).replace('"Z"', number))

        write("1" + "0" * 400 + "e-1")
        self.assertIn("a number is out of range", self.errors({"m": {"from": "m.gltf"}})[0])
        write("0." + "0" * 400 + "1")
        self.assertEqual(self.baked({"m": {"from": "m.gltf"}})["m"]["position"], [0, 0, 0])

    def test_what_other_tools_open_is_opened_and_can_be_exported(self):
        self.assert_each_reports(WARNINGS, "warning", 0)
        for number in range(len(WARNINGS)):
            self.kiln("export", "out", "--scene", f"{number:02}.gltf", "-o", "model.glb")
