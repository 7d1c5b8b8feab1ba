"""The viewer's window, on an X server of the tests' own, driven as a user would."""

import json
import math
import signal
import subprocess
import sys

from gltf_models import add_clip
from running import start, wait_until
from support import scene
from viewing import BACKGROUND, BLUE, GREEN, RED, ImageGrab, ViewTest, needs_viewer, quarters, square, textured, unlit
from x_server import OnXServer, needs_x_server

# Places in a window of 640 by 320 pixels. Through the flat camera, a metre is 40 of them.
MIDDLE = (320, 160)
MAP_MIDDLE = (126, 143)
GROUP_SWITCH = (25, 265)
COPY_BUTTON = (318, 42)
CLIPS_HEADER = (400, 78)
FIRST_CLIP = (309, 101)
ENTITY_ID = (340, 34, 600, 50)

PRINT_CLIPBOARD = """
import ctypes
sdl = ctypes.CDLL("libSDL2-2.0.so.0")
sdl.SDL_Init(0x20)
sdl.SDL_GetClipboardText.restype = ctypes.c_char_p
print(sdl.SDL_GetClipboardText().decode(), end="")
"""


@needs_viewer
@needs_x_server
class Window(OnXServer, ViewTest):
    def open(self, *arguments):
        """Leaves the window in the screen's top left corner, with the pointer over it and the panels hidden."""
        self.log = self.folder / "messages"
        with self.log.open("w") as log:
            self.viewer = start(self, "view", "out", "--size", "640x320", "--no-shadows", "--json", *arguments,
                                stderr=log)
        self.wait_for(lambda: BACKGROUND in [color for _, color in self.screen().getcolors(1 << 20)], "it draws")
        self.window = self.do("search", "--name", r"^a\.scene\.json - Kiln$").strip()
        self.do("windowmove", self.window, 0, 0, "mousemove", 630, 310, "key", "Tab")
        self.wait_for_pixel((12, 12), BACKGROUND)

    def click(self, place):
        self.do("mousemove", *place, "click", 1)

    def screen(self):
        return ImageGrab.grab(xdisplay=self.display)

    def wait_for(self, condition, what):
        def is_met():
            self.assertIsNone(self.viewer.poll(), self.log.read_text())
            return condition()
        wait_until(is_met, what)

    def wait_for_pixel(self, place, color):
        self.wait_for(lambda: self.screen().getpixel(place) == color, f"{place} is {color}")

    def show_panels(self, place):
        self.do("key", "Tab")
        self.wait_for(lambda: self.screen().getpixel(place) != BACKGROUND, f"a panel covers {place}")

    def state(self):
        """What it prints once it has heard all input so far."""
        self.do("key", "p")
        return json.loads(self.viewer.stdout.readline())

    def wait_for_state(self, **expected):
        self.wait_for(lambda: expected.items() <= self.state().items(), f"it reports {expected}")

    def hold(self, key, until):
        self.do("keydown", key)
        self.addCleanup(self.do, "keyup", key)
        self.wait_for(lambda: until(self.state()["eye"]), f"{key} has moved the camera")
        self.do("keyup", key)
        return self.state()["eye"]

    def test_flying_looking_and_framing(self):
        self.place(square(unlit(RED)))
        self.bake_scene()
        self.open("--eye", "0,0,20")
        self.wait_for_pixel(MIDDLE, RED)

        x, y, z = self.hold("w", lambda eye: eye[2] < 20)
        self.assertEqual((x, y), (0, 0))
        self.assertEqual(self.hold("d", lambda eye: eye[0] > 0)[1:], [0, z])
        self.assertEqual(self.hold("q", lambda eye: eye[1] < 0)[2], z)

        self.do("mousemove", 100, 100, "mousedown", 3, "mousemove", 400, 50, "mouseup", 3)
        state = self.state()
        ahead = [to - at for to, at in zip(state["look_at"], state["eye"])]
        self.assertTrue(ahead[0] > 0 and ahead[1] > 0, f"it has not turned right and up: {ahead}")
        self.wait_for_pixel(MIDDLE, BACKGROUND)

        self.do("key", "f")
        self.wait_for_pixel(MIDDLE, RED)
        self.assertLess(math.hypot(*self.state()["eye"]), 6)
        self.do("key", "c")
        self.wait_for_state(eye=[0, 0, 10])

    def test_a_click_shows_the_components_of_what_is_under_it(self):
        self.write("game.fbs", "table Note (component) { count: int; text: string (capacity: 16); }")
        self.place(square(unlit(RED)), -2, -2, id="50%s%n##one", Note={"count": 7, "text": "%d##"})
        self.place(square(unlit(GREEN)), -5, 2, id="50%s%n##two")
        sieve, _ = textured(quarters(BLUE, (*BLUE, 0), BLUE, BLUE))
        sieve["materials"][0]["alphaMode"] = "MASK"
        self.place(sieve, -5, 2, 1, id="sieve")
        self.bake_scene()
        self.open("--camera", "eye")

        for place, id in {(100, 60): "sieve", (600, 300): None, (140, 60): "50%s%n##two"}.items():
            self.click(place)
            self.assertEqual(self.state()["selected"], id)

        self.show_panels(COPY_BUTTON)
        two = self.screen().crop(ENTITY_ID).tobytes()
        self.click((270, 240))
        self.wait_for(lambda: self.screen().crop(ENTITY_ID).tobytes() != two, "the id is shown past its ##")
        self.click(COPY_BUTTON)
        self.assertEqual(self.state()["selected"], "50%s%n##one")
        self.state()  # by now the button has acted
        text = subprocess.run([sys.executable, "-c", PRINT_CLIPBOARD], capture_output=True, text=True).stdout
        self.assertTrue(text.startswith('50%s%n##one\nNote\n  count: 7\n  text: "%d##"\n'), text)
        self.assertIn("kiln.Transform\n  position: [-2, -2, 0]\n", text)

    def test_framing_follows_a_bake_at_another_scale(self):
        self.entities = {}
        thing = self.place(square(unlit(RED)), transform={"scale": [100] * 3})
        self.bake_scene()
        self.open()
        thing["components"]["Transform"]["scale"] = [0.01] * 3
        self.bake_scene()
        self.wait_for_pixel((340, 160), BACKGROUND)
        self.do("key", "f")
        self.wait_for_pixel((340, 160), RED)

    def test_a_rigs_clip_plays_from_the_panel(self):
        self.place(add_clip(square(unlit(RED)), "Up##%s", ("Square", "translation", "STEP", [0], [[0, 4, 0]])), -1, -2)
        self.bake_scene()
        self.open("--camera", "eye")
        self.click((270, 240))
        self.show_panels(COPY_BUTTON)
        self.click(CLIPS_HEADER)
        self.state()
        self.click(FIRST_CLIP)
        self.wait_for(lambda: self.screen().getpixel((270, 80)) != BACKGROUND, "the square has risen")

    def test_cells_stream_with_their_gpu_data_and_the_panel_moves_and_switches(self):
        self.entities = {}
        self.place(textured(quarters(RED, RED, RED, RED))[0], 5, 0, 2)
        self.place(square(unlit(GREEN)), 35, 0, 2)
        lamp = {"from": "1.gltf", "components": {"Transform": {"position": [35, 3, 2]}}}
        self.write("night.layer.json", scene({"lamp": lamp}, group="night %s##"))
        self.bake_scene(cell_size=10, include=["night.layer.json"])
        self.open("--eye", "5,0,9", "--look-at", "5,0,0", "--radius", 12)
        self.wait_for_pixel(MIDDLE, RED)
        self.wait_for_state(sections=1, textures=1)

        def go(pixels, *stops):
            """The map shows 42 m in 170 pixels, so 61 of them are 15 m."""
            for x in stops:
                self.click((MAP_MIDDLE[0] + pixels, MAP_MIDDLE[1]))
                self.wait_for(lambda: abs(self.state()["eye"][0] - x) < 1, "the camera has moved")

        self.show_panels(GROUP_SWITCH)
        go(61, 20, 35)
        self.wait_for_pixel(MIDDLE, GREEN)
        self.wait_for_state(sections=2, textures=0, instances=2)
        self.click(GROUP_SWITCH)
        self.wait_for_state(sections=1, instances=1)

        go(-61, 20, 5)
        self.wait_for_pixel(MIDDLE, RED)

    def test_it_takes_each_bake_and_keeps_the_selection(self):
        self.place(textured(quarters(RED, RED, RED, RED))[0], id="sign")
        self.bake_scene()
        self.open("--camera", "eye")
        self.wait_for_pixel(MIDDLE, RED)
        start(self, "bake", "project", "-o", "out", "--watch")

        self.write("1.gltf", textured(quarters(BLUE, BLUE, BLUE, BLUE))[0])
        self.wait_for_pixel(MIDDLE, BLUE)
        self.wait_for_state(textures=1, materials=1)

        self.click(MIDDLE)
        self.wait_for_state(selected="sign")
        self.entities["sign"]["components"]["Transform"]["position"] = [0, 3, 0]
        self.place(square(unlit(GREEN)), 4)["section"] = "annex"
        self.write("a.scene.json", scene(self.entities))
        self.wait_for_pixel((480, 160), GREEN)
        self.wait_for_pixel(MIDDLE, BACKGROUND)
        self.wait_for_state(selected="sign", eye=[0, 0, 10])
        self.assertIn("Reloaded", self.log.read_text())

    def test_pausing_resizing_and_quitting(self):
        self.entities["eye"] = {"components": {**self.entities["eye"]["components"], "Velocity": {"linear": [0, 0, 1]}}}
        self.place(square(unlit(RED)))
        self.bake_scene()
        self.open("--camera", "eye")
        self.wait_for(lambda: self.state()["eye"][2] > 10, "time passes")
        self.do("key", "space")
        paused = self.state()["eye"]

        self.do("windowsize", self.window, 800, 600)
        for place, color in {(400 + 70, 300 + 70): RED, (400 + 80, 300): BACKGROUND, (799, 599): BACKGROUND}.items():
            self.wait_for_pixel(place, color)

        self.do("key", "Escape")
        report = json.loads(self.viewer.stdout.read())
        self.assertEqual((self.viewer.wait(), report["size"], report["eye"]), (0, [800, 600], paused))
        self.assertEqual(self.log.read_text(), "")
        self.assertEqual(list(self.folder.glob("*.ini")), [])

    def test_an_interrupt_closes_it(self):
        self.bake_scene()
        self.open()
        self.viewer.send_signal(signal.SIGINT)
        self.assertEqual(self.viewer.wait(120), 0)
