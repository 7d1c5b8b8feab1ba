"""A project whose limits a test sets, and small files that ask for much."""

import json
import re
import resource
import struct
import unittest
import zlib

from gltf_models import model
from support import BUILD_DIR, REPOSITORY, KilnTest, scene

IS_SANITIZED = re.search(r"^KILN_SANITIZE:\w+=\w", (BUILD_DIR / "CMakeCache.txt").read_text(), re.MULTILINE)
needs_cap = unittest.skipIf(IS_SANITIZED, "a sanitizer reserves terabytes of address space")

SCHEMA = """include "kiln.fbs";
table Uses (component) { file: kiln.Asset; }
table Step (component, buffer) { x: double; }
table Loot (blob) { n: int; }
"""


def documented_limits():
    """The default and the highest value of each, by key."""
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \| ([\d,]+) \|", (REPOSITORY / "docs/limits.md").read_text(), re.M)
    return {key: tuple(int(number.replace(",", "")) for number in numbers) for key, *numbers in rows}


def capped(mib=2048, kind=resource.RLIMIT_AS):
    """Options for running kiln."""
    return {} if IS_SANITIZED else {"preexec_fn": lambda: resource.setrlimit(kind, (mib << 20, mib << 20))}


def black_png(width, height, has_pixels=True):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = bytes((1 + (width + 7) // 8) * height if has_pixels else 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


def with_nesting(document, depth):
    """As text, with arrays that deep in place of the string "DEEP"."""
    return json.dumps(document).replace('"DEEP"', "[" * depth + "]" * depth)


def placing(path, count=1, prefix="e", **keys):
    return scene({f"{prefix}{number}": {"from": path, **keys} for number in range(count)})


def using(path):
    return scene({"a": {"components": {"Uses": {"file": path}}}})


def zeros(document, count, kind="VEC3"):
    """Adds an accessor with no data behind it."""
    document["accessors"].append({"componentType": 5126, "type": kind, "count": count})
    return len(document["accessors"]) - 1


def points(count):
    document = model({"mesh": 0})
    document["meshes"][0]["primitives"] = [{"mode": 0, "attributes": {"POSITION": zeros(document, count)}}]
    return document


class LimitsTest(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("game.fbs", SCHEMA)
        self.set_limits()

    def set_limits(self, **limits):
        self.write("kiln.json", {"kiln": 1, "bake": ["main.scene.json"], "limits": limits,
                                 "import": [{"match": "**", "textures": "bc"}]})

    def errors(self, *arguments, **cap):
        report = json.loads(self.bake("--json", *arguments, status=1, **capped(**cap)).stdout)
        return [found for found in report["diagnostics"] if found["severity"] == "error"]

    def assert_refused(self, key, value, file, has_line=True):
        """Every error of a bake under the cap is about that limit, and the first is in that file."""
        errors = self.errors()
        for error in errors:
            self.assertRegex(error["message"], rf'limit of {value}\b.*; raise "{key}" under "limits" in kiln.json$')
        self.assertRegex(errors[0]["file"], file)
        self.assertEqual(bool(errors[0]["line"]), has_line)

    def write_chain(self, depth, first=None, **keys):
        """Prefabs p1 to p<depth>, each of which places the one before, and a scene that places the last."""
        self.write("p1.prefab.json", first or {"kiln": 1})
        for level in range(2, depth + 1):
            self.write(f"p{level}.prefab.json", placing(f"p{level - 1}.prefab.json", **keys))
        self.write("main.scene.json", placing(f"p{depth}.prefab.json"))
