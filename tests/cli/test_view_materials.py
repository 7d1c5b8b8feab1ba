"""The colours in the viewer's pictures. Expected values follow from glTF's own formulas."""

import io
import math
import os

from png_images import png
from support import CORPUS, needs_corpus
from viewing import (BACKGROUND, BLACK, BLUE, CORNERS, GREEN, RED, WHITE, Image, ViewTest, add_texture, needs_viewer,
                     quarters, square, srgb, textured, unlit)

FOUR = (RED, GREEN, BLUE, WHITE)
QUARTERS = quarters(*FOUR)


def encoded(kind, **options):
    file = io.BytesIO()
    Image.open(io.BytesIO(QUARTERS)).convert("RGB").save(file, kind, **options)
    return file.getvalue()


def transform(slot, **values):
    slot["extensions"] = {"KHR_texture_transform": values}


def matte(grey=0.5, metallic=0, roughness=1):
    return square({"pbrMetallicRoughness": {"baseColorFactor": [grey] * 3 + [1], "metallicFactor": metallic,
                                            "roughnessFactor": roughness}})


def radiance(lux, degrees=0, grey=0.5, metallic=0, roughness=1):
    """Appendix B of the glTF specification, for an eye on the normal and a light at this angle to it."""
    lit, half, alpha = math.cos(math.radians(degrees)), math.cos(math.radians(degrees / 2)), roughness ** 2
    distribution = alpha ** 2 / (math.pi * (half ** 2 * (alpha ** 2 - 1) + 1) ** 2)
    specular = distribution / (2 * (lit + math.sqrt(alpha ** 2 + (1 - alpha ** 2) * lit ** 2)))
    fresnel = 0.04 + 0.96 * (1 - half) ** 5
    dielectric = (1 - fresnel) * grey / math.pi + fresnel * specular
    metal = (grey + (1 - grey) * (1 - half) ** 5) * specular
    return srgb(*[lux * lit * (metal if metallic else dielectric)] * 3)


@needs_viewer
class Colours(ViewTest):
    def test_factor_vertex_colour_and_tint_multiply_as_light(self):
        self.place(square(unlit((255, 127.5, 0))), -3)
        self.place(square(unlit(WHITE), COLOR_0=[[0.2, 1, 0.5]] * 4), 0)
        self.place(square(unlit((127.5, 255, 255)), COLOR_0=[[0.5, 1, 0.5]] * 4), 3, Tint={"color": [0.5, 0.25, 1, 1]})
        self.look()
        self.assert_shows({(-3, 0): srgb(1, 0.5, 0), (0, 0): srgb(0.2, 1, 0.5), (3, 0): srgb(0.125, 0.25, 0.5),
                           (6, 0): BACKGROUND})

    def test_alpha_is_ignored_cut_off_or_blended_from_far_to_near(self):
        self.place(square(unlit(BLACK)), 0, 0, -5, transform={"scale": [8, 4, 1]})
        self.place(square(unlit(RED, 0.1)), -6)
        mask, _ = textured(quarters((*RED, 100), (*RED, 160), (*RED, 0), (*RED, 255)))
        mask["materials"][0].update(alphaMode="MASK", alphaCutoff=0.5)
        self.place(mask, -3)
        for color, x, z in [(RED, 0, 2), (GREEN, 0, 1), (RED, 3, 1), (GREEN, 3, 2)]:
            self.place(square(unlit(color, 0.5, alphaMode="BLEND")), x, 0, z)
        self.place(square(unlit(BLUE)), 6, Tint={"color": [1, 1, 1, 0.25]})
        self.look()
        self.assert_quarters(-3, [BLACK, RED, BLACK, RED])
        self.assert_shows({(-6, 0): RED, (0, 0): srgb(0.5, 0.25, 0), (3, 0): srgb(0.25, 0.5, 0),
                           (6, 0): srgb(0, 0, 0.25)})

    def test_a_variant_chooses_its_material(self):
        document = square(unlit(RED))
        document["materials"].append(unlit(GREEN))
        document["extensionsUsed"].append("KHR_materials_variants")
        document["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "spring"}]}}
        document["meshes"][0]["primitives"][0]["extensions"] = {
            "KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}
        self.place(self.place(document, -3)["from"], 3, MaterialVariant={"name": "spring"})
        self.look()
        self.assert_shows({(-3, 0): RED, (3, 0): GREEN})


@needs_viewer
class Textures(ViewTest):
    def test_each_kind_of_file_is_upright(self):
        files = {-3: QUARTERS, 0: encoded("JPEG", quality=100, subsampling=0), 3: encoded("WEBP", lossless=True)}
        for x, file in files.items():
            self.place(textured(file)[0], x)
        self.look()
        for x in files:
            self.assert_quarters(x, FOUR, tolerance=4)

    def test_each_gpu_format_is_upright_and_srgb(self):
        colors = (RED, (132, 130, 132), BLUE, WHITE)  # which BC1 can hold exactly
        self.place(textured(quarters(*colors))[0])
        for kind in ("source", "rgba8", "bc", "astc"):
            with self.subTest(kind):
                self.import_with(textures=kind, quantize=True)
                self.look()
                self.assert_quarters(0, colors)

    def test_each_slot_has_its_own_set_and_transform(self):
        turned, slot = textured(QUARTERS)
        transform(slot, rotation=math.pi / 2, offset=[0, 1])  # (u, v) becomes (v, 1 - u)
        self.place(turned, -3)

        both = square({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [0.5] * 3,
                       "alphaMode": "MASK"}, TEXCOORD_1=[[(1 - x) / 2, (1 - y) / 2] for x, y in CORNERS])
        cut = add_texture(both, quarters(WHITE, WHITE, WHITE, (*WHITE, 0)))
        glow = {**add_texture(both, QUARTERS), "texCoord": 1}
        transform(cut, offset=[0, 0.5])  # the hole moves to the top right
        transform(glow, scale=[1, 0.4])  # only the top row, which the second set mirrors
        both["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = cut
        both["materials"][0]["emissiveTexture"] = glow
        self.place(both, 3)
        self.look("--own-lights")
        self.assert_quarters(-3, [BLUE, RED, WHITE, GREEN])
        self.assert_quarters(3, [srgb(0, 0.5, 0), BACKGROUND, srgb(0, 0.5, 0), srgb(0.5, 0, 0)])

    def test_samplers_wrap_and_filter(self):
        for x, wrap in {-6: 10497, -3: 33071, 0: 33648}.items():
            document, slot = textured(QUARTERS, wrapS=wrap)
            transform(slot, offset=[1, 0])
            self.place(document, x)
        pair = png(2, 1, lambda x, y: (255 * x, 0, 0, 255))
        self.place(textured(pair, magFilter=9728, wrapS=33071)[0], 3)
        self.place(textured(pair, magFilter=9729, wrapS=33071)[0], 6)
        self.look()
        self.assert_quarters(-6, FOUR)
        self.assert_quarters(-3, [GREEN, GREEN, WHITE, WHITE])
        self.assert_quarters(0, [GREEN, RED, WHITE, BLUE])
        # That pixel's middle is 1/32 m further right, and the texels' middles are at -0.5 and 0.5.
        self.assert_shows({(3.25, 0): RED, (6.25, 0): srgb(0.75 + 1 / 32, 0, 0)})

    def test_a_distant_pattern_fades_to_its_mean_light(self):
        self.place(textured(png(256, 256, lambda x, y: (*[255 * (x % 8 == 0 or y % 8 < 4)] * 3, 255)))[0],
                   transform={"scale": [0.5] * 3})
        for kind in ("source", "rgba8"):
            with self.subTest(kind):
                self.import_with(textures=kind)
                self.look()
                self.assert_shows({(0, 0): srgb(*[9 / 16] * 3)})

    def test_a_format_that_the_driver_lacks_leaves_the_factor(self):
        document, _ = textured(QUARTERS)
        document["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [1, 1, 0, 1]
        self.place(document)
        self.import_with(textures="astc")
        self.look(env={**os.environ, "MESA_EXTENSION_OVERRIDE": "-GL_KHR_texture_compression_astc_ldr"})
        self.assert_quarters(0, [(255, 255, 0)] * 4)
        self.assertRegex(self.messages, r"warning: .* is left out of its materials: .* lacks GL_KHR_texture_comp")

    @needs_corpus
    def test_ktx2_is_left_out_with_a_warning(self):
        self.kiln("bake", CORPUS / "samples/balloon-ktx2/CesiumBalloonKTX2.glb", "-o", "out")
        self.shoot()
        self.assertIn("cannot decode KTX2", self.messages)
        self.assertEqual(self.report["textures"], 0)
        self.assertNotEqual(self.at(0, 0), BACKGROUND)


@needs_viewer
class Lights(ViewTest):
    def light(self, x=0, z=5, degrees=0, **light):
        """It shines along -Z, turned so that it comes from +X by these degrees."""
        self.entities[f"light{len(self.entities)}"] = {
            "components": {"Light": light, "Transform": {"position": [x, 0, z], "euler": [0, degrees, 0]}}}

    def test_a_directional_light_on_dielectrics_and_metals(self):
        surfaces = {-6: {}, -3: {"roughness": 0.5}, 0: {"metallic": 1, "roughness": 0.6}}
        for x, surface in surfaces.items():
            self.place(matte(**surface), x)
        mapped = matte(metallic=1)
        mapped["materials"][0]["pbrMetallicRoughness"]["metallicRoughnessTexture"] = add_texture(
            mapped, quarters((0, 153, 255), (0, 255, 0), BLACK, BLACK))
        self.place(mapped, 3)
        self.light(type="Directional", intensity=2, degrees=40)
        self.look("--own-lights")
        self.assert_shows({(x, 0): radiance(2, 40, **surface) for x, surface in surfaces.items()})
        self.assert_quarters(3, [radiance(2, 40, metallic=1, roughness=0.6), radiance(2, 40)])

    def test_point_and_spot_lights_fade_and_end(self):
        self.place(matte(), transform={"scale": [8, 4, 1]})
        self.light(-5, z=2, intensity=8, range=4)
        self.light(5, z=4, intensity=16, type="Spot", inner_cone_angle=0.2, outer_cone_angle=0.3)
        self.light(0, intensity=100)
        self.entities["light4"]["components"]["Hidden"] = {}
        self.look("--own-lights", "--exposure", 1.5)
        self.assert_shows({(-5, 0): radiance(1.5 * 8 / 2 ** 2 * (1 - (2 / 4) ** 4)),
                           (5, 0): radiance(1.5 * 16 / 4 ** 2),
                           (0, 0): BLACK, (5, 1.5): BLACK})

    def test_a_normal_map_turns_the_surface_in_any_format_and_in_a_mirror(self):
        document = matte()
        towards, away, up = (218, 128, 218), (37, 128, 218), (128, 218, 218)  # each by 45 degrees
        document["materials"][0]["normalTexture"] = add_texture(document, quarters(towards, away, up, up))
        self.place(self.place(document, -3)["from"], 3, transform={"scale": [-1, 1, 1]})
        self.place("1.gltf", 0, transform={"euler": [0, 0, -90]})  # what was up is towards the light
        self.light(type="Directional", intensity=2, degrees=50)
        bright = srgb(*[2 * math.cos(math.radians(5)) * 0.49 / math.pi] * 3)
        for kind in ("source", "bc"):
            with self.subTest(kind):
                self.import_with(textures=kind)
                self.look("--own-lights")
                self.assert_quarters(-3, [bright, BLACK])
                self.assert_quarters(3, [bright, BLACK])
                self.assert_shows({(-0.5, 0.5): bright})

    def test_occlusion_takes_away_the_sky(self):
        document = matte()
        document["materials"][0]["occlusionTexture"] = add_texture(document, quarters(RED, BLACK, RED, RED))
        self.place(document)
        self.light(type="Directional", degrees=180)  # from behind, and in place of the default sun
        self.look()
        self.assert_shows({(0.5, 0.5): BLACK})
        self.assertGreater(min(self.at(-0.5, 0.5)), 60)

    def test_what_is_out_of_sight_casts_a_shadow(self):
        self.place(matte(), transform={"scale": [8, 4, 1]})
        self.place(matte(), 12, 0, 8)
        self.light(type="Directional", intensity=2, degrees=45)
        self.look("--own-lights")
        self.assert_shows({(4, 0): BLACK, (4, 1.5): radiance(2, 45), (2.5, 0): radiance(2, 45)})
        self.shoot("--camera", "eye", "--own-lights", "--no-shadows")
        self.assert_shows({(4, 0): radiance(2, 45)})

    def test_lights_that_reach_nothing_leave_the_sun_as_it_is(self):
        self.place(matte())
        self.look()
        sunlit = self.at(0, 0)
        self.light(z=4, intensity=1000, range=1)
        self.light(z=-4, intensity=1000, type="Spot")
        self.look()
        self.assertEqual(self.at(0, 0), sunlit)

    def test_no_light_or_a_blinding_one_still_shows_the_colour(self):
        self.place(matte())
        self.look()
        self.assertTrue(all(120 < channel < 220 for channel in self.at(0, 0)), self.at(0, 0))
        self.light(type="Directional", intensity=100_000)
        self.look()
        self.assertTrue(all(120 < channel < 220 for channel in self.at(0, 0)), self.at(0, 0))
