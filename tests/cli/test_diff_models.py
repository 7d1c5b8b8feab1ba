"""`kiln diff` of two glTF or GLB files."""

import base64
import json
import struct

from diff_case import DiffTest, brief
from gltf_models import TRIANGLE, add_accessor, arm, as_glb, gate, model
from model_edits import edited, reversed_arrays
from support import COURTYARD, named


def with_extras(extras):
    return model({"name": "Orc", "extras": extras})


def textured(uri):
    document = edited(gate(), "materials", 0, "normalTexture", {"index": 0})
    return {**document, "textures": [{"source": 0}], "images": [{"uri": uri}]}


class Nodes(DiffTest):
    def test_order_form_and_exporter_mean_nothing(self):
        after = edited(reversed_arrays(arm()), "asset", "generator", "Another")
        after["animations"].reverse()

        self.assert_same(arm(), as_glb(after))

    def test_nameless_scenes_are_told_apart_by_their_roots(self):
        def scenes(default, *roots):
            return {**model({"name": "A"}, {"name": "B"}, {"name": "C"}), "scene": default,
                    "scenes": [{"nodes": nodes} for nodes in roots]}

        def places(after):
            return [change[0] for change in self.changes(before, after)]

        before = scenes(0, [0], [1, 2])

        self.assert_same(before, scenes(1, [2, 1], [0]))
        self.assertEqual(places(scenes(1, [0], [1, 2])), ["changed file scene"])
        self.assertEqual(places(scenes(0, [1, 2], [0])), ["changed file scene"])
        self.assertEqual(places(scenes(0, [0, 2], [1])), ["changed node C scenes"])

    def test_a_matrix_equals_its_parts_and_a_rotation_its_negation(self):
        parts = model({"name": "A", "translation": [0.1, 2, 3], "rotation": [0, 0, -0.70710678, -0.70710678]})

        self.assert_same(parts, model({"name": "A", "matrix": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0,
                                                               0.10000000149011612, 2, 3, 1]}))

    def test_added_removed_moved_and_reparented(self):
        after = model({"name": "Wall", "children": [1], "scale": [2, 2, 2]}, {"name": "Knob", "translation": [0, 3, 0]},
                      {"name": "Flag"})

        changes = self.changes(gate(), after)

        self.assertEqual([change[0] for change in changes[:2]], ["removed node Door", "added node Flag"])
        self.assertEqual(changes[2:], [
            ("reparented node Knob parent", "Door", "Wall"), ("moved node Knob position", [0, 1, 0], [0, 3, 0]),
            ("removed node Wall mesh", "Triangle"), ("changed node Wall scale", [1, 1, 1], [2, 2, 2])])

    def test_a_rename_changes_nothing_that_refers_to_the_node(self):
        self.assertEqual(self.changes(arm(), edited(arm(), "nodes", 2, "name", "Joint")),
                         [("renamed node Joint", "Elbow", "Joint")])

    def test_a_kiln_id_outlives_the_name(self):
        before = with_extras({"kiln_id": "boss"})

        self.assertEqual(self.changes(before, edited(before, "nodes", 0, "name", "Troll")),
                         [("changed node boss name", "Orc", "Troll")])

    def test_generated_ids_are_those_of_a_bake(self):
        document = model({"mesh": 0}, {"mesh": 1}, {"mesh": 2}, {"name": "Wheel"},
                         {"name": "Wheel", "scale": [2, 2, 2]})
        document["materials"] = [{}, {"doubleSided": True}]
        document["meshes"] = [{"primitives": [{"attributes": {"POSITION": 0}, "material": index}]} for index in (0, 1)]
        other = add_accessor(document, [[0, 0, 0], [5, 0, 0], [0, 5, 0]], bounds=True)
        document["meshes"].append({"primitives": [{"attributes": {"POSITION": other}}]})
        path = self.write("cart.gltf", document)
        self.bake()

        changes = self.report("/dev/null", path)["changes"]

        self.assertEqual([change["id"] for change in changes if change["subject"] == "node"], list(self.dump()))

    def test_the_forms_of_extras_are_alike(self):
        nested = with_extras({"Health": {"hp": 5, "alive": True, "at": [1, 2]}, "Spawn": {}})

        self.assert_same(nested, with_extras({"Health": '{"at": [1, 2], "hp": 5.0, "alive": true}', "Spawn": ""}))
        self.assert_same(nested, with_extras({"Health.hp": 5, "Health": {"hp": 1}, "Health.alive": 1,
                                              "Health.at": "[1, 2]", "Spawn": 1}))

    def test_extras_by_field(self):
        changes = self.changes(with_extras({"Key": {"id": 2**63}, "note": "a"}),
                               with_extras({"Key.id": 2**63 + 1, "Spawn": {}}))

        self.assertEqual(changes, [("changed node Orc Key.id", 2**63, 2**63 + 1), ("added node Orc Spawn", {}),
                                   ("removed node Orc note", "a")])

    def test_the_last_of_a_repeated_key_counts(self):
        self.assert_same(gate(), '{"nodes": [], "meshes": [], ' + json.dumps(gate())[1:])

    def test_a_deep_hierarchy(self):
        chain = model(*({"name": f"n{index}", "children": [index + 1]} for index in range(50_000)), {"name": "tip"})

        self.assertEqual(self.changes(chain, edited(chain, "nodes", 50_000, "translation", [1, 0, 0])),
                         [("moved node tip position", [0, 0, 0], [1, 0, 0])])


class Parts(DiffTest):
    def places(self, before, after):
        return [change[0] for change in self.changes(before, after)]

    def mesh_of(self, corners, indices):
        document = gate()
        document["accessors"], document["bufferViews"] = [], []
        document["meshes"][0]["primitives"][0].update(
            attributes={"POSITION": add_accessor(document, corners, bounds=True)},
            indices=add_accessor(document, [[index] for index in indices], "H"))
        return document

    def test_a_mesh_goes_by_its_triangles(self):
        corners = [[0, 2, 0], [1, 0, 0], [0, 0, 0]]

        self.assert_same(gate(), self.mesh_of(corners, [1, 0, 2]))
        self.assertEqual(self.places(gate(), self.mesh_of(corners, [0, 1, 2])), ["changed mesh Triangle data"])
        self.assertEqual(self.changes(gate(), self.mesh_of(corners + [[1, 1, 1]], [2, 1, 0, 0, 1, 3]))[1:],
                         [("changed mesh Triangle triangles", 1, 2), ("changed mesh Triangle vertices", 3, 4)])

    def test_materials_by_property_with_their_defaults(self):
        after = edited(gate(), "materials", 0, {"name": "Stone", "doubleSided": False, "extensions": {
            "KHR_materials_unlit": {}}, "pbrMetallicRoughness": {"metallicFactor": 0.25}})

        self.assertEqual(self.changes(gate(), after), [
            ("added material Stone extensions.KHR_materials_unlit", {}),
            ("changed material Stone pbrMetallicRoughness.metallicFactor", 1, 0.25)])

    def test_primitives_that_swap_their_materials(self):
        def painted(*materials):
            document = edited(gate(), "materials", [{"name": "Red"}, {"name": "Blue"}])
            other = add_accessor(document, [[0, 0, 0], [5, 0, 0], [0, 5, 0]], bounds=True)
            document["meshes"][0]["primitives"] = [{"attributes": {"POSITION": accessor}, "material": material}
                                                   for accessor, material in zip((0, other), materials)]
            return document

        self.assertEqual(self.changes(painted(0, 1), painted(1, 0)), [("changed mesh Triangle",)])

    def test_an_image_goes_by_its_bytes_wherever_they_are(self):
        def embedded(data):
            return textured("data:image/png;base64," + base64.b64encode(data).decode())

        self.write("stone.png", b"grey")

        self.assert_same(textured("stone.png"), embedded(b"grey"))
        self.assertEqual(self.places(embedded(b"pink"), textured("stone.png")), ["changed image stone.png data"])

    def test_clips_skins_cameras_and_lights(self):
        def staged(size):
            return {**arm(), "cameras": [{"name": "Eye", "type": "perspective",
                                          "perspective": {"yfov": size, "znear": 0.1}}],
                    "extensions": {"KHR_lights_punctual": {"lights": [{"name": "Sun", "type": "point",
                                                                       "intensity": size}]}}}

        after = edited(staged(2), "animations", 1, "samplers", 0, "interpolation", "STEP")
        after["skins"][0]["joints"] = [1, 3, 2]

        self.assertEqual(self.places(staged(1), after), [
            "changed clip Leave Shoulder.translation", "changed skin Arm joints", "changed camera Eye perspective.yfov",
            "changed light Sun intensity"])

    def test_what_kiln_does_not_know_still_counts(self):
        def with_spare_data(number):
            document = gate()
            add_accessor(document, [[number]])
            return document

        for path in ([], ["asset"], ["nodes", 0], ["meshes", 0], ["meshes", 0, "primitives", 0], ["materials", 0],
                     ["scenes", 0], ["accessors", 0], ["bufferViews", 0]):
            with self.subTest(path):
                versions = [edited(gate(), *path, "extensions", {"ACME_wind": {"speed": speed}}) for speed in (1, 2)]
                self.assertEqual(len(self.changes(*versions)), 1)
        self.assertEqual(self.changes(gate(), {**gate(), "extensionsRequired": ["ACME_wind"]}),
                         [("added file extensionsRequired", ["ACME_wind"])])
        self.assertEqual(self.places(with_spare_data(1), with_spare_data(2)), ["changed file other_data"])


class Unreadable(DiffTest):
    def test_without_a_buffer_the_rest_is_compared(self):
        before = edited(gate(), "buffers", 0, "uri", "gate.bin")
        after = edited(before, "accessors", 0, "max", [9, 9, 9])

        report = self.report(self.write("old", before), self.write("new", after))

        self.assertEqual([brief(change) for change in report["changes"]],
                         [("changed mesh Triangle bounds", [[0, 0, 0], [1, 2, 0]], [[0, 0, 0], [9, 9, 9]])])
        self.assertFalse(report["complete"])
        self.assertIn('"gate.bin" was not compared', report["diagnostics"][0]["message"])

    def test_what_was_not_compared_is_not_called_the_same(self):
        path = self.write("a.gltf", textured("gone.png"))

        self.assertIn("Not everything could be compared", self.kiln("diff", path, path, status=2).stderr)

    def test_a_change_to_only_the_buffers_file(self):
        for folder, data in (("old", TRIANGLE), ("new", struct.pack("<9f", 0, 0, 0, 1, 1, 0, 0, 2, 0))):
            self.write(f"{folder}/gate.gltf", edited(gate(), "buffers", 0, "uri", "gate.bin"))
            self.write(f"{folder}/gate.bin", data)

        self.assertEqual([brief(change)[0] for change in self.report("project/old", "project/new")["changes"]],
                         ["gate.gltf changed mesh Triangle data"])

    def test_faults_name_their_file_and_place(self):
        for content, cause in ((edited(gate(), "nodes", 0, "mesh", 7), "nodes[0].mesh"), (named("a"), "not a model"),
                               (edited(gate(), "accessors", 0, "count", 9), "accessors[0]"), (b"glTF", "GLB")):
            with self.subTest(cause):
                result = self.kiln("diff", COURTYARD / "models/gate.glb", self.write("new", content), status=2)
                self.assertRegex(result.stderr, r"project/new(:\d+:\d+)?: error: ")
                self.assertIn(cause, result.stderr)
