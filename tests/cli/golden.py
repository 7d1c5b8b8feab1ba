"""A fixed project, and the hash that its output must have however and wherever it is baked.

Its files are worked out with plain arithmetic, so they are the same under any Python. When a change to Kiln is meant to
change baked bytes, run test_golden with KILN_UPDATE_GOLDEN=1 and commit golden.sha256.
"""

import hashlib
import json
from pathlib import Path

from gltf_models import add_accessor, arm, as_glb, model
from png_images import png
from support import files_in, scene

HASH_FILE = Path(__file__).with_name("golden.sha256")

SCHEMA = """include "kiln.fbs";
namespace game;
enum Side : ubyte { Ally, Neutral, Enemy }
table Health (component, enableable) { hp: float = 100; armor: int; }
table Team (component, shared) { side: Side = Neutral; }
table Padded (component) { flag: ubyte; value: double; }
table Particle (component, soa) { age: float; size: float; }
table Waypoint (component, buffer) { position: kiln.Vec3; }
table Lever (component) { opens: kiln.Entity; alerts: kiln.Link; sound: kiln.Name; }
table Drops (component) { loot: kiln.Asset (asset: "Loot"); }
table Item { name: string; weight: float; rare: bool; price: double; icon: kiln.Asset; }
table Loot (blob) { items: [Item]; tags: [string]; next: kiln.Asset; }
"""


def hill(seed, side=17):
    """A rough dome with no normals or tangents, and an image for each way to encode one."""
    grid = [(x, z) for z in range(side) for x in range(side)]
    heights = [4 - ((x - 8) ** 2 + (z - 8) ** 2) / 37 + (x * 7 + z * z * seed) % 5 / 50 for x, z in grid]
    corners = [[z * side + x + step] for x, z in grid if max(x, z) < side - 1
               for step in (0, side, 1, 1, side, side + 1)]
    matrix = [0, 0, -0.5, 0, 0.3, 0.4, 0, 0, -0.4, 0.3, 0, 0, 1, 4, 2, 1]
    document = model({"name": "Hill", "mesh": 0, "children": [1]}, {"name": "Peak", "mesh": 0, "matrix": matrix})
    positions = add_accessor(document, [[x / 3, y, z / 3] for (x, z), y in zip(grid, heights)], bounds=True)
    uvs = add_accessor(document, [[x / 16, z / 13] for x, z in grid])
    document["meshes"][0]["primitives"][0].update(attributes={"POSITION": positions, "TEXCOORD_0": uvs},
                                                  indices=add_accessor(document, corners, "H"))
    turned = {"KHR_texture_transform": {"rotation": 0.7, "scale": [2, 3]}}
    document["materials"][0].update(
        pbrMetallicRoughness={"baseColorTexture": {"index": 0, "extensions": turned},
                              "metallicRoughnessTexture": {"index": 2}},
        normalTexture={"index": 1}, occlusionTexture={"index": 1}, emissiveTexture={"index": 2},
        emissiveFactor=[1, 0.5, 0.1], alphaMode="MASK")
    return document | {"extensionsUsed": list(turned), "textures": [{"source": index} for index in range(3)],
                       "images": [{"uri": f"../images/{name}.png"} for name in ("leaves", "bumps", "bands")]}


def field(layer, sources):
    def entity(n):
        transform = {"position": [n * 37 % 100 - 50.5, n / 7, n * 53 % 90 - 40], "scale": [1 + n / 9, 1, 1],
                     "euler": [n * 17.5, n * 91 - 400, layer * 33.3]}
        return {"from": sources[n % len(sources)], "components": {
            "Transform": transform, "Team": {"side": ["Ally", "Enemy"][n % 2]}, "Particle": {"age": n / 3},
            "Padded": {"flag": n, "value": n / 7}, "Waypoint": [{"position": [n, 0.1, k]} for k in range(n % 3)],
            "Lever": {"opens": "king", "alerts": f"e{(layer + 1) % 3}_{n}", "sound": f"sound {n % 4}"}}}
    return {f"e{layer}_{n}": entity(n) for n in range(24)}


def project_files():
    formats = ("bc", "astc", "rgba8", "source")
    hills = [f"models/{name}.gltf" for name in formats]
    return {
        "kiln.json": {"kiln": 1, "moved": {"old": "models"}, "import": [
            *({"match": path, "textures": name, "lods": 3} for path, name in zip(hills, formats)),
            {"match": [*hills[:2], "models/packed_arm.glb"], "quantize": True, "tangents": True, "scale": 1.7},
            {"match": "models/packed_arm.glb", "expose_joints": ["Hand"]},
            {"match": "images/*", "textures": "bc", "max_texture_size": 20}]},
        "game.fbs": SCHEMA,
        "images/leaves.png": png(40, 24, lambda x, y: (x * 6, y * 9 + x * x % 13, x * y, (x * 11 + y * y) * 3)),
        "images/bumps.png": png(32, 32, lambda x, y: (96 + x * y % 64, 100 + (x * 5 + y) % 56, 240, 255)),
        "images/bands.png": png(19, 33, lambda x, y: (x * 13, y // 4 * 31, (x ^ y) * 8, 255)),
        **{path: hill(seed) for seed, path in enumerate(hills, 1)},
        "models/arm.glb": as_glb(arm()), "models/packed_arm.glb": as_glb(arm()),
        "chest.blob.json": {"kiln": 1, "type": "Loot", "value": {"tags": ["b", "a"], "items": [
            {"name": "rope", "weight": 0.1, "icon": "images/leaves.png"}, {"rare": True, "price": 1e-7}],
            "next": "chest.blob.json"}},
        "camp.prefab.json": {"kiln": 1, "from": hills[0], "overrides": {"Peak": {"Health": {"$enabled": False}}},
                             "entities": {"chest": {"parent": "Peak", "renamed_from": ["box"], "components": {
                                 "Drops": {"loot": "chest.blob.json"}, "Transform": {"euler": [10, 20, 30]}}}}},
        "layers/hills.layer.json": scene(field(0, hills), static=True),
        "layers/camps.layer.json": scene(field(1, ["camp.prefab.json", "models/packed_arm.glb"])),
        "layers/night.layer.json": scene(field(2, [hills[1] + "#Peak", "models/arm.glb"]), group="night"),
        "world.scene.json": scene({"king": {"from": "models/arm.glb", "section": "global", "components": {
            "Animator": {"clip": "models/arm.glb#clip:Wave"}}}}, cell_size=32, include=["layers/*.layer.json"]),
    }


def write_project(folder):
    for name, content in project_files().items():
        if not isinstance(content, bytes):
            content = (content if isinstance(content, str) else json.dumps(content)).encode()
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def hash_of(output):
    """Of the names and bytes of all files in a baked output."""
    lines = [f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in sorted(files_in(output).items())]
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def expected_hash():
    return HASH_FILE.read_text().strip()
