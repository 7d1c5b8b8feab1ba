"""A project that uses most of what Kiln reads, as a function of named choices.

Any set of choices bakes, with warnings, unless a fault is among them. So changing one is a small, valid edit, and the
files that it touches need not be those whose output it changes.
"""

import struct

from gltf_models import add_accessor, add_clip, arm, as_glb, model
from png_images import png
from support import REPOSITORY, scene

DIGITS = range(1, 10)


class Choices:
    """Gives each choice its first option unless `made` has another's index, and lists the ones that were asked for."""

    def __init__(self, made):
        self.made = made
        self.offered = {}
        self.faults = set()

    def __call__(self, name, *options):
        options = options or DIGITS
        self.offered[name] = len(options)
        return options[self.made.get(name, 0)]

    def maybe(self, name, entries):
        """The entries at first, or else none."""
        return self(name, entries, type(entries)())

    def fault(self, name, right, wrong):
        self.faults.add(name)
        return wrong if self.made.get(name) else right


def placed(x, z=0, source=None, **components):
    return {**({"from": source} if source else {}), "components": {"Transform": {"position": [x, 0, z]}, **components}}


def distant_faults(pick, where):
    """Components that are valid where they are written, and may turn out wrong in a later step, with another file."""
    link = pick.fault(f"link in {where}", "inn", "nil")
    return {"Lever": {"alerts": f"scenes/road.scene.json#{link}",
                      **pick.fault(f"reference in {where}", {}, {"opens": "nil"})},
            **pick(f"misspelt path in {where}", {}, {"Uses": {"file": "Notes/a.txt"}}),
            **pick.fault(f"moving in {where}", {}, {"Velocity": {"linear": [1, 0, 0]}})}


def schemas(pick):
    sides = pick("enum order", "Ally, Neutral, Enemy", "Enemy, Ally, Neutral", "Ally, Neutral, Enemy, Wild")
    return {
        "types/base.fbs": f"""include "kiln.fbs";
namespace game;
enum Side : {pick("enum type", "ubyte", "short")} {{ {sides} }}
struct Range {{ low: ubyte; high: {pick("struct field", "double", "float")}; }}
""",
        "game.fbs": f"""include "kiln.fbs";
include "types/base.fbs";
namespace game;
table Health (component, enableable) {{
  hp: float = {pick("default")}0 (min: "{pick.fault("minimum", 0, 9)}");
  {pick("field name", "armor: int", 'plating: int (renamed_from: "armor")')};
  {pick("new field", "", "regen: float = 1;")}
}}
table Team (component{pick("shared", ", shared", "")}) {{ side: Side = {pick("enum default", "Neutral", "Enemy")}; }}
table Aim (component{pick("soa", "", ", soa")}) {{ range: Range; speed: float; }}
table Body (component{pick("requires", ', requires: "Health"', "", ', requires: "Team"')}) {{ mass: float = 2; }}
table Brain (component, only: "{pick("component only", "server", "phone")}") {{ script: kiln.Asset; }}
table Waypoint (component, buffer) {{ position: kiln.Vec3; guard: kiln.Entity; }}
table Lever (component) {{ opens: kiln.Entity; alerts: kiln.Link; sound: kiln.Name; }}
table Uses (component) {{ file: kiln.Asset{pick("lazy", "", " (lazy)")}; }}
table Drops (component) {{ loot: kiln.Asset (asset: "Loot"); }}
table Item {{ name: string; weight: float = {pick("blob default")}; icon: kiln.Asset; }}
table Loot (blob) {{ items: [Item]; next: kiln.Asset; place: kiln.Link; {pick("blob field", "", "rank: int;")} }}
table Rumour (blob) {{ items: [Item]; }}
{pick.fault("schema syntax", "", "table {")}
""",
        # Where there is no list of schemas, this one is found, and gives the gate's extras a meaning.
        **pick.maybe("unlisted schema", {"more/shiny.fbs": "table Shiny (component) { gloss: int; }\n"}),
    }


def textured(pick, name, buffer, *nodes):
    """A model whose triangle is in the file `buffer`."""
    document = model(*nodes)
    document["buffers"][0]["uri"] = buffer
    document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = add_accessor(
        document, [[0, 0], [1, 0], [0, pick(f"{name} uv")]])
    slot = pick(f"{name} slot", "emissiveTexture", "occlusionTexture", "normalTexture")
    document["materials"][0].update({slot: {"index": 0}, "emissiveFactor": [1, 1, pick(f"{name} glow") / 10]})
    document["textures"] = [{"source": 0}]
    document["images"] = [{"uri": pick(f"{name} image", "../images/stone.png", "../images/moss.png")}]
    return document


def models(pick):
    def triangle(name):
        return struct.pack("<9f", 0, 0, 0, 1, 0, 0, (pick(name) + len(name)) / 32, 2, 0)

    def image(name, size):
        shade = pick(name)
        return png(size, size, lambda x, y: (x * 30, y * 30, shade * 25 + len(name), 255))

    extras = {"Health.hp": pick("extras"), **pick.maybe("misspelt extra", {"Helth": 1}), "Shiny": {"gloss": 2},
              "note": pick("extras text", "oak", "elm"), **distant_faults(pick, "extras")}
    gate = textured(pick, "gate", "gate%20mesh.bin",
                    {"name": "Wall", "mesh": 0, "children": [1], **pick("root moved", {}, {"translation": [0, 1, 0]})},
                    {"name": "Door", "mesh": 0, "translation": [pick("node place"), 0, 0], "children": [2],
                     "extras": extras},
                    {"name": pick.fault("node gone", "Knob", "Ring"), "translation": [0, 1, 0]},
                    *pick("second root", [], [{"name": "Step", "mesh": 0}]))
    gate["meshes"][0]["name"] = pick.fault("mesh gone", "Triangle", "Wedge")
    rock = textured(pick, "rock", "rock.bin", {"name": "Rock", "mesh": 0, "scale": [pick("mirrored", 1, -1), 1, 1]})
    rock["accessors"][0]["max"][1] = pick("wrong bounds", 3, 2)
    guard = add_clip(arm(), "Nod", ("Face", "translation", "LINEAR", [0, 1], [[0, 3, 0], [0, pick("clip key"), 0]]))
    return {
        "models/gate.gltf": gate, "models/rock.gltf": rock, "models/rock.bin": triangle("rock vertex"),
        # The first name wins if it exists.
        **pick("decoded name", {}, {"models/gate mesh.bin": triangle("decoded vertex")}),
        "models/gate%20mesh.bin": triangle("gate vertex"),
        "models/guard.glb": as_glb(guard),
        **pick.maybe("unused model", {"models/spare.glb": as_glb(model({"name": "Spare", "mesh": 0}))}),
        "images/stone.png": image("stone", 8), "images/moss.png": image(pick("twin images", "moss", "stone"), 8),
        pick("icon case", "images/icon.png", "images/Icon.png"): image("icon", pick("icon size", 4, 8)),
    }


def settings(pick, chest):
    formats = ("bc", "source", "rgba8", "astc", "none")
    rules = [
        *pick("first rule", [], [{"match": "notes/*", "lods": 1}], [{"match": "models/**", "components": {}}]),
        {"match": pick("rule glob", "models/**", "models/gu*"), "textures": pick("textures", *formats),
         "quantize": pick("quantize", False, True), "tangents": pick("tangents", False, True)},
        {"match": "models/gate.gltf", "scale": pick("scale", 1, 2), "components": {"Body": {"mass": pick("rule")}},
         "nodes": {"Kn*": distant_faults(pick, "rule"),
                   "Do*": {"Team": {"side": pick("node rule", "Ally", "Enemy")}},
                   **pick("idle node glob", {"Window*": {"Body": {}}}, {}),
                   **pick.fault("idle node name", {}, {"Window": {"Body": {}}})}},
        {"match": "images/*", "textures": pick("image textures", *formats), "max_texture_size": pick("size", 8, 2),
         "texture_use": pick("texture use", "color", "normal")},
        *pick("exposed joints", [], [{"match": "models/guard.glb", "expose_joints": ["Hand"]}]),
        *pick("idle rule", [{"match": "models/spare.glb", "lods": 1}], []),
    ]
    return {
        "kiln": 1, **pick.maybe("schema list", {"schemas": ["game.fbs", "probe.fbs"]}),
        **pick("bake list", {}, {"bake": ["scenes/*.scene.json"]}, {"bake": ["scenes/keep.scene.json", "models/*"]}),
        "limits": {**pick("limits", {}, {"json_nesting": 32}, {"image_side": 64, "prefab_entities": 1000}),
                   **pick.fault("layer limit", {}, {"layer_entities": 2}),
                   **pick.fault("image limit", {}, {"image_side": 2})},
        "import": rules[::pick("rule order", 1, -1)],
        "targets": {"server": {"import": [{"match": "**", "textures": pick("target rule", "none", "rgba8")}]},
                    "phone": {"import": [{"match": "models/rock.gltf", "scale": pick("target scale", 1, 3)}]}},
        **pick.maybe("moved", {"moved": {f"old/chest{pick('old path')}.prefab.json": chest}}),
    }


def blobs(pick, chest):
    def blob(kind, **value):
        return {"kiln": 1, "type": kind, "value": value}

    icon = pick("blob asset", "images/icon.png", "notes/b.txt", chest, None)
    return {
        "loot/common.blob.json": blob(
            pick.fault("blob type", "Loot", "Rumour"), items=[{pick("blob warning", "Name", "name"): "rope"}],
            next=pick("blob chain", "loot/rare.blob.json", None)),
        "loot/rare.blob.json": blob(
            "Loot", items=[{"name": "key", "weight": pick("blob value"), "icon": icon}],
            next=pick("blob circle", "loot/rumour.blob.json", "loot/common.blob.json"),
            place="scenes/road.scene.json#" + pick.fault("blob link", pick("blob place", "inn", "toll/Door"), "nil")),
        "loot/rumour.blob.json": blob("Rumour", items=[
            {"name": pick("rumour", "gold", "gems"), "icon": "models/gate.gltf#mesh:Triangle"},
            {"icon": "images/moss.png"}, {"icon": "notes/a.txt"}]),
        "notes/a.txt": b"a" * pick("plain file"), "notes/b.txt": b"b%d" % pick("script"),
    }


def prefabs(pick, chest):
    return {
        chest: {"kiln": 1, "from": pick.fault("prefab cycle", "models/rock.gltf", "prefabs/fort.prefab.json"),
                "components": {"Drops": {"loot": pick("loot", "loot/common.blob.json", "loot/rare.blob.json")},
                               pick("prefab warning", "health", "Health"): {"armor": pick("innermost")}},
                **pick("prefab only", {}, {"only": "server"})},
        "prefabs/post.prefab.json": {
            "kiln": 1, "from": "models/gate.gltf", "overrides": {"Door": {"Health": {"armor": pick("override")}}},
            "entities": {
                "lever": {"components": {"Lever": {"opens": pick("inner reference", "Door", "Knob"), "alerts": "."}},
                          **pick("inner former id", {}, {"renamed_from": ["handle"]})},
                "supplies": placed(pick("child place"), 0, chest),
                **pick("earlier child", {}, {"awning": {}}),
                "bell": {"components": distant_faults(pick, "prefab")},
                **pick("new child", {}, {"banner": placed(1, 1)})}},
        "prefabs/fort.prefab.json": {
            "kiln": 1, "components": {"Tint": {"color": [1, 1, pick("tint") / 10, 1]}},
            "entities": {"north": {"from": "prefabs/post.prefab.json", "overrides": {
                "bell": distant_faults(pick, "override"),
                **pick("inner from", {}, {"supplies": {"$from": "models/gate.gltf#Door"}}, {"supplies": None}),
                **pick.fault("removed but named", {}, {"Door": None})}},
                "south": {"from": "prefabs/post.prefab.json", "enabled": pick("enabled", True, False)}}},
        # Only a $from names this one.
        "prefabs/barrel.prefab.json": {"kiln": 1, "components": {"Body": {"mass": pick("replacement")}}},
    }


def scenes(pick, chest):
    far = "well" + pick("renamed entity", "", "2")
    tower = pick("first in cluster", "tower", "a tower")
    sentry = {"from": "models/guard.glb", "components": pick.maybe(
        "animated", {"Animator": {"clip": "models/guard.glb#clip:" + pick("clip", "Wave", "Nod")}})}
    replaced = pick("outer from", {"north/lever": {"$from": "prefabs/barrel.prefab.json"}}, {})
    cells = pick("cell size", {"cell_size": 16}, {"cell_size": 32}, {})
    layers = {
        "walls": scene({
            tower: placed(pick("cluster cell", 4, 20), 2, "prefabs/fort.prefab.json") | {"overrides": {
                "south/Door": {"Health": {"hp": pick("outermost"), "$enabled": pick("component on", True, False)}},
                **replaced}},
            "wall": placed(pick("cell", 40, 60, -5), pick("place"), "models/gate.gltf", Aim={"range": {"high": 2}}),
            # Both round to one float.
            "beacon": placed(pick("far digits", 100000.001, 100000.002), 0, "prefabs/post.prefab.json"),
            **pick("new in cell", {}, {"a stone": placed(41, 0, "models/rock.gltf")}),
            **pick.fault("repeated id", {}, {"inn sign": {}})}, **pick("static layer", {}, {"static": True})),
        "people": scene({
            "sentry": sentry | {"section": pick("named section", "barracks", "yard"),
                                **pick("entity only", {}, {"only": "phone"})},
            "flag": {"parent": pick.fault("parent gone", pick("parent", tower + "/north/Knob", "wall", "king"), "nil"),
                     "components": {pick("layer warning", "team", "Team"): {"side": "Ally"}}},
            "winch": placed(pick.fault("too far", 6, 900), 3, Lever={
                "opens": pick("reference", tower + "/south/Door", "king", None),
                "alerts": pick.fault("link gone", pick("link", far, "wall/Door", "sentry/Hand"), "nil"),
                "sound": pick("name", "creak", "clank")})}),
        pick("layer name", "props", "a/props"): scene({
            far: placed(100, 100, chest, Uses={"file": pick(
                "asset", "images/icon.png", "notes/a.txt", "models/guard.glb#clip:Nod", "scenes/road.scene.json",
                "models/rock.gltf#material:Stone", "prefabs/barrel.prefab.json")})
            | pick("former id", {}, {"renamed_from": ["pit"]}),
            "inn sign": placed(42, 1, Waypoint=[{"position": [0, 0, 1], "guard": "king"}] * pick("buffer", 1, 2, 0)),
            **pick.maybe("held", {"torch": {"parent": "sentry/Hand", "from": "models/rock.gltf"}}),
            **pick.fault("moving static", {}, {"mill": placed(0, Velocity={}) | {"static": True}}),
            **pick.fault("former id taken", {}, {"ruin": {"renamed_from": ["wall"]}})}),
        **pick.maybe("night layer", {"night": scene(
            {"ghost": placed(pick("ghost place", 5, 50), 5, Lever={"opens": "king", "alerts": "flag"})},
            group=pick("group", "night", "dusk"), **pick("layer cells", {}, {"cell_size": 4}))}),
        **pick("new layer", {}, {"added": scene({"cart": placed(43, 2, chest)})}),
    }
    return {
        **{f"scenes/keep/{name}.layer.json": layer for name, layer in layers.items()},
        "scenes/shared.layer.json": scene({"moon": {"components": {"Light": {"range": pick("shared layer")}}}}),
        "scenes/keep.scene.json": scene(
            {"king": {"section": "global", "components": {"Brain": {"script": "notes/b.txt"}, "Body": {}},
                      **pick("global only", {}, {"only": "server"})},
             **pick("new in global", {}, {"abbot": {"components": {"Body": {}}}}),
             "herald": {"components": {"Lever": {"alerts": "scenes/road.scene.json#inn"}}}},
            include=["scenes/keep/**/*.layer.json", *pick.maybe("included", ["scenes/shared.layer.json"])],
            **cells, **pick("relative cells", {"relative_cells": bool(cells)}, {})),
        "scenes/road.scene.json": scene(
            {pick.fault("link into scene", "inn", "tavern"): placed(pick("inn"), Lever={
                "alerts": "scenes/keep.scene.json#" + pick("link back", far, "wall/Knob")}),
             "toll": placed(9, 9, "prefabs/post.prefab.json"),
             "ruin": placed(7, 7, "prefabs/fort.prefab.json") | {"static": True}},
            include=["scenes/shared.layer.json"], static=pick("static scene", False, True)),
        **pick("new scene", {}, {"scenes/cave.scene.json": scene({"bat": placed(1, 1, "models/gate.gltf#Door")})}),
    }


def plain_project(pick):
    """Each file's content by its path: bytes, a schema's text, or a JSON document."""
    chest = pick("prefab name", "prefabs/chest.prefab.json", "prefabs/props/coffer.prefab.json")
    return {**pick.maybe("kiln.json", {"kiln.json": settings(pick, chest)}),
            "probe.fbs": (REPOSITORY / "tests/cli/probe/probe.fbs").read_text(),
            **schemas(pick), **models(pick), **blobs(pick, chest), **prefabs(pick, chest), **scenes(pick, chest)}


def probed_project(pick):
    """Adds files for the custom bakers of probe/main.cpp. The choices that this adds start with "probe"."""
    def naming(name, *paths):
        return b"\n" * pick(f"probe {name} lines", 0, 2) + pick(f"probe {name}", *paths).encode()

    files = plain_project(pick)
    for folder in ("importer", "note", "derive", "entity", "pass"):
        files[f"{folder}/tuning.txt"] = b"%d" % pick(f"probe {folder} read")
        files.update(pick(f"probe {folder} exists", {}, {f"{folder}/flag": b""}))
        files.update(pick(f"probe {folder} glob", {}, {f"{folder}/a.item": b""}, {f"{folder}/deep/b.item": b""}))
    for folder in ("derive", "entity"):
        files[f"{folder}/attached.txt"] = b"%d" % pick(f"probe {folder} asset")
    probe = {"file": pick("probe file", "a.note", "a.bytes", "a.image", "loot/rare.blob.json"),
             "variant": pick("probe variant", "warn", "quiet", "line")}
    return files | {
        "a.row": naming("row", "prefabs/*.prefab.json", "models/*.glb"),
        "a.sign": naming("sign", "models/rock.gltf", "prefabs/post.prefab.json"),
        "models/a.model": naming("model", "models/rock.gltf", "models/guard.glb"),
        "a.image": naming("image", "images/moss.png", "images/stone.png"),
        "a.bytes": naming("bytes", "notes/a.txt", "notes/b.txt"),
        "a.note": naming("note", "notes/a.txt", "a.image", "loot/common.blob.json"),
        "scenes/keep/probes.layer.json": scene({"gauge": placed(41, 3, "models/rock.gltf", Probe=probe)}),
        "scenes/lab.scene.json": scene({
            "sign": placed(1, 1, "a.sign"), "alias": placed(40, 1, "models/a.model", Probe={"file": "a.note"}),
            "poster": placed(60, 1, Probe={"file": "a.image", "variant": "line"}),
            "leaflet": placed(80, 1, Probe={"file": "a.bytes"}),
            "twin": {"parent": pick("probe parent", "sign", "alias"), "components": {"Probe": probe}}},
            include=["a.row"], cell_size=16),
    }
