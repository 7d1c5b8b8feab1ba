"""Small glTF files for tests. Every mesh is the triangle (0, 0, 0), (1, 0, 0), (0, 2, 0)."""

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
