"""Materials through bake and export. What becomes of their images is the subject of test_textures.py."""

import base64
import copy
import json
import struct
import zlib

from gltf_reader import split_glb
from oracle import facts_of, install_oracle
from support import CORPUS, KilnTest, needs_corpus

# Every property of glTF's materials, none at its default. A slot is None here.
EVERYTHING = {
    "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.9], "metallicFactor": 0.11, "roughnessFactor": 0.12,
                             "baseColorTexture": None, "metallicRoughnessTexture": None},
    "normalTexture": None, "occlusionTexture": None, "emissiveTexture": None, "emissiveFactor": [0.4, 0.5, 0.6],
    "alphaMode": "MASK", "alphaCutoff": 0.13, "doubleSided": True,
    "extensions": {f"KHR_materials_{name}": properties for name, properties in {
        "anisotropy": {"anisotropyStrength": 0.14, "anisotropyRotation": -2.5, "anisotropyTexture": None},
        "clearcoat": {"clearcoatFactor": 0.15, "clearcoatRoughnessFactor": 0.16, "clearcoatTexture": None,
                      "clearcoatRoughnessTexture": None, "clearcoatNormalTexture": None},
        "diffuse_transmission": {"diffuseTransmissionFactor": 0.17, "diffuseTransmissionColorFactor": [0.7, 0.8, 0.9],
                                 "diffuseTransmissionTexture": None, "diffuseTransmissionColorTexture": None},
        "dispersion": {"dispersion": 1.8},
        "emissive_strength": {"emissiveStrength": 19},
        "ior": {"ior": 2.4},
        "iridescence": {"iridescenceFactor": 0.21, "iridescenceIor": 2.2, "iridescenceThicknessMinimum": 230,
                        "iridescenceThicknessMaximum": 1240, "iridescenceTexture": None,
                        "iridescenceThicknessTexture": None},
        "pbrSpecularGlossiness": {"diffuseFactor": [0.3, 0.2, 0.1, 0.8], "specularFactor": [0.6, 0.5, 0.4],
                                  "glossinessFactor": 0.25, "diffuseTexture": None, "specularGlossinessTexture": None},
        "sheen": {"sheenColorFactor": [0.9, 0.8, 0.7], "sheenRoughnessFactor": 0.26, "sheenColorTexture": None,
                  "sheenRoughnessTexture": None},
        "specular": {"specularFactor": 0.27, "specularColorFactor": [3, 2, 0.5], "specularTexture": None,
                     "specularColorTexture": None},
        "transmission": {"transmissionFactor": 0.28, "transmissionTexture": None},
        "unlit": {},
        "volume": {"thicknessFactor": 2.9, "attenuationDistance": 30, "attenuationColor": [0.2, 0.4, 0.8],
                   "thicknessTexture": None},
    }.items()},
}


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def plain_png(width, height, grey=0):
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">II5B", width, height, 8, 0, 0, 0, 0))
            + png_chunk(b"IDAT", zlib.compress(bytes([0] + [grey] * width) * height)) + png_chunk(b"IEND", b""))


def textured_model(material, images=(), uv_sets=1, **members):
    """A triangle with this material. Each image, a URI, is the source of the texture with its index."""
    data = struct.pack("<15f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1)
    attributes = {"POSITION": 0, **{f"TEXCOORD_{n}": 1 for n in range(uv_sets)}}
    if images:
        members = {"images": [{"uri": uri} for uri in images],
                   "textures": [{"source": n} for n in range(len(images))], **members}
    return {
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "material": 0}]}], "materials": [material],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}], **members}


def slots_in(value):
    """Each texture slot of a material, as the object that has it and its key there."""
    for key, member in value.items():
        if key.endswith("Texture"):
            yield value, key
        elif isinstance(member, dict):
            yield from slots_in(member)


def image_bytes(document, data, texture):
    texture = document["textures"][texture]
    [holder] = texture.get("extensions", {"": texture}).values()
    view = document["bufferViews"][document["images"][holder["source"]]["bufferView"]]
    return data[view["byteOffset"]:][:view["byteLength"]]


class MaterialTest(KilnTest):
    def export(self):
        self.kiln("export", "out", "-o", "world.glb")
        return split_glb((self.folder / "world.glb").read_bytes())

    def write_everything(self, uv_sets=3):
        """Each slot has an image, a sampler, a UV set and a transform that tell it from its neighbours."""
        material = copy.deepcopy(EVERYTHING)
        slots = list(slots_in(material))
        samplers = []
        for n, (owner, key) in enumerate(slots):
            self.write(f"{n}.png", plain_png(n + 1, 2))
            transform = {"offset": [n, 0.5], "rotation": n / 8, "scale": [2, -n - 1]}
            owner[key] = {"index": n, "texCoord": 1 + n % 2, "extensions": {"KHR_texture_transform": transform}}
            if key in ("normalTexture", "clearcoatNormalTexture", "occlusionTexture"):
                owner[key]["strength" if key == "occlusionTexture" else "scale"] = n / 16
            samplers.append({"magFilter": 9728 + n % 2, "minFilter": [9728, 9729, 9984, 9985, 9986, 9987][n % 6],
                             "wrapS": [10497, 33071, 33648][n % 3], "wrapT": [10497, 33071, 33648][n // 3 % 3]})
        model = textured_model(material, [f"{n}.png" for n in range(len(slots))], uv_sets, samplers=samplers,
                               textures=[{"source": n, "sampler": n} for n in range(len(slots))])
        self.write("m.gltf", model)
        return model

    def write_out_of_range(self):
        self.write("a.png", plain_png(1, 1))
        self.write("m.gltf", textured_model({
            "pbrMetallicRoughness": {"baseColorFactor": [2, 0.5, 0.5, 1], "roughnessFactor": -1},
            "occlusionTexture": {"index": 0, "strength": 3},
            "extensions": {"KHR_materials_ior": {"ior": 0.5}, "KHR_materials_sheen": {"sheenRoughnessFactor": 1.5},
                           "KHR_materials_volume": {"attenuationDistance": -4}}}, ["a.png"]))


class RoundTrip(MaterialTest):
    def test_every_property_comes_back_and_each_slot_keeps_its_own_settings(self):
        source = self.write_everything()
        self.bake("--strict")

        document, data = self.export()

        [found], [wanted] = document["materials"], source["materials"]
        for owner, key in slots_in(found):
            index = owner[key]["index"]
            owner[key]["index"] = (image_bytes(document, data, index),
                                   document["samplers"][document["textures"][index]["sampler"]])
        for n, (owner, key) in enumerate(slots_in(wanted)):
            owner[key]["index"] = (plain_png(n + 1, 2), source["samplers"][n])
        self.assertEqual(found, wanted)
        self.assertLessEqual({*wanted["extensions"], "KHR_texture_transform"}, set(document["extensionsUsed"]))

    def test_without_textures_the_factors_stay(self):
        self.write_everything()
        self.write("kiln.json", {"kiln": 1, "bake": ["*.gltf"], "import": [{"match": "**", "textures": "none"}]})
        self.bake("--strict")

        document, _ = self.export()

        wanted = copy.deepcopy(EVERYTHING)
        for owner, key in list(slots_in(wanted)):
            del owner[key]
        self.assertEqual(document["materials"], [wanted])
        self.assertNotIn("images", document)

    def test_factors_out_of_range_are_clamped_with_a_warning(self):
        self.write_out_of_range()

        report = json.loads(self.bake("--json").stdout)

        self.assertCountEqual([each["message"] for each in report["diagnostics"]], [
            "materials[0].pbrMetallicRoughness.baseColorFactor: 2 is out of range; 1 is used",
            "materials[0].pbrMetallicRoughness.roughnessFactor: -1 is out of range; 0 is used",
            "materials[0].occlusionTexture.strength: 3 is out of range; 1 is used",
            "materials[0].extensions.KHR_materials_ior.ior: 0.5 is out of range; 1 is used",
            "materials[0].extensions.KHR_materials_sheen.sheenRoughnessFactor: 1.5 is out of range; 1 is used",
            "materials[0].extensions.KHR_materials_volume.attenuationDistance: -4 is out of range; 0 is used"])
        [material] = self.export()[0]["materials"]
        self.assertEqual(material["pbrMetallicRoughness"]["baseColorFactor"], [1, 0.5, 0.5, 1])
        self.assertNotIn("attenuationDistance", material["extensions"]["KHR_materials_volume"])

    def test_an_ior_of_zero_is_kept(self):
        self.write("m.gltf", textured_model({"extensions": {"KHR_materials_ior": {"ior": 0}}}))
        self.bake("--strict")

        self.assertEqual(self.export()[0]["materials"][0]["extensions"], {"KHR_materials_ior": {"ior": 0}})

    def test_an_image_that_is_used_in_two_ways_is_exported_once(self):
        self.write("a.png", plain_png(2, 2))
        self.write("m.gltf", textured_model({"emissiveTexture": {"index": 0}, "occlusionTexture": {"index": 0}},
                                            ["a.png"]))
        self.bake()

        self.assertEqual(len(self.export()[0]["images"]), 1)


@needs_corpus
class Validity(MaterialTest):
    @classmethod
    def setUpClass(cls):
        install_oracle()

    def test_the_validator_finds_no_error(self):
        (self.folder / "exports").mkdir()

        def export_as(name, storage="source"):
            self.write("kiln.json", {"kiln": 1, "bake": ["*.gltf"], "import": [{"match": "**", "textures": storage}]})
            self.bake()
            self.kiln("export", "out", "-o", f"exports/{name}.glb")

        for storage in ("source", "rgba8", "bc", "astc", "none"):
            self.write_everything()
            export_as(storage, storage)
        for uv_sets in (0, 1, 2):
            self.write_everything(uv_sets)
            export_as(f"uv-sets-{uv_sets}")
        self.write_out_of_range()
        export_as("out-of-range")

        errors = {name: facts["validator"]["errorCodes"] for name, facts in facts_of(self.folder / "exports").items()}
        self.assertEqual(list(errors.values()), [{}] * 9, errors)

    def test_webp_without_its_extension_gets_a_warning_and_is_exported_with_it(self):
        result = self.kiln("bake", CORPUS / "samples/box-webp-undeclared", "-o", "out")

        self.assertRegex(result.stderr, r"warning: textures\[0\]\.source: images\[0\] is WebP.* EXT_texture_webp")
        self.assertIn("EXT_texture_webp", self.export()[0]["extensionsRequired"])

    def test_a_fallback_image_is_preferred(self):
        self.kiln("bake", CORPUS / "samples/box-webp-fallback", "-o", "out", "--strict")

        self.assertEqual([image["mimeType"] for image in self.export()[0]["images"]], ["image/png"])
