"""Reads glTF and poses it by the specification, with none of Kiln's code. A matrix is three rows of four numbers."""

import base64
import json
import math
import struct
from bisect import bisect_right
from urllib.parse import unquote

IDENTITY = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
# The letter in a struct format, and what stands for 1 when normalized.
NUMBER_TYPES = {5120: ("b", 127), 5121: ("B", 255), 5122: ("h", 32767), 5123: ("H", 65535), 5125: ("I", 1),
                5126: ("f", 1)}


def split_glb(data):
    json_size, = struct.unpack_from("<I", data, 12)
    return json.loads(data[20:20 + json_size]), data[28 + json_size:]


def unit(vector):
    length = math.hypot(*vector)
    return [number / length for number in vector]


def matrix_of(translation=(0, 0, 0), rotation=(0, 0, 0, 1), scale=(1, 1, 1), matrix=None, **_):
    """Takes the members of a node."""
    if matrix:
        return [list(matrix[row::4]) for row in range(3)]
    x, y, z, w = unit(rotation)
    turn = [[w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), w * w - x * x - y * y + z * z]]
    return [[a * b for a, b in zip(row, scale)] + [move] for row, move in zip(turn, translation)]


def product(outer, inner):
    return [[a * p + b * q + c * r + d * s for p, q, r, s in zip(*inner, (0, 0, 0, 1))] for a, b, c, d in outer]


def moved(matrix, point):
    x, y, z = point
    return [a * x + b * y + c * z + d for a, b, c, d in matrix]


def blend(*terms):
    """The sum of (factor, vector) pairs."""
    factors, vectors = zip(*terms)
    return [sum(factor * number for factor, number in zip(factors, numbers)) for numbers in zip(*vectors)]


def slerp(start, end, part):
    cosine = sum(a * b for a, b in zip(start, end))
    angle = math.acos(min(abs(cosine), 1))
    if angle < 1e-7:
        return start
    return unit(blend((math.sin(angle - part * angle), start), (math.copysign(math.sin(part * angle), cosine), end)))


class Gltf:
    def __init__(self, path):
        data = path.read_bytes()
        self.json, chunk = split_glb(data) if data.startswith(b"glTF") else (json.loads(data), None)
        self.nodes = self.json.get("nodes", [])
        self.buffers = [self.load(buffer["uri"], path) if "uri" in buffer else chunk
                        for buffer in self.json.get("buffers", [])]

    @staticmethod
    def load(uri, path):
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return (path.parent / unquote(uri)).read_bytes()

    def node(self, name):
        [node] = [node for node in self.nodes if node.get("name") == name]
        return node

    def unpack(self, place, count, layout):
        view = self.json["bufferViews"][place["bufferView"]]
        start = view.get("byteOffset", 0) + place.get("byteOffset", 0)
        stride = view.get("byteStride", struct.calcsize(layout))
        return [struct.unpack_from(layout, self.buffers[view["buffer"]], start + i * stride) for i in range(count)]

    def elements(self, index):
        accessor = self.json["accessors"][index]
        letter, one = NUMBER_TYPES[accessor["componentType"]]
        width, count = WIDTHS[accessor["type"]], accessor["count"]
        layout = f"<{width}{letter}"
        rows = self.unpack(accessor, count, layout) if "bufferView" in accessor else [(0,) * width] * count
        if sparse := accessor.get("sparse"):
            index_letter, _ = NUMBER_TYPES[sparse["indices"]["componentType"]]
            places = self.unpack(sparse["indices"], sparse["count"], "<" + index_letter)
            for (place,), row in zip(places, self.unpack(sparse["values"], sparse["count"], layout)):
                rows[place] = row
        return [[max(number / one, -1) for number in row] for row in rows] if accessor.get("normalized") else rows

    def duration(self, clip):
        return max(self.elements(sampler["input"])[-1][0] for sampler in self.json["animations"][clip]["samplers"])

    def sample(self, sampler, is_rotation, time):
        times = [key for key, in self.elements(sampler["input"])]
        kind = sampler.get("interpolation", "LINEAR")
        rows = 3 if kind == "CUBICSPLINE" else 1
        numbers = [number for row in self.elements(sampler["output"]) for number in row]
        width = len(numbers) // (rows * len(times))

        def value(key, side=0):
            return numbers[(key * rows + rows // 2 + side) * width:][:width]

        after = bisect_right(times, time)
        if after in (0, len(times)) or kind == "STEP":
            return value(max(after - 1, 0))
        before = after - 1
        span = times[after] - times[before]
        t = (time - times[before]) / span
        if kind == "CUBICSPLINE":
            ease = t * t * (3 - 2 * t)
            return blend((1 - ease, value(before)), (ease, value(after)),
                         (span * t * (1 - t) ** 2, value(before, 1)), (span * t * t * (t - 1), value(after, -1)))
        if is_rotation:
            return slerp(unit(value(before)), unit(value(after)), t)
        return blend((1 - t, value(before)), (t, value(after)))

    def pose(self, clip=None, time=0, placement=IDENTITY):
        """The default scene's nodes by index, as one animation leaves them, each with its matrix in "world"."""
        nodes = [dict(node) for node in self.nodes]
        if clip is not None:
            animation = self.json["animations"][clip]
            for channel in animation["channels"]:
                path, sampler = channel["target"]["path"], animation["samplers"][channel["sampler"]]
                nodes[channel["target"]["node"]][path] = self.sample(sampler, path == "rotation", time)
        posed = {}
        pending = [(root, placement) for root in self.json["scenes"][self.json.get("scene", 0)].get("nodes", [])]
        for index, above in pending:
            node = posed[index] = nodes[index]
            node["world"] = product(above, matrix_of(**node))
            pending += [(child, node["world"]) for child in node.get("children", [])]
        return posed

    def weights(self, node):
        mesh = self.json["meshes"][node["mesh"]]
        return node.get("weights", mesh.get("weights", [0] * len(mesh["primitives"][0].get("targets", []))))

    def vertices(self, pose, node):
        """Those that a node of a pose draws: morphed, skinned, and in the world."""
        result = []
        for primitive in self.json["meshes"][node["mesh"]]["primitives"]:
            points = self.elements(primitive["attributes"]["POSITION"])
            for weight, target in zip(self.weights(node), primitive.get("targets", [])):
                offsets = self.elements(target["POSITION"])
                points = [blend((1, point), (weight, offset)) for point, offset in zip(points, offsets)]
            if "skin" in node:
                result += self.skinned(points, primitive["attributes"], self.json["skins"][node["skin"]], pose)
            else:
                result += [moved(node["world"], point) for point in points]
        return result

    def skinned(self, points, attributes, skin, pose):
        binds = self.elements(skin["inverseBindMatrices"])
        matrices = [product(pose[joint]["world"], matrix_of(matrix=bind)) for joint, bind in zip(skin["joints"], binds)]
        terms = [[] for _ in points]
        for name in (name for name in attributes if name.startswith("JOINTS_")):
            sets = (self.elements(attributes[each]) for each in (name, name.replace("JOINTS", "WEIGHTS")))
            for sums, point, joints, weights in zip(terms, points, *sets):
                sums += [(weight, moved(matrices[joint], point)) for joint, weight in zip(joints, weights) if weight]
        return [blend(*sums) for sums in terms]
