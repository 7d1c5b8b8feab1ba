"""Flat-shaded shapes, and a writer that turns a tree of them into a GLB. The same input gives the same bytes."""

from __future__ import annotations

import argparse
import json
import math
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]
Face = list[Point]  # convex and flat; counter-clockwise as seen from outside
Json = dict[str, object]


@dataclass(frozen=True)
class Material:
    name: str
    color: int = 0xFFFFFF  # sRGB
    roughness: float = 0.9
    metallic: float = 0.0
    glow: int = 0  # sRGB
    png: bytes = b""  # laid on from above, repeating every TEXTURE_METRES


TEXTURE_METRES = 4.0


@dataclass
class Node:
    name: str
    position: Point = (0, 0, 0)
    children: list[Node] = field(default_factory=list)
    extras: Json = field(default_factory=dict)
    faces: dict[Material, list[Face]] = field(default_factory=dict)

    def add(self, material: Material, *shapes: list[Face]) -> None:
        self.faces.setdefault(material, []).extend(face for shape in shapes for face in shape)


def loft(bottom: Face, top: Face) -> list[Face]:
    """The solid between two rings of points, which run counter-clockwise as seen from beyond the top."""
    sides = [[bottom[i - 1], bottom[i], top[i], top[i - 1]] for i in range(len(bottom))]
    faces = [list(dict.fromkeys(face)) for face in [bottom[::-1], top, *sides]]
    return [face for face in faces if len(face) >= 3]


def box(low: Point, high: Point) -> list[Face]:
    corners = [(low[0], low[2]), (low[0], high[2]), (high[0], high[2]), (high[0], low[2])]
    return loft([(x, low[1], z) for x, z in corners], [(x, high[1], z) for x, z in corners])


def column(sides: int, bottom: tuple[float, float], top: tuple[float, float]) -> list[Face]:
    """A prism or a cone around the Y axis. Each end is (height, radius)."""
    angles = [(i + 0.5) * math.tau / sides for i in range(sides)]
    low, high = ([(radius * math.sin(a), y, radius * math.cos(a)) for a in angles] for y, radius in (bottom, top))
    return loft(low, high)


def moved(shape: list[Face], by: Point) -> list[Face]:
    return [[(x + by[0], y + by[1], z + by[2]) for x, y, z in face] for face in shape]


def turned(shape: list[Face], axis: str, degrees: float) -> list[Face]:
    first = ("xyz".index(axis) + 1) % 3
    second = (first + 1) % 3
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def turn(point: Point) -> Point:
        result = list(point)
        result[first] = point[first] * cos - point[second] * sin
        result[second] = point[first] * sin + point[second] * cos
        return result[0], result[1], result[2]

    return [[turn(point) for point in face] for face in shape]


def png(rows: Sequence[Sequence[int]], palette: Sequence[int]) -> bytes:
    """Stored without compression, whose output would depend on zlib's version."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = b"".join(bytes([0, *row]) for row in rows)
    stored = struct.pack("<3BHH", 0x78, 0x01, 0x01, len(pixels), len(pixels) ^ 0xFFFF) + pixels
    return b"".join([
        b"\x89PNG\r\n\x1a\n",
        chunk(b"IHDR", struct.pack(">II5B", len(rows[0]), len(rows), 8, 3, 0, 0, 0)),
        chunk(b"PLTE", b"".join(color.to_bytes(3, "big") for color in palette)),
        chunk(b"IDAT", stored + struct.pack(">I", zlib.adler32(pixels))),
        chunk(b"IEND", b""),
    ])


def _snap(value: float) -> float:
    """Exact as a float, and coarse enough to hide the last digits in which C libraries' sines differ."""
    return round(value * 4096) / 4096


def _normal(face: Face) -> list[float]:
    u, v = ([b - a for a, b in zip(face[0], point)] for point in face[1:3])
    cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
    return [_snap(value / math.hypot(*cross)) for value in cross]


def _linear(color: int) -> list[float]:
    channels = [byte / 255 for byte in color.to_bytes(3, "big")]
    return [round(c / 12.92 if c <= 0.04045 else math.pow((c + 0.055) / 1.055, 2.4), 3) for c in channels]


class _GlbWriter:
    def __init__(self) -> None:
        self.arrays: dict[str, list[Json]] = {}
        self.binary = bytearray()

    def append(self, array: str, item: Json) -> int:
        items = self.arrays.setdefault(array, [])
        if array == "nodes" or item not in items:
            items.append(item)
            return len(items) - 1
        return items.index(item)

    def view(self, data: bytes, **more: int) -> int:
        data_at = self.binary.find(data)
        if data_at < 0 or data_at % 4 != 0:
            data_at = len(self.binary)
            self.binary += data + bytes(-len(data) % 4)
        return self.append("bufferViews", {"buffer": 0, "byteOffset": data_at, "byteLength": len(data), **more})

    def attribute(self, rows: list[list[float]], bounded: bool = False) -> int:
        view = self.view(b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows), target=34962)
        accessor: Json = {"bufferView": view, "componentType": 5126, "count": len(rows), "type": f"VEC{len(rows[0])}"}
        if bounded:
            accessor.update(min=[min(axis) for axis in zip(*rows)], max=[max(axis) for axis in zip(*rows)])
        return self.append("accessors", accessor)

    def material(self, material: Material) -> int:
        pbr: Json = {
            "baseColorFactor": [*_linear(material.color), 1],
            "metallicFactor": material.metallic,
            "roughnessFactor": material.roughness,
        }
        if material.png:
            image = self.append("images", {"bufferView": self.view(material.png), "mimeType": "image/png"})
            sampler = self.append("samplers", {"magFilter": 9728})
            pbr["baseColorTexture"] = {"index": self.append("textures", {"source": image, "sampler": sampler})}
        glow = {"emissiveFactor": _linear(material.glow)} if material.glow else {}
        return self.append("materials", {"name": material.name, "pbrMetallicRoughness": pbr, **glow})

    def primitive(self, material: Material, faces: list[Face]) -> Json:
        positions: list[list[float]] = []
        indices: list[int] = []
        for face in faces:
            first = len(positions)
            indices += [first + corner for i in range(1, len(face) - 1) for corner in (0, i, i + 1)]
            positions += [[_snap(value) for value in point] for point in face]
        attributes = {
            "POSITION": self.attribute(positions, bounded=True),
            "NORMAL": self.attribute([_normal(face) for face in faces for _ in face]),
        }
        if material.png:
            coordinates = [[x / TEXTURE_METRES + 0.5, z / TEXTURE_METRES + 0.5] for x, _, z in positions]
            attributes["TEXCOORD_0"] = self.attribute(coordinates)
        view = self.view(struct.pack(f"<{len(indices)}H", *indices), target=34963)
        accessor: Json = {"bufferView": view, "componentType": 5123, "count": len(indices), "type": "SCALAR"}
        return {
            "attributes": attributes,
            "indices": self.append("accessors", accessor),
            "material": self.material(material),
        }

    def node(self, node: Node) -> int:
        item: Json = {"name": node.name}
        if any(node.position):
            item["translation"] = node.position
        primitives = [self.primitive(material, faces) for material, faces in node.faces.items()]
        if primitives:
            item["mesh"] = self.append("meshes", {"name": node.name, "primitives": primitives})
        if node.extras:
            item["extras"] = node.extras
        if node.children:
            item["children"] = [self.node(child) for child in node.children]
        return self.append("nodes", item)


def _glb(document: Json, binary: bytearray) -> bytes:
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def to_glb(root: Node) -> bytes:
    writer = _GlbWriter()
    writer.append("scenes", {"nodes": [writer.node(root)]})
    writer.append("buffers", {"byteLength": len(writer.binary)})
    document: Json = {"asset": {"version": "2.0", "generator": "Kiln samples"}, "scene": 0, **writer.arrays}
    return _glb(document, writer.binary)


Quaternion = tuple[float, float, float, float]
Clip = dict[str, list[Quaternion]]  # each joint's rotations, a second apart


def rigged(glb: bytes, joints: dict[str, Point], joint_at: Callable[[Point], str], clips: dict[str, Clip]) -> bytes:
    """Ties each vertex of the file's one mesh to one joint. `joints` says where they are in the mesh's space."""
    end = 20 + struct.unpack_from("<I", glb, 12)[0]
    document, binary = json.loads(glb[20:end]), bytearray(glb[end + 8:])
    nodes = [node["name"] for node in document["nodes"]]

    def accessor(rows: Sequence[Sequence[float]], code: str = "f", target: int = 0, **more: object) -> int:
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        view = {"buffer": 0, "byteOffset": len(binary), "byteLength": len(data)}
        document["bufferViews"].append({**view, "target": target} if target else view)
        binary.extend(data)
        document["accessors"].append({
            "bufferView": len(document["bufferViews"]) - 1, "componentType": {"f": 5126, "B": 5121}[code],
            "count": len(rows), "type": {1: "SCALAR", 4: "VEC4", 16: "MAT4"}[len(rows[0])], **more})
        return len(document["accessors"]) - 1

    for primitive in document["meshes"][0]["primitives"]:
        view = document["bufferViews"][document["accessors"][primitive["attributes"]["POSITION"]]["bufferView"]]
        points = struct.iter_unpack("<3f", binary[view["byteOffset"]:][:view["byteLength"]])
        owners = [(list(joints).index(joint_at((x, y, z))), 0, 0, 0) for x, y, z in points]
        primitive["attributes"]["JOINTS_0"] = accessor(owners, "B", 34962)
        primitive["attributes"]["WEIGHTS_0"] = accessor([(1, 0, 0, 0)] * len(owners), "f", 34962)
    next(node for node in document["nodes"] if "mesh" in node)["skin"] = 0
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for x, y, z in joints.values()]
    document["skins"] = [{"joints": [nodes.index(name) for name in joints], "inverseBindMatrices": accessor(binds)}]
    document["animations"] = [{
        "name": name,
        "channels": [{"sampler": number, "target": {"node": nodes.index(joint), "path": "rotation"}}
                     for number, joint in enumerate(clip)],
        "samplers": [{"input": accessor([(time,) for time in range(len(keys))], min=[0], max=[len(keys) - 1]),
                      "output": accessor(keys)} for keys in clip.values()],
    } for name, clip in clips.items()]

    document["buffers"][0]["byteLength"] = len(binary)
    return _glb(document, binary)


def write_models(project: str, models: dict[str, bytes]) -> None:
    """The whole of a script's command line: it writes NAME.glb files into the project, or into the folder given."""
    parser = argparse.ArgumentParser(description=f"Writes the models of content/{project}.")
    parser.add_argument("folder", nargs="?", type=Path,
                        default=Path(__file__).resolve().parents[2] / "content" / project / "models")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, glb in models.items():
        (folder / f"{name}.glb").write_bytes(glb)
