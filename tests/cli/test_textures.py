"""Cooked textures, judged by decoders that share no code with Kiln's encoders: Pillow, and Mesa's OpenGL.

Debian installs Pillow for /usr/bin/python3 alone, so under another Python this file runs itself in that one.
"""

import ctypes
import io
import json
import os
import struct
import subprocess
import sys
import unittest
import zlib
from pathlib import Path

from gltf_reader import split_glb
from support import CORPUS, KILN, KilnTest, files_in, needs_corpus, scene
from test_materials import image_bytes, plain_png, png_chunk, slots_in, textured_model

SANITIZED = b"libasan" in Path(KILN).read_bytes()

try:
    import numpy as np
    from PIL import Image
except ImportError:
    def load_tests(*_):
        def run_in_debians_python():
            python = "/usr/bin/python3"
            if not Path(python).exists() or subprocess.run([python, "-c", "import numpy, PIL"]).returncode:
                raise unittest.SkipTest("no Python has Pillow and NumPy; run tools/install-packages test")
            subprocess.run([python, "-B", "-m", "unittest", "--verbose", __name__], check=True)
        return unittest.TestSuite([unittest.FunctionTestCase(run_in_debians_python)])

FORMATS = ["png", "jpeg", "webp", "ktx2", "rgba8", "bc1", "bc3", "bc4", "bc5", "astc4x4", "astc6x6"]
# OpenGL's internal formats, linear and sRGB.
GL_FORMATS = {"bc1": (0x83F0, 0x8C4C), "bc3": (0x83F3, 0x8C4F), "bc4": (0x8DBB,), "bc5": (0x8DBD,),
              "astc4x4": (0x93B0, 0x93D0), "astc6x6": (0x93B4, 0x93D4)}


def using(slot):
    """A material that has texture 0 in one slot."""
    use = {"index": 0}
    return {
        "color": {"pbrMetallicRoughness": {"baseColorTexture": use}},
        "blend": {"pbrMetallicRoughness": {"baseColorTexture": use}, "alphaMode": "BLEND"},
        "metal": {"pbrMetallicRoughness": {"metallicRoughnessTexture": use}},
        "normal": {"normalTexture": use},
        "occlusion": {"occlusionTexture": use},
        "thickness": {"extensions": {"KHR_materials_volume": {"thicknessTexture": use}}},
        "sheen": {"extensions": {"KHR_materials_sheen": {"sheenRoughnessTexture": use}}},
        "anisotropy": {"extensions": {"KHR_materials_anisotropy": {"anisotropyTexture": use}}},
    }[slot]


def encoded(pixels, kind="PNG", **options):
    file = io.BytesIO()
    (Image.fromarray(pixels) if isinstance(pixels, np.ndarray) else pixels).save(file, kind, **options)
    return file.getvalue()


def decoded(file):
    return np.asarray(Image.open(io.BytesIO(file)).convert("RGBA"))


def waves(width, height):
    """Four unrelated channels."""
    y, x = np.mgrid[:height, :width]
    channels = [np.sin(x / 7), np.cos(y / 5), np.sin((x + y) / 9), np.cos((x - 2 * y) / 11)]
    return np.rint(127.5 + 120 * np.stack(channels, axis=2)).astype(np.uint8)


def bumps(width, height):
    """A normal map."""
    normals = (waves(width, height)[..., :3] / 127.5 - 1) * [0.7, 0.7, 0] + [0, 0, 1]
    return np.rint(127.5 + 127.5 * normals / np.linalg.norm(normals, axis=2, keepdims=True)).astype(np.uint8)


def grainy_jpeg():
    grain = np.random.default_rng(1).integers(16, size=(130, 150, 3), dtype=np.uint8)
    return encoded(waves(150, 130)[..., :3] ^ grain, "JPEG")


def psnr(found, wanted, channels):
    picked = ["rgba".index(channel) for channel in channels]
    error = np.mean((found[..., picked].astype(float) - wanted[..., picked]) ** 2)
    return 10 * np.log10(255 ** 2 / max(error, 1e-9))


class Texture:
    """A kiln.Image blob, read by the rules of FlatBuffers."""

    def __init__(self, blob):
        self.blob = blob
        self.format = FORMATS[blob[self.field(0)]]
        self.srgb = blob[self.field(1)]
        self.size = tuple(self.number(self.field(slot)) for slot in (2, 3))
        self.swizzle = [blob[self.field(slot)] for slot in (4, 5, 6, 7)]
        self.rebuild_z = blob[self.field(8)]
        self.levels = list(struct.iter_unpack("<5I", self.vector(9, 20)))
        self.bytes = self.vector(10, 1)

    def number(self, at, code="<I"):
        return struct.unpack_from(code, self.blob, at)[0]

    def field(self, slot):
        table = self.number(0)
        return table + self.number(table - self.number(table, "<i") + 4 + 2 * slot, "<H")

    def elements_at(self, slot):
        return self.field(slot) + self.number(self.field(slot)) + 4

    def vector(self, slot, size):
        return self.blob[self.elements_at(slot):][:self.number(self.elements_at(slot) - 4) * size]

    def sample(self, decode, level=0):
        """A level as a shader sees it."""
        width, height, offset, size, _ = self.levels[level]
        stored = decode(self, width, height, self.bytes[offset:][:size])
        pixels = np.dstack([stored, np.full((height, width), 255, np.uint8)])[..., self.swizzle]
        if self.rebuild_z:
            squares = ((pixels[..., :2] / 127.5 - 1) ** 2).sum(axis=2)
            pixels[..., 2] = np.rint(127.5 + 127.5 * np.sqrt(np.maximum(0, 1 - squares)))
        return pixels


def by_pillow(texture, width, height, data):
    if texture.format == "rgba8":
        return np.frombuffer(data, np.uint8).reshape(height, width, 4)
    number = int(texture.format[2])
    mode = {4: "L", 5: "RGB"}.get(number, "RGBA")
    return np.asarray(Image.frombytes(mode, (width, height), data, "bcn", number).convert("RGBA"))


def open_gl():
    """A decoder that uploads to Mesa's software renderer, which needs no display, and reads the pixels back."""
    os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
    try:
        egl, gl = ctypes.CDLL("libEGL.so.1"), ctypes.CDLL("libOpenGL.so.0")
    except OSError as error:
        raise unittest.SkipTest(f"there is no OpenGL: {error}")
    surfaceless, opengl_api, texture_2d, rgba, unsigned_byte = 0x31DD, 0x30A2, 0xDE1, 0x1908, 0x1401
    egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = ctypes.c_void_p
    display = ctypes.c_void_p(egl.eglGetPlatformDisplay(surfaceless, None, None))
    context = egl.eglInitialize(display, None, None) and egl.eglBindAPI(opengl_api) and egl.eglCreateContext(
        display, None, None, None)
    if not context or not egl.eglMakeCurrent(display, None, None, ctypes.c_void_p(context)):
        raise unittest.SkipTest("Mesa gives no OpenGL context")

    def decode(texture, width, height, data):
        gl.glCompressedTexImage2D(texture_2d, 0, GL_FORMATS[texture.format][texture.srgb], width, height, 0, len(data),
                                  data)
        pixels = np.zeros((height, width, 4), np.uint8)
        gl.glGetTexImage(texture_2d, 0, rgba, unsigned_byte, ctypes.c_void_p(pixels.ctypes.data))
        assert gl.glGetError() == 0, "OpenGL refuses the level"
        return pixels
    return decode


class TextureTest(KilnTest):
    def write_rules(self, *rules, **settings):
        self.write("kiln.json", {"kiln": 1, "bake": ["*.gltf", "*.scene.json"],
                                 "import": [{"match": "**", **settings}, *rules]})

    def write_model(self, image, slot="blend", **settings):
        self.write("a.img", image)
        self.write("m.gltf", textured_model(using(slot), ["a.img"]))
        self.write_rules(**settings)

    def textures(self):
        return {asset["path"]: Texture((self.out / asset["file"]).read_bytes())
                for asset in self.inspect()["assets"] if asset["type"] == "kiln.Image"}

    def cook(self, image, slot="blend", **settings):
        self.write_model(image, slot, **settings)
        self.bake()
        [texture] = self.textures().values()
        return texture

    def exported(self):
        self.kiln("export", "out", "-o", "world.glb")
        document, data = split_glb((self.folder / "world.glb").read_bytes())
        [(owner, key)] = slots_in(document["materials"][0])
        return image_bytes(document, data, owner[key]["index"])

    def assert_close(self, found, wanted, tolerance=0):
        self.assertEqual(found.shape, wanted.shape)
        self.assertLessEqual(np.abs(found.astype(int) - wanted).max(), tolerance)


class Decoding(TextureTest):
    def test_every_kind_of_file_gives_pillows_pixels(self):
        rgba = Image.fromarray(waves(37, 21))
        rgb = rgba.convert("RGB")
        files = {
            **{f"PNG {mode}": encoded(rgba.convert(mode)) for mode in ("RGBA", "RGB", "LA", "L", "1")},
            "PNG with a palette and alpha": encoded(rgba.quantize(13)),
            "PNG with a clear colour": encoded(rgb, transparency=rgb.getpixel((3, 3))),
            "JPEG": encoded(rgb, "JPEG"),
            "JPEG progressive": encoded(rgb, "JPEG", progressive=True),
            "JPEG grey": encoded(rgb.convert("L"), "JPEG"),
            "JPEG CMYK": encoded(rgb.convert("CMYK"), "JPEG"),
            "WebP": encoded(rgb, "WEBP"),
            "WebP with alpha": encoded(rgba, "WEBP"),
            "WebP lossless": encoded(rgba, "WEBP", lossless=True),
        }
        for name, file in files.items():
            with self.subTest(name):
                self.assert_close(self.cook(file, textures="rgba8").sample(by_pillow), decoded(file))

    def test_sixteen_bits_are_rounded_gamma_is_ignored_and_passes_are_joined(self):
        # Of an interlaced 2 by 2 image, the passes hold the first pixel, the second, and then the lower row.
        rows = struct.pack(">BHBHBHH", 0, 0x00FF, 0, 0x8080, 0, 0xC000, 0xFFFF)
        file = (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">II5B", 2, 2, 16, 0, 0, 0, 1))
                + png_chunk(b"gAMA", struct.pack(">I", 100000)) + png_chunk(b"IDAT", zlib.compress(rows))
                + png_chunk(b"IEND", b""))

        pixels = self.cook(file, textures="rgba8").sample(by_pillow)

        self.assertEqual(pixels.reshape(4, 4).tolist(), [[grey] * 3 + [255] for grey in (1, 128, 191, 255)])

    def test_damaged_pixels_are_an_error_at_their_place(self):
        rgb = waves(64, 64)[..., :3].copy()
        jpeg, webp = encoded(rgb, "JPEG"), encoded(rgb, "WEBP", lossless=True)
        short_png = plain_png(64, 1).replace(plain_png(64, 1)[8:33], plain_png(64, 64)[8:33])
        for name, file in {"PNG": short_png, "JPEG": jpeg[:-300] + b"\xFF\xD9",
                           "WebP": webp[:30] + bytes(len(webp) - 30)}.items():
            with self.subTest(name):
                self.write_model(file, textures="bc")
                self.assertIn(f'm.gltf: error: images[0]: "a.img": the {name} image cannot be decoded: ',
                              self.bake(status=1).stderr)

    def peak_kib_to_refuse(self, side):
        """Of a bake of a PNG that has one pixel, and a header for a square of this side."""
        header = png_chunk(b"IHDR", struct.pack(">II5B", side, side, 8, 0, 0, 0, 0))
        self.write_model(plain_png(1, 1).replace(plain_png(1, 1)[8:33], header), textures="rgba8")
        peak_kib, messages = self.peak_kib_to_bake(status=1)
        self.assertIn("the PNG image cannot be decoded", messages)
        return peak_kib

    def peak_kib_to_bake(self, *arguments, status=0):
        # A child's peak starts at its parent's size, so a small process stands in between.
        measure = ("import resource, subprocess, sys; "
                   "print(subprocess.call(sys.argv[1:]), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
        result = subprocess.run([sys.executable, "-c", measure, KILN, "bake", self.project, "-o", self.out, *arguments],
                                capture_output=True, text=True)
        self.assertEqual(int(result.stdout.split()[0]), status, result.stderr)
        return int(result.stdout.split()[1]), result.stderr

    @unittest.skipIf(SANITIZED, "AddressSanitizer keeps freed memory")
    def test_a_memory_budget_holds_for_many_large_textures(self):
        self.write_model(plain_png(4, 4), textures="rgba8")
        least, _ = self.peak_kib_to_bake("-j4")
        for grey in range(24):
            self.write(f"{grey}.png", plain_png(1024, 1024, grey))
            self.write(f"{grey}.gltf", textured_model(using("color"), [f"{grey}.png"]))

        bounded, _ = self.peak_kib_to_bake("-j4", "--memory", "48M")
        free, _ = self.peak_kib_to_bake("-j4", "--no-cache")

        self.assertLess(bounded - least, 48 << 10)
        self.assertGreater(free - least, 24 * 4 << 10)

    def test_a_header_that_promises_much_costs_little_memory(self):
        # A sanitizer takes much memory for itself, so only the difference tells.
        extra_kib = self.peak_kib_to_refuse(8192) - self.peak_kib_to_refuse(8)

        self.assertLess(extra_kib, 100 * 1024, "the pixels would fill 256 MiB")

    def test_no_changed_byte_crashes_a_decoder(self):
        rgb = waves(16, 16)[..., :3].copy()
        files = [encoded(rgb, "JPEG", progressive=True), encoded(rgb, "WEBP"), encoded(rgb, "WEBP", lossless=True)]
        names = []
        for file in files:
            for at in range(0, len(file), 3):
                names.append(f"{len(names)}.img")
                self.write(names[-1], file[:at] + bytes([file[at] ^ 0x04]) + file[at + 1:])
                self.write(f"{len(names)}.gltf", textured_model(using("color"), names[-1:]))
        self.write_rules(textures="rgba8")

        self.assertIn("cannot be decoded", self.bake(status=1).stderr)


class Compression(TextureTest):
    # The slot, the channels that it reads, and for BC and ASTC the format and the least PSNR in dB.
    CASES = [
        ("color", "rgb", ("bc1", 28), ("astc6x6", 28)),
        ("blend", "rgba", ("bc3", 29), ("astc4x4", 29)),
        ("metal", "gb", ("bc5", 42), ("astc4x4", 42)),
        ("normal", "rgb", ("bc5", 44), ("astc4x4", 42)),
        ("occlusion", "r", ("bc4", 42), ("astc6x6", 42)),
        ("thickness", "g", ("bc4", 42), ("astc6x6", 42)),
        ("sheen", "a", ("bc4", 38), ("astc6x6", 42)),
        ("anisotropy", "rgb", ("bc1", 28), ("astc4x4", 32)),
    ]

    def check(self, storage, decode):
        for slot, channels, bc, astc in self.CASES:
            with self.subTest(slot):
                source = (bumps if slot == "normal" else waves)(50, 35)
                wanted_format, least_psnr = bc if storage == "bc" else astc
                plain = self.cook(encoded(source), slot, textures="rgba8")
                texture = self.cook(encoded(source), slot, textures=storage)

                self.assertEqual((texture.format, texture.srgb), (wanted_format, slot in ("color", "blend")))
                self.assertEqual([level[:2] for level in texture.levels],
                                 [(50, 35), (25, 17), (12, 8), (6, 4), (3, 2), (1, 1)])
                levels = [texture.sample(decode, level) for level in range(6)]
                self.assertGreater(psnr(levels[0], source, channels), least_psnr)
                self.assertGreater(psnr(levels[1], plain.sample(by_pillow, 1), channels), least_psnr - 8)
                self.assertGreater(psnr(levels[5], plain.sample(by_pillow, 5), channels), 44)
                # Decoders round differently, and a normal's Z follows from two channels.
                self.assert_close(decoded(self.exported()), levels[0], 2)

    def test_bc_as_pillow_decodes_it(self):
        self.check("bc", by_pillow)

    def test_bc_as_opengl_decodes_it(self):
        self.check("bc", open_gl())

    def test_astc_as_opengl_decodes_it(self):
        self.check("astc", open_gl())

    def test_rgba8_is_exact_and_its_mips_keep_the_light(self):
        checker = np.uint8([[0, 255] * 2, [255, 0] * 2] * 2)

        texture = self.cook(encoded(checker), "color", textures="rgba8")

        self.assert_close(decoded(self.exported())[..., 0], checker)
        self.assertEqual(texture.sample(by_pillow, 1).reshape(4, 4).tolist(), [[188, 188, 188, 255]] * 4)

    def test_neither_threads_nor_the_cpus_features_change_a_byte(self):
        self.write("a.jpg", grainy_jpeg())
        for storage in ("source", "bc", "astc"):
            self.write(f"{storage}.gltf", textured_model({**using("color"), **using("normal")}, ["a.jpg"]))
        self.write_rules(*({"match": f"{name}.gltf", "textures": name} for name in ("bc", "astc")),
                         max_texture_size=140)
        plain_cpu = {**os.environ, "JSIMD_FORCENONE": "1", "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"}

        self.bake("-j", 4)
        self.kiln("bake", "project", "-o", "other", "-j", 1, "--no-cache", env=plain_cpu)

        self.assertEqual(len(self.textures()), 6)
        self.assertTrue(files_in(self.out) == files_in(self.folder / "other"))

    def test_a_texture_does_not_depend_on_what_was_encoded_before_it(self):
        alone = self.cook(grainy_jpeg(), "normal", textures="astc", max_texture_size=140)

        self.write("m.gltf", textured_model({**using("color"), **using("normal")}, ["a.img"]))
        self.bake("-j", 1, "--no-cache")

        self.assertTrue(self.textures()["a.img#image:astc-normal-max140"].blob == alone.blob)

    @needs_corpus
    @unittest.skipIf(SANITIZED, "it takes minutes, and smaller images run the same code")
    def test_photographs(self):
        """The figures in docs/materials.md."""
        decode = open_gl()
        for name, slot, channels, least_psnr in [("diff", "color", "rgb", 36), ("nor_gl", "normal", "rgb", 42),
                                                 ("rough", "metal", "gb", 44), ("rough", "thickness", "g", 44)]:
            file = (CORPUS / f"samples/apple/textures/food_apple_01_{name}_1k.jpg").read_bytes()
            for storage in ("bc", "astc"):
                texture = self.cook(file, slot, textures=storage)
                found = psnr(texture.sample(decode), decoded(file), channels)
                print(f"{slot} as {texture.format}: {found:.1f} dB", file=sys.stderr)
                self.assertGreater(found, least_psnr)


class Settings(TextureTest):
    def test_a_source_that_fits_is_untouched_and_a_larger_one_becomes_a_smaller_png(self):
        file = encoded(np.uint8([[0, 255] * 20] * 10), "WEBP", lossless=True)

        self.assertEqual(self.cook(file, "color", max_texture_size=40).bytes, file)
        self.assertEqual(self.exported(), file)
        texture = self.cook(file, "color", max_texture_size=20)

        self.assertEqual((texture.format, texture.size, texture.srgb, texture.levels), ("png", (20, 5), True, []))
        self.assert_close(decoded(self.exported()), np.full((5, 20, 4), [188, 188, 188, 255]))

    def test_two_models_and_a_field_each_get_one_file_their_own_way(self):
        self.write("a.png", encoded(waves(8, 8)))
        self.write("game.fbs", 'include "kiln.fbs"; table Icon (component) { image: kiln.Asset; }')
        self.write("a.scene.json", scene({"icon": {"components": {"Icon": {"image": "a.png"}}}}))
        for name in ("plain", "small"):
            self.write(f"{name}.gltf", textured_model(using("color"), ["a.png"]))
        self.write("kiln.json", {"kiln": 1, "schemas": ["game.fbs"], "bake": ["*.gltf", "*.scene.json"], "import": [
            {"match": "small.gltf", "textures": "bc", "max_texture_size": 4},
            {"match": "a.png", "textures": "rgba8", "texture_use": "data"}]})
        self.bake("--strict")

        self.assertEqual({path: (each.format, each.size, each.srgb) for path, each in self.textures().items()}, {
            "a.png": ("rgba8", (8, 8), False), "a.png#image:source-color": ("png", (8, 8), True),
            "a.png#image:bc-color-max4": ("bc1", (4, 4), True)})

    def test_equal_images_are_cooked_in_one_step(self):
        def steps_with(second):
            for name, grey in (("a", 1), ("b", second)):
                self.write(f"{name}.png", plain_png(4, 4, grey))
                self.write(f"{name}.gltf", textured_model(using("color"), [f"{name}.png"]))
            return json.loads(self.bake("--json", "--no-cache").stdout)["steps"]["run"]

        self.write_rules(textures="bc")
        self.assertEqual(steps_with(1) + 1, steps_with(2))


class AuthoredBlobs(TextureTest):
    """Blobs that the cook did not make, and that an export must therefore check."""

    LEVEL = {"width": 32, "height": 32, "offset": 0, "size": 512, "row_size": 64}

    def bake_image(self, **image):
        image = {"format": "Bc1", "width": 32, "height": 32, "levels": [self.LEVEL], "bytes": [0] * 512, **image}
        self.write("m.gltf", textured_model({}))
        self.write("image.blob.json", {"kiln": 1, "type": "kiln.Image", "value": image})
        self.write("look.blob.json", {"kiln": 1, "type": "kiln.Material",
                                      "value": {"emissive_texture": {"image": "image.blob.json"}}})
        self.write("a.scene.json", scene({"thing": {"from": "m.gltf",
                                                    "components": {"MeshInstance": {"material": "look.blob.json"}}}}))
        self.bake()

    def test_every_mode_of_a_bc_block_is_decoded(self):
        for name, size in (("Bc1", 512), ("Bc3", 1024), ("Bc5", 1024)):
            with self.subTest(name):
                noise = np.random.default_rng(2).integers(256, size=size).tolist()
                alpha = "A" if name == "Bc3" else "One"
                self.bake_image(format=name, levels=[{**self.LEVEL, "size": size}], bytes=noise, swizzle_a=alpha)
                [texture] = self.textures().values()
                self.assert_close(decoded(self.exported()), texture.sample(by_pillow), 1)

    def test_sizes_that_disagree_are_refused(self):
        huge = {"width": 30000, "height": 30000}
        for image in ({"levels": []}, {"bytes": [0] * 511}, {"format": "Bc3"}, {"width": 36},
                      {"levels": [{**self.LEVEL, "offset": 0xFFFFFFF0}]}, {**huge, "levels": [{**self.LEVEL, **huge}]},
                      {"format": "Png", "bytes": []}):
            with self.subTest(str(image)[:60]):
                self.bake_image(**image)
                self.assertIn("image.blob.json: the image's format, size and bytes do not agree",
                              self.kiln("export", "out", "-o", "world.glb", status=1).stderr)
