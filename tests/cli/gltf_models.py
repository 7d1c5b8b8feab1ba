"""Small glTF files for tests. Every mesh starts from the triangle (0, 0, 0), (1, 0, 0), (0, 2, 0)."""

import base64
import json
import struct

TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 2, 0)


def model(*nodes):
    """A model of glTF node objects. Those that are nobody's child are the scene's roots; `"mesh": 0` draws."""
    children = {child for node in nodes for child in node.get("children", [])}
    return {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [index for index in range(len(nodes)) if index not in children]}],
        "nodes": list(nodes),
        "meshes": [{"name": "Triangle", "primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": "Stone"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 2, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": len(TRIANGLE)}],
        "buffers": [{"byteLength": len(TRIANGLE),
                     "uri": "data:application/octet-stream;base64," + base64.b64encode(TRIANGLE).decode()}],
    }


def gate():
    """A wall at the origin, with a door one metre along X, which has a knob one metre up."""
    return model({"name": "Wall", "mesh": 0, "children": [1]},
                 {"name": "Door", "mesh": 0, "translation": [1, 0, 0], "children": [2]},
                 {"name": "Knob", "translation": [0, 1, 0]})


def as_glb(document):
    """The same model as a GLB, with its buffers where they were."""
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text


def add_accessor(document, rows, letter="f", bounds=False):
    """Adds rows of numbers, in a buffer of their own. `letter` is as in a struct format. Returns the index."""
    data = b"".join(struct.pack(f"<{len(row)}{letter}", *row) for row in rows)
    document["buffers"].append({"byteLength": len(data),
                                "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()})
    document["bufferViews"].append({"buffer": len(document["buffers"]) - 1, "byteLength": len(data)})
    accessor = {"bufferView": len(document["bufferViews"]) - 1, "count": len(rows),
                "componentType": {"f": 5126, "H": 5123}[letter],
                "type": {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}")}
    if bounds:
        accessor.update(min=list(map(min, zip(*rows))), max=list(map(max, zip(*rows))))
    document["accessors"].append(accessor)
    return len(document["accessors"]) - 1


def add_clip(document, name, *tracks):
    """Each track is (node's name, path, interpolation, times, rows of values)."""
    names = [node.get("name") for node in document["nodes"]]
    animation = {"name": name, "channels": [], "samplers": []}
    for number, (node, path, interpolation, times, values) in enumerate(tracks):
        animation["channels"].append({"sampler": number, "target": {"node": names.index(node), "path": path}})
        animation["samplers"].append({"input": add_accessor(document, [[time] for time in times], bounds=True),
                                      "output": add_accessor(document, values), "interpolation": interpolation})
    document.setdefault("animations", []).append(animation)
    return document


def arm():
    """Three joints that skin a sleeve and hold a sword, and a face with two morph targets. Its clips:

    0. Wave, 2 seconds: every path and every interpolation.
    1. Leave, 1 second: the shoulder goes 100 metres along X.
    2. Hold, 3 seconds: the elbow is bent, and stays so.
    """
    document = model(
        {"name": "Body", "translation": [0, 0, 1], "rotation": [0, 0.28, 0, 0.96], "children": [1, 5, 6]},
        {"name": "Shoulder", "translation": [0, 1, 0], "children": [2]},
        {"name": "Elbow", "translation": [1, 0, 0], "rotation": [0, 0, 0.6, 0.8], "children": [3]},
        {"name": "Hand", "translation": [1, 0, 0], "scale": [0.5, 0.5, 0.5], "children": [4]},
        {"name": "Sword", "translation": [0, 0, 2], "mesh": 0},
        {"name": "Sleeve", "mesh": 1, "skin": 0},
        {"name": "Face", "translation": [0, 3, 0], "mesh": 2, "weights": [0.25, 0]})
    skinned = {"POSITION": 0,
               "JOINTS_0": add_accessor(document, [[0, 0, 0, 0], [0, 1, 0, 0], [1, 2, 0, 0]], "H"),
               "WEIGHTS_0": add_accessor(document, [[1, 0, 0, 0], [0.5, 0.5, 0, 0], [0.25, 0.75, 0, 0]])}
    targets = [{"POSITION": add_accessor(document, offsets, bounds=True)}
               for offsets in ([[0, 0, 1], [0, 0, 2], [0, 0, 3]], [[-1, 0, 0], [0, 0, 0], [0, 4, 0]])]
    document["meshes"] += [{"name": "Sleeve", "primitives": [{"attributes": skinned}]},
                           {"name": "Face", "primitives": [{"attributes": {"POSITION": 0}, "targets": targets}]}]
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -1, 0, 1] for x in range(3)]
    document["skins"] = [{"name": "Arm", "joints": [1, 2, 3], "inverseBindMatrices": add_accessor(document, binds)}]

    add_clip(document, "Wave",
             ("Body", "translation", "CUBICSPLINE", [0, 2],
              [[0, 0, 0], [0, 0, 1], [3, 0, 0], [0, -2, 0], [1, 2, 3], [5, 5, 5]]),
             ("Shoulder", "rotation", "LINEAR", [0, 0.5, 2], [[0, 0, 0, 1], [0.6, 0, 0, 0.8], [0, 0.8, 0, -0.6]]),
             ("Elbow", "scale", "STEP", [0, 1], [[1, 1, 1], [2, 2, 2]]),
             ("Hand", "translation", "LINEAR", [0.25, 1.5], [[1, 0, 0], [2, 1, 0]]),
             ("Face", "weights", "LINEAR", [0, 2], [[0], [1], [1], [0.5]]))
    add_clip(document, "Leave", ("Shoulder", "translation", "LINEAR", [0, 1], [[0, 1, 0], [100, 1, 0]]))
    return add_clip(document, "Hold", ("Elbow", "rotation", "LINEAR", [0, 1, 3], [[0, 0.6, 0, 0.8]] * 3))
