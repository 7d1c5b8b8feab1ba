"""For tests of `kiln view`: flat models, and scenes in which the place of each pixel is known."""

import base64
import json
import os
import unittest

from gltf_models import add_accessor, model
from png_images import png
from support import BUILD_DIR, HAS_VIEWER, KilnTest, scene

try:
    from PIL import Image, ImageChops, ImageGrab
except ImportError:
    Image = ImageChops = ImageGrab = None

needs_viewer = unittest.skipUnless(HAS_VIEWER and Image, "this Python lacks Pillow" if HAS_VIEWER
                                   else "kiln-view is not in this build")

# Compiling shaders is most of what a small picture costs.
os.environ["MESA_SHADER_CACHE_DIR"] = str(BUILD_DIR / "mesa-cache")
os.environ["MESA_DEBUG"] = "1"  # prints any wrong call of OpenGL
for _name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
    os.environ.pop(_name, None)

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
BACKGROUND = (58, 66, 80)
CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]

# It looks along -Z at the origin, and sees 4 m up and down.
FLAT_CAMERA = {"components": {"Camera": {"projection": "Orthographic", "ymag": 4, "zfar": 100},
                              "Transform": {"position": [0, 0, 10]}}}


def srgb(*linear):
    return tuple(255 * (12.92 * value if value <= 0.0031308 else 1.055 * value ** (1 / 2.4) - 0.055)
                 for value in linear)


def unlit(color, alpha=1, **more):
    """A material of full or zero channels, such as RED."""
    return {"pbrMetallicRoughness": {"baseColorFactor": [*(channel / 255 for channel in color), alpha]},
            "extensions": {"KHR_materials_unlit": {}}, **more}


def square(material, **attributes):
    """A model that faces +Z, from -1 to 1, with its texture upright. Further attributes have a row for each corner."""
    document = model({"name": "Square", "mesh": 0})
    document["materials"] = [material]
    document["extensionsUsed"] = ["KHR_materials_unlit", "KHR_texture_transform"]
    rows = {"POSITION": [[x, y, 0] for x, y in CORNERS], "NORMAL": [[0, 0, 1]] * 4,
            "TEXCOORD_0": [[(1 + x) / 2, (1 - y) / 2] for x, y in CORNERS], **attributes}
    primitive(document).update(
        indices=add_accessor(document, [[0], [1], [2], [0], [2], [3]], "H"),
        attributes={name: add_accessor(document, values, "H" if "JOINTS" in name else "f", name == "POSITION")
                    for name, values in rows.items()})
    return document


def primitive(document):
    return document["meshes"][0]["primitives"][0]


def add_texture(document, file, **sampler):
    """Embeds an image file, and returns the texture as a material names it."""
    index = len(document.setdefault("textures", []))
    document.setdefault("images", []).append(
        {"uri": "data:application/octet-stream;base64," + base64.b64encode(file).decode()})
    document.setdefault("samplers", []).append(sampler)
    document["textures"].append({"source": index, "sampler": index})
    return {"index": index}


def quarters(*colors):
    """A PNG with a colour in each quarter, in reading order."""
    return png(24, 24, lambda x, y: (*colors[y // 12 * 2 + x // 12], 255)[:4])


def textured(file, **sampler):
    """An unlit square, and its texture slot."""
    document = square(unlit(WHITE))
    slot = document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = add_texture(document, file, **sampler)
    return document, slot


class ViewTest(KilnTest):
    """`entities` are those of the scene, at first only the flat camera "eye"."""

    def setUp(self):
        super().setUp()
        self.entities = {"eye": FLAT_CAMERA}

    def place(self, document, x=0, y=0, z=0, id=None, transform=None, **components):
        """Adds an instance of a model, which gets a file of its own unless it is a file's name. Returns the entity."""
        number = len(self.entities)
        file = document if isinstance(document, str) else self.write(f"{number}.gltf", document).name
        components["Transform"] = {"position": [x, y, z], **(transform or {})}
        return self.entities.setdefault(id or f"thing{number}", {"from": file, "components": components})

    def import_with(self, **rule):
        self.write("kiln.json", {"kiln": 1, "import": [{"match": "**", **rule}]})

    def bake_scene(self, **settings):
        self.write("a.scene.json", scene(self.entities, **settings))
        self.bake()

    def shoot(self, *arguments, **options):
        """Takes a picture of `out`, 256 by 128 pixels. Sets `picture`, `report` and `messages`."""
        result = self.kiln("view", "out", "--screenshot", "shot.png", "--size", "256x128", "--json", *arguments,
                           **options)
        self.report, self.messages = json.loads(result.stdout), result.stderr
        self.assertNotIn("Mesa: ", self.messages)
        with Image.open(self.folder / "shot.png") as file:
            self.picture = file.convert("RGB")

    def look(self, *arguments, **options):
        """Bakes the scene and takes a picture through "eye", in which a metre is 16 pixels."""
        self.bake_scene()
        self.shoot("--camera", "eye", *arguments, **options)

    def at(self, x, y):
        return self.picture.getpixel((int(128 + 16 * x), int(64 - 16 * y)))

    def assert_shows(self, colors, tolerance=2):
        """`colors` are by place, in metres."""
        for place, color in colors.items():
            self.assert_near(self.at(*place), color, tolerance, f"the colour at {place}")

    def assert_quarters(self, x, colors, tolerance=2):
        """Of the square at (x, 0), in reading order."""
        places = [(x + across, up) for up in (0.5, -0.5) for across in (-0.5, 0.5)]
        self.assert_shows(dict(zip(places, colors)), tolerance)
