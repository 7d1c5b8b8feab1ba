"""Faults that users of other tools met with models, from source file to export. One test for each."""

import itertools
import json

from authoring import AuthoringTest
from gltf_models import TRIANGLE, add_accessor, arm, model
from gltf_reader import Gltf, blend, matrix_of, moved, product
from support import COURTYARD, parse_dump


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def with_cube(document):
    """Makes the mesh a cube around the origin, wound anticlockwise as seen from outside."""
    corners = []
    for axis, side in itertools.product(range(3), (1, -1)):
        face = [(side, u, v * side) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))]
        corners += [corner[-axis:] + corner[:-axis] for corner in face]
    document["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = add_accessor(document, corners, bounds=True)
    return document


class Models(AuthoringTest):
    def place(self, document):
        """The entities of a scene in which the model is "m"."""
        self.write("m.gltf", document)
        return self.baked({"m": {"from": "m.gltf"}})

    def export(self):
        self.kiln("export", "out", "-o", "world.glb")
        return Gltf(self.folder / "world.glb")

    def assert_faces_point_outwards(self, gltf, pose, node):
        """glTF takes the clockwise side as the front where a node's matrix has a negative determinant."""
        [primitive] = gltf.json["meshes"][node["mesh"]]["primitives"]
        points = gltf.vertices(pose, node)
        order = [index for index, in gltf.elements(primitive["indices"])] if "indices" in primitive else range(36)
        x, y, z = (row[:3] for row in node["world"])
        self.assertEqual(len(order), 36)
        for first in range(0, 36, 3):
            a, b, c = (points[index] for index in order[first:first + 3])
            self.assertGreater(dot(cross(blend((1, b), (-1, a)), blend((1, c), (-1, a))), a) * dot(x, cross(y, z)), 0)

    def test_a_cube_under_one_negative_scale_is_mirrored_and_under_two_is_not(self):
        flip = {"scale": [-1, 1, 1]}
        self.write("m.gltf", with_cube(model(
            {"name": "A", **flip, "children": [1]}, {"name": "Once", "mesh": 0},
            {"name": "B", **flip, "children": [3]}, {"name": "C", **flip, "children": [4]},
            {"name": "Twice", "mesh": 0})))
        for static in (False, True):
            with self.subTest(static=static):
                entities = self.baked({"m": {"from": "m.gltf"}}, static=static)
                self.assertEqual([id for id, entity in entities.items() if "Mirrored" in entity["components"]],
                                 ["m/Once"])
                gltf = self.export()
                pose = gltf.pose()
                once, twice = (node for node in pose.values() if "mesh" in node)
                self.assert_faces_point_outwards(gltf, pose, once)
                self.assert_faces_point_outwards(gltf, pose, twice)

    def test_a_node_with_no_mesh_and_extras_is_an_entity_with_the_tag(self):
        entities = self.place(model({"name": "Floor", "mesh": 0}, {"name": "Start", "extras": {"Spawn": {}}}))
        self.assertEqual(entities["m/Start"]["components"]["Spawn"], {})

    def test_buffers_with_spaces_percent_signs_and_pluses_in_their_names_are_found(self):
        for uri, name in (("my mesh.bin", "my mesh.bin"), ("my%20mesh.bin", "my mesh.bin"), ("100%.bin", "100%.bin"),
                          ("a+b.bin", "a+b.bin")):
            with self.subTest(uri):
                file = self.write(name, TRIANGLE)
                self.write("m.gltf", {**model({"mesh": 0}), "buffers": [{"uri": uri, "byteLength": len(TRIANGLE)}]})
                self.write_scene({"m": {"from": "m.gltf"}})
                self.bake()
                self.assertEqual(self.dump("--scene", "main")["m"]["components"]["LocalBounds"]["max"], [1, 2, 0])
                file.unlink()

    def test_two_nodes_named_wheel_are_two_entities_and_an_override_lists_both(self):
        entities = self.place(model({"name": "Wheel", "translation": [1, 0, 0]}, {"name": "Wheel"}))
        front, back = (id.removeprefix("m/") for id in entities if id != "m")

        [error] = self.errors({"m": {"from": "m.gltf", "overrides": {"Wheel": {"Spawn": {}}}}})

        self.assertIn(json.dumps(front), error)
        self.assertIn(json.dumps(back), error)

    def test_colour_and_normal_textures_keep_their_own_uv_transforms(self):
        floor = Gltf(COURTYARD / "models/floor.glb")
        colour, normal = ({"KHR_texture_transform": transform}
                          for transform in ({"offset": [0.5, 0], "rotation": 0.25, "scale": [2, 2]},
                                            {"offset": [0, 0.75], "rotation": 1.5, "scale": [8, 4]}))
        material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": colour}},
                    "normalTexture": {"index": 0, "extensions": normal}}
        self.write("floor.bin", floor.buffers[0])
        self.place({**floor.json, "materials": [material], "extensionsUsed": ["KHR_texture_transform"],
                    "buffers": [{"uri": "floor.bin", "byteLength": len(floor.buffers[0])}]})

        [found] = self.export().json["materials"]

        self.assertEqual(found["pbrMetallicRoughness"]["baseColorTexture"]["extensions"], colour)
        self.assertEqual(found["normalTexture"]["extensions"], normal)

    def test_a_skinned_mesh_far_from_its_bind_pose_stays_in_its_bounds_and_is_not_culled(self):
        source = Gltf(self.write("arm.gltf", arm()))
        # The camera sees some 15 metres each way around where the clip ends; the bind pose is 100 metres from there.
        end = source.pose(1, 1)[1]["world"]
        animator = {"clip": "arm.gltf#clip:Leave", "loop": False}
        self.baked({"a": {"from": "arm.gltf", "components": {"Animator": animator}},
                    "eye": {"components": {"Transform": {"position": [end[0][3], end[1][3], end[2][3] + 20]},
                                           "Camera": {"zfar": 40}, "Viewport": {}}}})
        in_view = []
        for frames in range(1, 7):
            entities = parse_dump(self.kiln("run", "out", "--dump", "--frames", frames, "--dt", 0.2).stdout)
            sleeve, face = (entities[id]["components"] for id in ("a/Sleeve", "a/Face"))
            pose = source.pose(1, frames * 0.2)
            # The sleeve's own matrix is that of "Body", which turns and then moves. This undoes it.
            inverse = product(matrix_of(rotation=[0, -0.28, 0, 0.96]), matrix_of([0, 0, -1]))
            low, high = sleeve["LocalBounds"]["min"], sleeve["LocalBounds"]["max"]
            for point in source.vertices(pose, pose[5]):
                local = moved(inverse, point)
                self.assertTrue(all(a - 1e-4 <= x <= b + 1e-4 for a, x, b in zip(low, local, high)), (low, local, high))
            self.assertLess(max(b - a for a, b in zip(low, high)), 10)
            self.assertIs(face["InView"].get("$enabled"), False)
            in_view.append(sleeve["InView"].get("$enabled", True))
        self.assertEqual((in_view[:3], in_view[4:]), ([False] * 3, [True] * 2))

    def test_a_glb_that_is_a_git_lfs_pointer_says_so(self):
        self.write("m.glb", f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 12345\n")
        [error] = self.errors({"m": {"from": "m.glb"}})
        self.assertRegex(error, r"^m\.glb:.*LFS pointer.*git lfs pull")

    def test_a_gltf_with_a_missing_texture_names_the_model_and_the_path(self):
        self.write("props/m.gltf", {**model({"mesh": 0}), "images": [{"uri": "maps/stone.png"}],
                                    "textures": [{"source": 0}], "materials": [{"emissiveTexture": {"index": 0}}]})
        [error] = self.errors({"m": {"from": "props/m.gltf"}})
        self.assertRegex(error, r"^props/m\.gltf:\d+: error: .*maps/stone\.png")
