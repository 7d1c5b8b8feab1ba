"""Where the viewer draws things, and how much it draws."""

import math

from gltf_models import add_accessor, add_clip
from viewing import (BACKGROUND, BLUE, CORNERS, GREEN, RED, ViewTest, needs_viewer, primitive, quarters, square, srgb,
                     textured, unlit)

IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def cube():
    """Red on the side towards +Z, green on that towards -Z, and blue on the others."""
    document = square(unlit(RED))
    document["materials"] += [unlit(GREEN), unlit(BLUE)]
    outwards = [(0, lambda a, b: [a, b, 1]), (1, lambda a, b: [b, a, -1]), (2, lambda a, b: [1, a, b]),
                (2, lambda a, b: [-1, b, a]), (2, lambda a, b: [b, 1, a]), (2, lambda a, b: [a, -1, b])]
    document["meshes"][0]["primitives"] = [
        {"indices": primitive(document)["indices"], "material": material,
         "attributes": {"POSITION": add_accessor(document, [corner(*each) for each in CORNERS], bounds=True)}}
        for material, corner in outwards]
    return document


def banner():
    """A square whose left edge follows one joint and whose right another. The mesh's own node is out of the way."""
    document = square(unlit(RED), JOINTS_0=[[int(x > 0), 0, 0, 0] for x, _ in CORNERS], WEIGHTS_0=[[1, 0, 0, 0]] * 4)
    document["nodes"] = [{"name": "Cloth", "mesh": 0, "skin": 0, "translation": [0, 50, 0]},
                         {"name": "Left", "children": [2]}, {"name": "Right"}]
    document["scenes"] = [{"nodes": [0, 1]}]
    document["skins"] = [{"joints": [1, 2], "inverseBindMatrices": add_accessor(document, [IDENTITY] * 2)}]
    add_clip(document, "Stretch", ("Right", "translation", "LINEAR", [0, 2], [[0, 0, 0], [4, 0, 0]]))
    return add_clip(document, "Leave", ("Left", "translation", "LINEAR", [0, 2], [[0, 0, 0], [200, 0, 0]]))


def dome(cuts=16):
    """A gently curved square of 2 * cuts * cuts triangles."""
    document = square(unlit(RED))
    steps = [2 * step / cuts - 1 for step in range(cuts + 1)]
    points = [[x, y, 0.3 * math.cos(x) * math.cos(y)] for y in steps for x in steps]
    indices = [[row * (cuts + 1) + column + offset] for row in range(cuts) for column in range(cuts)
               for offset in (0, 1, cuts + 2, 0, cuts + 2, cuts + 1)]
    primitive(document).update(attributes={"POSITION": add_accessor(document, points, bounds=True)},
                               indices=add_accessor(document, indices, "H"))
    return document


@needs_viewer
class Shapes(ViewTest):
    def test_a_cube_faces_outwards_in_one_mirror_and_in_two(self):
        mirror = {"scale": [-1, 1, 1]}
        file = self.place(cube(), -3)["from"]
        self.place(file, 0, id="mirrored", transform=mirror)
        self.place(file, -3, transform=mirror)["parent"] = "mirrored"
        self.look()
        self.assert_shows({(-3, 0): RED, (0, 0): RED, (3, 0): RED})

    def test_only_a_double_sided_material_shows_from_behind(self):
        self.place(square(unlit(RED)), -3, transform={"euler": [0, 180, 0]})
        self.place(square(unlit(RED, doubleSided=True)), 3, transform={"euler": [0, 180, 0]})
        self.look()
        self.assert_shows({(-3, 0): BACKGROUND, (3, 0): RED})

    def test_the_nearer_wins_and_what_is_hidden_or_disabled_is_not_drawn(self):
        for color, x, z in [(RED, -3, 1), (GREEN, -3, 0), (RED, 0, 0), (GREEN, 0, 1)]:
            self.place(square(unlit(color)), x, 0, z)
        self.place("1.gltf", 3, Hidden={})
        self.place("1.gltf", 6)["enabled"] = False
        self.look()
        self.assert_shows({(-3, 0): RED, (0, 0): GREEN, (3, 0): BACKGROUND, (6, 0): BACKGROUND})

    def test_points_and_lines(self):
        for x, mode in {-3: 0, 3: 2}.items():
            document = square(unlit(GREEN))
            primitive(document)["mode"] = mode
            del primitive(document)["indices"]
            self.place(document, x + 1 / 32, -1 / 32)  # on the middles of pixels
        self.look()
        self.assert_shows({(-4, 1): GREEN, (-2, -1): GREEN, (-3, 1): BACKGROUND,
                           (3, 1): GREEN, (4, 0): GREEN, (3, 0): BACKGROUND})

    def test_a_quantized_mesh_keeps_its_place(self):
        self.import_with(quantize=True)
        self.place(square(unlit(RED), POSITION=[[4 + 2 * x, y - 1, 0] for x, y in CORNERS]))
        self.look()
        self.assert_shows({(2.1, -0.1): RED, (5.9, -1.9): RED, (1.9, -1): BACKGROUND, (6.1, -1): BACKGROUND,
                           (4, 0.1): BACKGROUND, (4, -2.1): BACKGROUND})

    def test_an_edge_is_averaged_as_light(self):
        self.place(square(unlit(GREEN)), transform={"scale": [8, 4, 1]})
        self.place(square(unlit(RED)), 1 / 32, 0, 1)
        self.look()
        self.assert_shows({(1, 0): srgb(0.5, 0.5, 0)})


@needs_viewer
class Poses(ViewTest):
    def test_each_instance_of_a_skin_has_its_own_pose(self):
        file = self.place(banner(), 0, 2)["from"]
        self.place(file, 0, -2, Animator={"clip": file + "#clip:Stretch"})
        for quantize in (False, True):
            with self.subTest(quantize=quantize):
                self.import_with(quantize=quantize)
                self.look("--time", 1)
                self.assert_shows({(0.9, 2): RED, (1.1, 2): BACKGROUND,
                                   (-1.1, -2): BACKGROUND, (-0.9, -2): RED, (2.9, -2): RED, (3.1, -2): BACKGROUND})
                self.assertEqual(self.report["draws"], 1)

    def test_a_skin_far_from_its_bind_pose_is_not_culled(self):
        self.place(banner(), -100)
        self.look("--clip", "Leave", "--time", 1, "--no-shadows")
        self.assert_shows({(-0.9, 0): RED, (0.9, 0): RED, (1.1, 0): BACKGROUND})

    def test_morph_targets_add_up_by_each_instances_weights(self):
        document = square(unlit((255, 255, 255)), COLOR_0=[[1, 0, 0]] * 4)
        primitive(document)["targets"] = [
            {"POSITION": add_accessor(document, [[1 + x, 0, 0] for x, _ in CORNERS], bounds=True)},
            {"POSITION": add_accessor(document, [[0, 2, 0]] * 4, bounds=True),
             "COLOR_0": add_accessor(document, [[-1, 1, 0]] * 4)}]
        document["meshes"][0]["weights"] = [0.5, 0]
        self.place(self.place(document, -4)["from"], 3, MorphWeight=[{"weight": 1}, {"weight": 0.5}])
        self.look()
        mixed = srgb(0.5, 0.5, 0)
        self.assert_shows({(-2.1, 0): RED, (-1.9, 0): BACKGROUND,
                           (5.9, 1.9): mixed, (2.1, 0.1): mixed, (6.1, 1): BACKGROUND, (3, -0.1): BACKGROUND})


@needs_viewer
class Counts(ViewTest):
    def counts(self, *names):
        return [self.report[name] for name in names]

    def test_equal_models_share_a_draw_and_their_gpu_data_and_the_rest_is_culled(self):
        document, _ = textured(quarters(RED, RED, RED, RED))
        for number in range(20):
            self.place(document, 3 * number - 6)  # five are within 8 m of the middle, and the sixth only touches that
        self.place(square(unlit(GREEN)), 0, 3)
        self.place(document, 0, 0, 20)  # behind the camera
        self.entities["thing6"]["components"]["Transform"]["position"][0] += 0.1
        self.look("--no-shadows")
        self.assertEqual(self.counts("instances", "draws", "triangles"), [6, 2, 12])
        self.assertEqual(self.counts("meshes", "textures"), [1, 1])
        self.assert_shows({(x, 0): RED for x in (-6, -3, 0, 3, 6)} | {(0, 3): GREEN})

    def test_detail_falls_with_distance(self):
        self.import_with(lods=3)
        self.place(dome())
        self.bake_scene()
        self.shoot("--eye", "0,0,1.5", "--no-shadows")
        self.assertEqual(self.counts("triangles"), [512])
        self.shoot("--eye", "0,0,40", "--no-shadows")
        self.assertLess(self.report["triangles"], 512 * 0.75 ** 3)
        self.assert_shows({(0, 0): RED})
        self.shoot("--eye", "0,0,40", "--no-shadows", "--lod-error", 0)
        self.assertEqual(self.counts("triangles"), [512])
