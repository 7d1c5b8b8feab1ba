"""The kiln command of tools/samples/collision, which has custom bakers."""

import json
import struct
import subprocess

from authoring import AuthoringTest, at
from gltf_models import TRIANGLE, gate
from support import BUILD_DIR, REPOSITORY, files_in


class CollisionSample(AuthoringTest):
    def setUp(self):
        super().setUp()
        self.write("collision.fbs", (REPOSITORY / "tools/samples/collision/collision.fbs").read_text())
        self.copy_model("floor.glb")

    def bake(self, *arguments, status=0):
        result = subprocess.run([BUILD_DIR / "bin/kiln-collision", "bake", "project", "-o", "out", *arguments],
                                cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def shape(self, entity):
        """The corners and indices of its collider, read from the FlatBuffer."""
        [file] = [a["file"] for a in self.inspect()["assets"] if a["path"] == entity["components"]["Collider"]["shape"]]
        data = (self.out / file).read_bytes()
        table = struct.unpack_from("<I", data)[0]
        slots = table - struct.unpack_from("<i", data, table)[0] + 4

        def vector(slot, element):
            at = table + struct.unpack_from("<H", data, slots + 2 * slot)[0]
            at += struct.unpack_from("<I", data, at)[0]
            size = struct.unpack_from("<I", data, at)[0] * struct.calcsize(element)
            return list(struct.iter_unpack(element, data[at + 4:at + 4 + size]))
        return vector(0, "<3f"), [index for index, in vector(1, "<I")]

    def test_meshes_are_welded_and_their_shapes_shared(self):
        solid = {"from": "floor.glb", "components": {"Solid": {}}}
        entities = self.baked({"a": solid, "b": {**solid, "section": "far"}})

        corners, indices = self.shape(entities["a"])
        self.assertEqual((len(corners), len(indices)), (8, 36))
        self.assertEqual(entities["b"]["components"]["Collider"], entities["a"]["components"]["Collider"])
        self.kiln("verify", "out")

    def test_a_box_faces_outwards(self):
        self.copy_model("crate.glb")  # one metre a side
        corners, indices = self.shape(self.baked(
            {"c": {"from": "crate.glb", "components": {"Solid": {"fit": "Box"}}}})["c"])

        triangles = [[corners[index] for index in indices[first:first + 3]] for first in range(0, len(indices), 3)]
        volume = sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for a, b, c in triangles for i in range(3)) / 6
        self.assertAlmostEqual(volume, 1)

    def test_an_obj_file_is_a_shape(self):
        self.write("ramp.obj", "v 0 0 0\r\nv 2 0 0\nv 2 1 3 # top\nv 0 1 3\nf 1/1 2/1 3/1 -1\nf 1 1 2\n")

        entities = self.baked({"ramp": at(0, Solid={"shape": "ramp.obj"})})

        self.assertEqual(
            self.shape(
                entities["ramp"]), ([
                    (0, 0, 0), (2, 0, 0), (2, 1, 3), (0, 1, 3)], [
                    0, 1, 2, 0, 2, 3]))

    def test_each_section_lists_its_static_boxes_the_same_at_any_thread_count(self):
        def wall(x, static=True):
            return {"from": "gate.gltf", "static": static, **at(x, Solid={})}
        entities = self.baked({"a": wall(5), "b": wall(2), "moving": wall(3, False), "far": wall(20)}, cell_size=16)

        self.assertEqual(entities["static_boxes@0,0"]["components"]["StaticBox"], [
            {"entity": "b", "min": [2, 0, 0], "max": [3, 2, 0]}, {"entity": "a", "min": [5, 0, 0], "max": [6, 2, 0]}])
        self.assertEqual(entities["static_boxes@1,0"]["section"], "1,0")
        before = files_in(self.out)
        self.bake("-j", "7", "--no-cache")
        self.assertTrue(files_in(self.out) == before)

    def test_diagnostics_are_kilns_own(self):
        self.assertEqual(self.errors({"a": {}, "ghost": at(0, Solid={})}),
                         ["main.scene.json:3: error: a Solid needs a shape, or an entity with a mesh [collider]"])

        self.write("bad.obj", "v 0 0 0\nf 1 1 9\n")
        self.write_scene({"a": at(0, Solid={"shape": "bad.obj"})})
        self.assertEqual(json.loads(self.bake("--json", status=1).stdout)["diagnostics"], [
            {"severity": "error", "file": "bad.obj", "line": 2, "column": 7,
             "message": "there is no such vertex [obj]"}])

    def test_a_project_can_insist_on_its_bakers(self):
        self.write("kiln.json", {"kiln": 1, "bakers": ["collider", "obj"]})
        self.baked({})

        self.assertIn('has no custom baker "collider"', self.kiln("check", "project", status=1).stderr)

    def test_a_schema_in_another_namespace_gets_a_warning(self):
        self.write("collision.fbs", "namespace game; table Solid (component) {}")
        self.write_scene({})

        self.assertIn("is for collision.Solid, not game.Solid", self.diagnostics(status=0)[0])

    def test_a_models_buffer_is_not_imported(self):
        document = gate()
        document["buffers"][0]["uri"] = "data.obj"
        self.write("gate.gltf", document)
        self.write("data.obj", TRIANGLE)

        self.assertEqual(self.baked({"g": {"from": "gate.gltf"}})["g"]["components"]["LocalBounds"]["max"], [1, 2, 0])
