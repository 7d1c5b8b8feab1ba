"""A Blender add-on that gives each object a `kiln_id` which outlasts its name. See docs/blender.md.

An object carries only its id. Blender copies that with the object, so a copy is told from its original by what is
kept elsewhere: the owner's identity while the file is open, and its name in the file's ledger.
"""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, Iterable, Optional

import bpy
from bpy.app import handlers
from bpy.types import Context, Object

bl_info = {
    "name": "Kiln ids",
    "description": "Gives objects ids that survive renaming, and exports them to glTF",
    "author": "The Kiln authors",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "Properties > Object > Kiln",
    "category": "Import-Export",
}

KEY = "kiln_id"
ID_RULE = 'An id must be text without "/", and neither empty nor "."'
LEDGER_NAME = ".kiln_ids"
RETIRED = ""

# These three describe the open file, and are not saved.
_owners: dict[str, int] = {}  # id -> identity of its object
_stamped: set[str] = set()
_stamped_before_undo: dict[int, str] = {}


def is_valid(value: object) -> bool:
    return isinstance(value, str) and value not in ("", ".") and "/" not in value


def id_of(obj: Object) -> str:
    """The object's id, or "" if it has no valid one."""
    value = obj.get(KEY)
    return str(value) if is_valid(value) else ""


def id_from_name(name: str) -> str:
    """The id that Kiln gives a node of this name."""
    return "_" if name == "." else name.replace("/", "_")


def identity(obj: Object) -> int:
    """Unchanged by a rename, and different in a copy. Blender 3.4 has no `session_uid`."""
    return int(getattr(obj, "session_uid", 0) or obj.as_pointer())


def is_writable(obj: Object) -> bool:
    return obj.library is None and obj.override_library is None


def writable_objects() -> list[Object]:
    return [obj for obj in bpy.data.objects if is_writable(obj)]


@dataclass
class Ledger:
    """Every id that the file has used. It lives on a text block, which is neither exported nor copied with objects."""

    # id -> its object's name at the last stamp, or RETIRED
    names: dict[str, str] = field(default_factory=dict)
    # Occurrence.key -> id, for nodes that have no object of their own to hold one
    nodes: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def load() -> "Ledger":
        try:
            stored = json.loads(bpy.data.texts[LEDGER_NAME, None]["ledger"])
            return Ledger(dict(stored["names"]), dict(stored["nodes"]))
        except (KeyError, TypeError, ValueError):
            return Ledger()

    def store(self) -> None:
        text = bpy.data.texts.get((LEDGER_NAME, None))
        if text is None:
            text = bpy.data.texts.new(LEDGER_NAME)
            text.use_fake_user = True
            text.write("The Kiln add-on records this file's ids in a property of this text. Do not delete it.\n")
        text["ledger"] = json.dumps(vars(self))


class IdPool:
    """Hands out ids that are not in a ledger, each once."""

    def __init__(self, ledger: Ledger) -> None:
        self._taken = {*ledger.names, *ledger.nodes.values()}
        self._last_numbers: dict[str, int] = {}

    def is_free(self, wanted: str) -> bool:
        return wanted not in self._taken

    def reserve(self, ids: Iterable[str]) -> None:
        self._taken.update(ids)

    def take(self, wanted: str) -> str:
        result = wanted
        while result in self._taken:
            self._last_numbers[wanted] = self._last_numbers.get(wanted, 1) + 1
            result = f"{wanted}#{self._last_numbers[wanted]}"
        self._taken.add(result)
        return result


def pick_original(shared_id: str, holders: list[Object], ledger: Ledger) -> Object:
    def doubts(obj: Object) -> tuple[bool, bool, bool, int, str]:
        copy_number = re.search(r"\.([0-9]{3,})$", obj.name)
        return (identity(obj) != _owners.get(shared_id),
                obj.name != ledger.names.get(shared_id),
                id_from_name(obj.name) != shared_id,
                int(copy_number[1]) if copy_number else -1,
                obj.name)

    return min(holders, key=doubts)


def clear_copies() -> dict[str, Object]:
    """Leaves each id with one object, and returns those by id. Copies get theirs later, once they have been named."""
    holders = defaultdict(list)
    for obj in writable_objects():
        if held := id_of(obj):
            holders[held].append(obj)

    shared = {held: objects for held, objects in holders.items() if len(objects) > 1}
    ledger = Ledger.load() if shared else Ledger()
    owners = {held: objects[0] for held, objects in holders.items()}
    for held, objects in shared.items():
        owners[held] = pick_original(held, objects, ledger)
        for obj in objects:
            if obj != owners[held]:
                del obj[KEY]

    _owners.clear()
    _owners.update((held, identity(obj)) for held, obj in owners.items())
    return owners


def stamp() -> int:
    """Gives an id to each writable object that lacks a valid one of its own. Returns how many did."""
    owners = clear_copies()
    ledger = Ledger.load()
    pool = IdPool(ledger)
    pool.reserve(owners)
    lost_ids = {name: held for held, name in ledger.names.items() if held not in owners}

    pending = [obj for obj in writable_objects() if not id_of(obj)]
    # Objects that can have their very name go first, so that no made-up id takes it.
    pending.sort(key=lambda obj: (not (is_valid(obj.name) and pool.is_free(obj.name)), obj.name))
    for obj in pending:
        new_id = ""
        if KEY in obj:
            new_id = lost_ids.get(obj.name, "")
            print(f'Kiln: replacing the invalid id of "{obj.name}". {ID_RULE}')
            del obj[KEY]  # Blender may refuse to change a property's type.
        obj[KEY] = new_id = new_id or pool.take(id_from_name(obj.name))
        owners[new_id] = obj
        _owners[new_id] = identity(obj)
        _stamped.add(new_id)

    names = dict.fromkeys(ledger.names, RETIRED) | {held: obj.name for held, obj in owners.items()}
    if names != ledger.names:
        Ledger(names, ledger.nodes).store()
    return len(pending)


@dataclass
class Occurrence:
    """One of the glTF nodes that an object is exported as."""

    node: Any
    obj: Object
    instancer: Optional["Occurrence"]  # the collection instance that brought it
    stem: str
    key: str  # tells it from the object's other nodes, the same way in each export
    is_the_object: bool  # whether it stands for a writable object itself
    id: str = ""

    def qualified_id(self) -> str:
        if self.instancer:
            return f"{self.stem}#{self.instancer.id}"
        if self.obj.library:
            return f"{self.stem}#{id_from_name(self.obj.library.name.removesuffix('.blend'))}"
        return self.stem if is_writable(self.obj) else id_from_name(self.obj.name)


def survey(roots: list[Any], objects: dict[int, Object]) -> tuple[list[Occurrence], list[Any]]:
    """The nodes that come from objects, parents first, and the others, such as bones. `objects` is by `id(node)`."""
    occurrences, others = [], []
    repeats: Counter[str] = Counter()
    stack: list[tuple[Any, Optional[Occurrence]]] = [(node, None) for node in reversed(roots)]
    while stack:
        node, above = stack.pop()
        obj = objects.get(id(node))
        if obj is None:
            others.append(node)
        else:
            instancer = above.instancer if above else None
            if above and above.obj.instance_type == "COLLECTION" and obj.parent != above.obj:
                instancer = above
            stem = id_of(obj) or id_from_name(obj.name)
            # Overrides of one linked object share its id, and differ only in name.
            source = obj.library.name if obj.library else obj.name if obj.override_library else ""
            key = f"{instancer.key if instancer else ''}/{source}/{stem}"
            repeats[key] += 1
            is_the_object = is_writable(obj) and instancer is None and repeats[key] == 1
            above = Occurrence(node, obj, instancer, stem, f"{key}/{repeats[key]}", is_the_object)
            occurrences.append(above)
        stack.extend((child, above) for child in reversed(node.children or []))
    return occurrences, others


def choose_node_ids(occurrences: list[Occurrence], ledger: Ledger) -> None:
    """Sets each `id` to a different value, and records those that no object holds."""
    used = {each.stem for each in occurrences if each.is_the_object}
    stems = Counter(each.stem for each in occurrences)
    recorded = set(ledger.nodes.values())
    pool = IdPool(ledger)
    pool.reserve(stem for stem, count in stems.items() if count == 1)
    for each in occurrences:
        if each.is_the_object:
            each.id = each.stem
            continue
        each.id = ledger.nodes.get(each.key, "")
        if not each.id or each.id in used:
            # A node that is alone with its name has that as its id without the add-on too.
            plain = stems[each.stem] == 1 and each.stem not in recorded and ledger.names.get(each.stem) != RETIRED
            each.id = each.stem if plain else pool.take(each.qualified_id())
            ledger.nodes.setdefault(each.key, each.id)
        used.add(each.id)


def glTF2_pre_export_callback(_settings: Any) -> None:
    stamp()


class glTF2ExportUserExtension:
    """Writes the ids whether or not custom properties are exported. The exporter makes one for each export."""

    def __init__(self) -> None:
        self._objects: dict[int, Object] = {}
        self._nodes: list[Any] = []  # Keeps the keys of `_objects` from being reused.

    def gather_node_hook(self, node: Any, source: Any, _settings: Any) -> None:
        # Blender 4 also passes collections, and None for the instances of geometry nodes.
        if isinstance(source, Object):
            self._objects[id(node)] = source.original
            self._nodes.append(node)

    def gather_gltf_hook(self, active_scene: Optional[int], scenes: list[Any], *_: Any) -> None:
        # Kiln places the active scene, so an object that is in several has its own id there.
        order = sorted(range(len(scenes)), key=lambda index: index != active_scene)
        occurrences, others = survey([node for index in order for node in scenes[index].nodes], self._objects)

        ledger = Ledger.load()
        known = len(ledger.nodes)
        choose_node_ids(occurrences, ledger)
        if len(ledger.nodes) != known:
            ledger.store()
        for each in occurrences:
            each.node.extras = {**(each.node.extras or {}), KEY: each.id}

        # An id typed on a bone stays, unless Kiln would refuse it.
        used = {each.id for each in occurrences}
        for node in others:
            if node.extras and KEY in node.extras:
                if is_valid(node.extras[KEY]) and node.extras[KEY] not in used:
                    used.add(node.extras[KEY])
                else:
                    node.extras = {key: value for key, value in node.extras.items() if key != KEY} or None


def adopt_open_file() -> None:
    # The objects of a new file have yet to get their names.
    if bpy.data.filepath:
        stamp()
    else:
        clear_copies()


@handlers.persistent
def on_load(*_: Any) -> None:
    _owners.clear()
    _stamped.clear()
    adopt_open_file()


@handlers.persistent
def on_save(*_: Any) -> None:
    stamp()


@handlers.persistent
def on_update(_scene: Any, depsgraph: Any) -> None:
    """Catches a copy as it appears. This runs on every edit, so it looks only at what changed."""
    for update in depsgraph.updates:
        if isinstance(update.id, Object):
            obj = update.id.original
            held = id_of(obj)
            if held and _owners.get(held) != identity(obj) and is_writable(obj):
                clear_copies()
                return


@handlers.persistent
def before_undo(*_: Any) -> None:
    _stamped_before_undo.clear()
    _stamped_before_undo.update((identity(obj), held) for obj in writable_objects() if (held := id_of(obj)) in _stamped)


@handlers.persistent
def after_undo(*_: Any) -> None:
    """Saving and exporting are not undo steps, so undoing an earlier edit would take their ids away."""
    owners = clear_copies()
    for obj in writable_objects():
        held = _stamped_before_undo.get(identity(obj))
        if held and held not in owners and KEY not in obj:
            obj[KEY] = held
            _owners[held] = identity(obj)


class OBJECT_OT_kiln_stamp_ids(bpy.types.Operator):
    """Give an id to every object that has none, as saving and exporting do"""

    bl_idname = "object.kiln_stamp_ids"
    bl_label = "Stamp Kiln Ids"
    bl_options = {"REGISTER", "UNDO"}

    def execute(self, _context: Context) -> set[str]:
        self.report({"INFO"}, f"New ids: {stamp()}")
        return {"FINISHED"}


class OBJECT_OT_kiln_set_id(bpy.types.Operator):
    """Change this object's id. Overrides that name the old one must be changed too"""

    bl_idname = "object.kiln_set_id"
    bl_label = "Set Kiln Id"
    bl_options = {"UNDO"}
    # Blender reads properties from annotations, where a type checker accepts no call.
    __annotations__ = {"new_id": bpy.props.StringProperty(name="Id")}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None and is_writable(context.object)

    def invoke(self, context: Context, _event: Any) -> Any:
        self.new_id = id_of(context.object) or id_from_name(context.object.name)
        return context.window_manager.invoke_props_dialog(self)

    def execute(self, context: Context) -> set[str]:
        obj = context.object
        if not is_valid(self.new_id):
            self.report({"ERROR"}, ID_RULE)
            return {"CANCELLED"}
        owner = clear_copies().get(self.new_id, obj)
        if owner != obj:
            self.report({"ERROR"}, f'The object "{owner.name}" has the id "{self.new_id}"')
            return {"CANCELLED"}
        obj.pop(KEY, None)
        obj[KEY] = self.new_id
        _owners[self.new_id] = identity(obj)
        _stamped.discard(self.new_id)
        if context.area:
            context.area.tag_redraw()
        return {"FINISHED"}


class OBJECT_PT_kiln(bpy.types.Panel):
    bl_label = "Kiln"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "object"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None

    def draw(self, context: Context) -> None:
        obj = context.object
        row = self.layout.row()
        row.label(text="Id")
        row.operator(OBJECT_OT_kiln_set_id.bl_idname, text=id_of(obj) or "(none)", icon="GREASEPENCIL", translate=False)
        if not is_writable(obj):
            self.layout.label(text="Linked: set the id in its own file", icon="LINKED")
        elif KEY not in obj:
            self.layout.label(text="Gets an id on save or export", icon="INFO")
        elif not id_of(obj):
            self.layout.label(text="Invalid: replaced on save or export", icon="ERROR")
        self.layout.operator(OBJECT_OT_kiln_stamp_ids.bl_idname)


CLASSES = (OBJECT_OT_kiln_stamp_ids, OBJECT_OT_kiln_set_id, OBJECT_PT_kiln)
HANDLERS = (
    (handlers.load_post, on_load),
    (handlers.save_pre, on_save),
    (handlers.depsgraph_update_post, on_update),
    (handlers.undo_pre, before_undo),
    (handlers.undo_post, after_undo),
    (handlers.redo_pre, before_undo),
    (handlers.redo_post, after_undo),
)


def register() -> None:
    for cls in CLASSES:
        bpy.utils.register_class(cls)
    for event, handler in HANDLERS:
        event.append(handler)
    # The file cannot be read while an add-on is being registered.
    bpy.app.timers.register(adopt_open_file)


def unregister() -> None:
    if bpy.app.timers.is_registered(adopt_open_file):
        bpy.app.timers.unregister(adopt_open_file)
    for event, handler in HANDLERS:
        event.remove(handler)
    for cls in reversed(CLASSES):
        bpy.utils.unregister_class(cls)
    _owners.clear()
    _stamped.clear()
