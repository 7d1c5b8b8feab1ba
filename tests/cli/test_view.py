"""`kiln view --screenshot`: what it loads, where it looks from, and how it fails."""

import os
import re
import shutil
import subprocess

from support import BUILD_DIR, COURTYARD, KILN, KilnTest, scene
from viewing import BACKGROUND, BLUE, GREEN, RED, Image, ImageChops, ViewTest, needs_viewer, square, unlit


class WithoutTheViewer(KilnTest):
    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        self.alone = shutil.copy(KILN, self.folder / "bin")

    def view(self, *arguments, status):
        return self.kiln("view", *arguments, status=status, executable=self.alone,
                         env={**os.environ, "PATH": str(self.project)})

    def fake_viewer(self, path, name):
        path.write_text(f'#!/bin/sh\necho {name} "$@"\nexit 7\n')
        path.chmod(0o755)

    def test_kiln_links_no_graphics_library(self):
        libraries = subprocess.run(["ldd", KILN], capture_output=True, text=True, check=True).stdout
        self.assertIn("libstdc++", libraries)
        self.assertEqual(re.findall(r"lib(?:SDL|E?GL|OpenGL|epoxy|X11|xcb|wayland)\S*", libraries), [])

    def test_it_says_what_to_install(self):
        self.assertIn("tools/install-packages view", self.view("out", status=1).stderr)

    def test_it_looks_beside_itself_and_then_on_the_path(self):
        self.fake_viewer(self.project / "kiln-view", "far")
        self.assertEqual(self.view("--eye", "-1,2,3", "out", "--json", status=7).stdout,
                         "far --eye=-1,2,3 --json -- out\n")
        self.fake_viewer(self.folder / "bin/kiln-view", "near")
        self.assertEqual(self.view("--patch", "a", "--patch", "b", "out", status=7).stdout,
                         "near --patch=a --patch=b -- out\n")

    def test_wrong_usage_needs_no_viewer(self):
        for option, values in {"--size": ["0x10", "640", "10x", "9000x10", "-1x-1"], "--time": ["-1", "nan", "soon"],
                               "--eye": ["1,2", "1,2,3,4", "1,,3", "inf,0,0"], "--radius": ["-1"],
                               "--screenshot": ["", "shot.jpg"]}.items():
            for value in values:
                self.assertIn(f"{option} takes", self.view("out", option, value, status=2).stderr)
        self.assertIn("excludes", self.view("out", "--camera", "a", "--eye", "0,0,0", status=2).stderr)
        self.assertIn("must differ", self.view("out", "--look-at", "0,0,0", "--eye", "0,0,0", status=2).stderr)
        self.assertIn('did you mean "--screenshot"?', self.view("out", "--screenshoot", "a.png", status=2).stderr)


@needs_viewer
class Framing(ViewTest):
    def drawn_box(self):
        return ImageChops.difference(self.picture, Image.new("RGB", self.picture.size, BACKGROUND)).getbbox()

    def test_a_scene_of_any_size_and_place_is_framed_alike(self):
        boxes = []
        for size, x in [(1, 0), (1e-6, 0), (1e9, 0), (4, 1e6)]:
            self.entities = {}
            self.place(square(unlit(RED)), x, transform={"scale": [size] * 3})
            self.bake_scene()
            self.shoot()
            boxes.append(self.drawn_box())
            self.assert_near(boxes[-1], boxes[0], 2)
        left, top, right, bottom = boxes[0]
        self.assertTrue(0 < left < right < 256 and 0 < top < bottom < 128 and bottom - top > 96, boxes[0])

    def test_a_distant_backdrop_does_not_draw_the_camera_from_the_cells(self):
        self.entities = {}
        self.place(square(unlit(RED)), 8, 0, 8)
        self.place(square(unlit(GREEN)), 2000, 500)["section"] = "global"
        self.bake_scene(cell_size=16)
        for radius in (0, 96):
            self.shoot("--radius", radius)
            self.assertEqual(self.at(0, 0), RED)
            self.assertNotEqual(self.report["eye"], self.report["look_at"])

    def test_a_flat_camera_is_refused(self):
        self.entities["eye"] = {"components": {"Camera": {}, "Transform": {"scale": [0, 0, 0]}}}
        self.bake_scene()
        result = self.kiln("view", "out", "--screenshot", "shot.png", "--camera", "eye", status=1)
        self.assertIn('the camera "eye" has a scale of zero', result.stderr)

    def test_an_empty_scene_is_only_background(self):
        self.entities = {}
        self.bake_scene()
        self.shoot()
        self.assertIsNone(self.drawn_box())

    def test_a_perspective_camera_on_a_moving_parent(self):
        self.entities = {
            "cart": {"components": {"Velocity": {"linear": [5, 0, 0]}}},
            "eye": {"parent": "cart", "components": {"Camera": {"yfov": 0.9273, "zfar": 9},  # its tangent is a half
                                                     "Transform": {"position": [0, 0, 8], "scale": [3, 3, 3]}}}}
        self.place(square(unlit(RED)), 12, 1)
        self.place(square(unlit(RED)), 8, 0, -1.5)  # past the far plane
        self.look("--time", 2)
        self.assert_near(self.drawn_box(), (128 + 16, 64 - 32, 128 + 48, 64), 1)

    def test_looking_straight_down_has_minus_z_at_the_top(self):
        self.place(square(unlit(RED)), 0, 0, -2, transform={"euler": [-90, 0, 0]})
        self.bake_scene()
        self.shoot("--eye", "0,10,0", "--look-at", "0,0,0")
        self.assert_shows({(0, 2): RED, (0, -2): BACKGROUND})

    def test_relative_cells_are_precise_far_away(self):
        del self.entities["eye"]
        for color, x in [(RED, -0.02), (GREEN, 0.02)]:  # floats have steps of a metre there
            self.place(square(unlit(color)), 1e7 + 8 + x, transform={"scale": [0.01] * 3})
        self.bake_scene(cell_size=16, relative_cells=True)
        self.shoot("--eye", "10000008,0,0.1", "--look-at", "10000008,0,0")
        self.assert_shows({(-2, 0): RED, (0, 0): BACKGROUND, (2, 0): GREEN})


@needs_viewer
class Sections(ViewTest):
    def test_every_section_loads_unless_it_is_told_otherwise(self):
        self.place(square(unlit(RED)), 1)
        self.place(square(unlit(GREEN)), 7)
        self.place(square(unlit(GREEN)), -7)["section"] = "vault"
        self.write("blue.gltf", square(unlit(BLUE)))
        lamp = {"from": "blue.gltf", "components": {"Transform": {"position": [1, 3, 0]}}}
        self.write("night.layer.json", scene({"lamp": lamp}, group="night"))
        self.entities["eye"] = {**self.entities["eye"], "section": "global"}
        self.bake_scene(cell_size=2, include=["night.layer.json"])

        self.shoot("--camera", "eye")
        self.assert_shows({(1, 0): RED, (7, 0): GREEN, (-7, 0): GREEN, (1, 3): BLUE})
        self.shoot("--camera", "eye", "--radius", 8.5, "--hide-group", "night")
        self.assert_shows({(1, 0): RED, (7, 0): BACKGROUND, (-7, 0): GREEN, (1, 3): BACKGROUND})

    def test_a_pack_and_its_patch(self):
        self.place(square(unlit(RED)))
        self.bake_scene()
        self.kiln("pack", "out", "-o", "old.kpack")
        self.write("1.gltf", square(unlit(GREEN)))
        self.bake()
        self.kiln("pack", "out", "--base", "old.kpack", "-o", "patch.kpack")
        shutil.rmtree(self.out)
        (self.folder / "old.kpack").rename(self.out)
        self.shoot("--camera", "eye", "--patch", "patch.kpack")
        self.assert_shows({(0, 0): GREEN})

    def test_the_sample_level_gives_the_same_picture_each_time(self):
        self.kiln("bake", COURTYARD, "-o", "out")
        self.shoot()
        first = self.picture
        self.shoot()
        self.assertEqual(self.picture.tobytes(), first.tobytes())
        self.assertNotIn("warning", self.messages)


@needs_viewer
class Failures(ViewTest):
    def setUp(self):
        super().setUp()
        self.import_with()  # so that the model is not a scene too
        self.place(square(unlit(RED)))
        self.bake_scene()

    def refused(self, *arguments, status=1, **options):
        message = self.kiln("view", *arguments, "--screenshot", "shot.png", status=status, **options).stderr
        self.assertFalse((self.folder / "shot.png").exists())
        return message

    def test_what_is_not_there_is_named(self):
        self.assertIn("there is no folder nowhere", self.refused("nowhere"))
        self.assertIn("is not baked output", self.refused("project"))
        self.assertIn('there is no scene "zzz"', self.refused("out", "--scene", "zzz"))
        self.assertIn('did you mean "eye"?', self.refused("out", "--camera", "eey"))
        self.assertIn('no group "day"', self.refused("out", "--hide-group", "day"))
        self.assertIn("no model in this scene has clips", self.refused("out", "--clip", "0"))

    def test_several_scenes_need_a_choice(self):
        self.write("b.scene.json", scene({}))
        self.bake()
        self.assertIn("--scene: a.scene.json, b.scene.json", self.refused("out", status=2))

    def test_a_damaged_file_gives_no_picture(self):
        for path in [*(self.out / "blobs").iterdir(), *(self.out / "sections").iterdir()]:
            whole = path.read_bytes()
            path.write_bytes(whole[:-40] + bytes(255 - byte for byte in whole[-40:]))
            self.assertIn("kiln verify", self.refused("out"))
            path.write_bytes(whole)

    def test_a_picture_that_cannot_be_written(self):
        message = self.kiln("view", "out", "--screenshot", "project/a.scene.json/shot.png", status=1).stderr
        self.assertIn("cannot write", message)

    def test_no_driver(self):
        environment = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": str(self.folder / "none.json")}
        self.assertIn("libegl-mesa0", self.refused("out", env=environment))

    def test_no_display_suggests_a_screenshot(self):
        self.assertRegex(self.kiln("view", "out", status=1).stderr, r"\Aerror: .*DISPLAY.*--screenshot.*\n\Z")

    def test_the_viewer_takes_the_same_arguments_by_itself(self):
        viewer = BUILD_DIR / "bin/kiln-view"
        self.kiln("out", "--size", "8x4", "--screenshot=shot.png", executable=viewer)
        with Image.open(self.folder / "shot.png") as picture:
            self.assertEqual(picture.size, (8, 4))
        for words in ([], ["out", "out"], ["out", "--size"], ["out", "--json=1"], ["--help"]):
            self.assertIn("kiln view --help", self.kiln(*words, executable=viewer, status=2).stderr)
