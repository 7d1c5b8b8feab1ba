"""What an artist does, run inside Blender by test_blender.py: `blender -b -P blender_artist.py -- install FILE | work`.

`work` leaves exported models and seen.json in the current folder. The assertions are in test_blender.py.
"""

import json
import sys
import time
import traceback
from pathlib import Path
from unittest import mock

import bpy

ADDON = "kiln_ids"
FOLDER = Path.cwd()
seen = {}


def objects():
    return bpy.data.objects


def new_file():
    bpy.ops.wm.read_homefile(use_empty=True)


def add(name, parent=None, collection=None, **properties):
    obj = objects().new(name, None)
    (collection or bpy.context.scene.collection).objects.link(obj)
    obj.parent = parent
    for key, value in properties.items():
        obj[key] = value
    return obj


def instance(name, of, collection=None):
    obj = add(name, collection=collection)
    obj.instance_type = "COLLECTION"
    obj.instance_collection = of
    return obj


def select(name):
    bpy.ops.object.select_all(action="DESELECT")
    objects()[name].select_set(True)
    bpy.context.view_layer.objects.active = objects()[name]


def duplicate(name, **options):
    select(name)
    bpy.ops.object.duplicate(**options)
    return bpy.context.object


def delete(name):
    select(name)
    bpy.ops.object.delete()


def save(name):
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / f"{name}.blend"))


def load(name):
    bpy.ops.wm.open_mainfile(filepath=str(FOLDER / f"{name}.blend"))


def fetch(file, kind, name, link):
    command = bpy.ops.wm.link if link else bpy.ops.wm.append
    command(directory=str(FOLDER / f"{file}.blend" / kind), filename=name)


def export(name, **options):
    bpy.ops.export_scene.gltf(filepath=str(FOLDER / f"{name}.gltf"), export_format="GLTF_SEPARATE", **options)


def note_ids(label):
    seen[label] = {obj.name: obj.get("kiln_id") for obj in objects()}


def switch(on):
    (bpy.ops.preferences.addon_enable if on else bpy.ops.preferences.addon_disable)(module=ADDON)


def gate():
    switch(on=False)
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.name = "Door"
    bpy.context.object.parent = add("Frame")
    for name in ("Post", "left/right", "."):
        add(name)
    export("gate_without")
    switch(on=True)
    export("gate_first")

    objects()["Door"].name = "Portal"
    objects()["Portal"].parent = objects()["Post"]
    duplicate("Portal").name = "Door"
    save("gate")
    load("gate")
    export("gate_edited", export_extras=True)
    switch(on=False)
    export("gate_switched_off", export_extras=True)


def copies():
    def paste(name):
        select(name)
        bpy.ops.view3d.copybuffer()
        bpy.ops.view3d.pastebuffer()
        return bpy.context.selected_objects[0]

    def append(name):
        fetch("originals", "Object", name, link=False)
        return bpy.context.selected_objects[0]

    ways = {"shift_d": duplicate, "alt_d": lambda name: duplicate(name, linked=True), "paste": paste, "append": append,
            "script": lambda name: objects()[name].copy()}
    for name in ways:
        add(name)
    save("originals")
    save("copies")
    load("copies")
    # The copy takes the original's name, so names alone would give the wrong answer.
    for name, make_copy in ways.items():
        copy = make_copy(name)
        copy.use_fake_user = True
        objects()[name].name = f"{name} original"
        copy.name = name
    save("copies")
    load("copies")
    note_ids("copies")


def copies_while_off():
    for name in ("Crate", "Barrel", "Old"):
        add(name)
    save("off")
    objects()["Old"].name = "Urn"
    save("off")
    switch(on=False)
    duplicate("Crate").name = "Box"
    duplicate("Barrel")
    objects()["Barrel"].name = "Keg"
    duplicate("Urn").name = "Old"
    save("off")
    switch(on=True)
    load("off")
    note_ids("copies_while_off")


def deletions():
    for name in ("Door", "Lid"):
        add(name)
    save("deletions")
    duplicate("Lid")
    delete("Lid")
    delete("Door")
    save("deletions")
    load("deletions")
    add("Door")
    add("Door#2")
    bpy.ops.object.kiln_stamp_ids()
    note_ids("deletions")


def undo():
    add("Door")
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo_push()
    export("undo")
    objects()["Door"].location.x = 1
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    objects()["Door"].name = "Portal"
    bpy.ops.object.kiln_stamp_ids()
    note_ids("undo")


def typed():
    add("Known", kiln_id="first")
    save("typed")
    objects()["Known"]["kiln_id"] = "a/b"
    for name, value in {"Empty": "", "Dot": ".", "Number": 1.0, "List": [1, 2], "Good": "t\u00fcr"}.items():
        add(name, kiln_id=value)
    bpy.ops.object.armature_add()
    bpy.context.object.pose.bones[0]["kiln_id"] = bpy.context.object.data.bones[0]["kiln_id"] = "spine"
    duplicate("Armature")
    export("typed", export_extras=True)


def drawn(obj):
    """The texts of the panel. There is no window to draw it in."""
    panel = mock.Mock()
    bpy.types.OBJECT_PT_kiln.draw(panel, mock.Mock(object=obj))
    calls = [call.kwargs for call in panel.mock_calls]
    icons = bpy.types.UILayout.bl_rna.functions["label"].parameters["icon"].enum_items
    return [call["text"] for call in calls if "text" in call and call.get("icon", "NONE") in icons]


def panel():
    add("Door")
    seen["panel_before"] = drawn(add("Lid"))
    bpy.ops.object.kiln_stamp_ids()
    select("Lid")
    seen["refusals"] = []
    for new_id in ("cover", "a/b", "Door"):
        try:
            bpy.ops.object.kiln_set_id(new_id=new_id)
        except RuntimeError as error:
            seen["refusals"].append(str(error).strip())
    seen["panel_after"] = drawn(objects()["Lid"])
    note_ids("panel")


def instances():
    chest = bpy.data.collections.new("Chest")
    add("Lid", add("Body", collection=chest), chest)
    instance("North", chest)
    export("one_instance")

    objects()["North"].name = "West"
    objects()["Lid"].name = "Top"
    instance("East", chest)
    room = bpy.data.collections.new("Room")
    instance("Corner", chest, room)
    instance("Cellar", room)
    instance("Attic", room)
    save("instances")
    load("instances")
    export("instances", export_extras=True)


def repeats():
    bpy.ops.mesh.primitive_plane_add()
    bpy.context.object.instance_type = "VERTS"
    add("Tuft", bpy.context.object)
    shared = add("Shared")
    shared.location.x = 1
    bpy.data.scenes.new("Another").collection.objects.link(shared)
    export("repeats", export_extras=True)


def linked():
    for name in ("Door", "Lamp", "Bench"):
        add(name)
    save("library")
    switch(on=False)
    objects()["Lamp"].name = "Lantern"
    add("Unstamped")
    save("library")
    switch(on=True)

    new_file()
    add("Door")
    for name in ("Door", "Lantern", "Unstamped", "Bench"):
        fetch("library", "Object", name, link=True)
    objects()["Bench"].override_create(remap_local_usages=True)
    export("linked_first", export_extras=True)
    add("Lamp")
    save("linked")
    load("linked")
    export("linked", export_extras=True)
    seen["library"] = {obj.name: obj.get("kiln_id") for obj in objects() if obj.library}


def components():
    add("Guard", **{"Health.hp": 5, "Health": '{"armor": 2}', "Velocity.linear": [1.0, 0.0, 2.5], "note": "hi"})
    export("components", export_extras=True)


def many():
    def timed(action):
        start = time.process_time()
        action()
        return time.process_time() - start

    for index in range(5000):
        add(f"Rock{index:04}")
    first = timed(bpy.ops.object.kiln_stamp_ids)
    original = objects()["Rock0000"]
    for _ in range(5000):
        original.copy()
    seen["seconds"] = [first, timed(bpy.ops.object.kiln_stamp_ids), timed(bpy.ops.object.kiln_stamp_ids)]
    note_ids("many")


def install(file):
    bpy.ops.preferences.addon_install(filepath=file)
    switch(on=True)
    bpy.ops.wm.save_userpref()


def work():
    # Each story starts with the add-on on: the first because `install` saved that preference.
    for story in (copies, gate, copies_while_off, deletions, undo, typed, panel, instances, repeats, linked, components,
                  many):
        new_file()
        try:
            story()
        except Exception:
            traceback.print_exc()
        if ADDON not in bpy.context.preferences.addons:
            switch(on=True)
    (FOLDER / "seen.json").write_text(json.dumps(seen))


if __name__ == "__main__":
    command, *arguments = sys.argv[sys.argv.index("--") + 1:]
    {"install": install, "work": work}[command](*arguments)
