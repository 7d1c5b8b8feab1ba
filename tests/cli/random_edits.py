"""Edits a checkout of a varied project at random, as people and their tools do."""

import json
import os
import shutil
from dataclasses import dataclass, field, replace

from varied_project import Choices


@dataclass(frozen=True)
class Link:
    """A symbolic link to a path of the project."""
    to: str


@dataclass(frozen=True)
class State:
    """All that decides what a bake should give."""
    made: dict = field(default_factory=dict)  # choices
    styles: dict = field(default_factory=dict)  # by path
    blind_edits: tuple = ()  # functions that change the files without regard to what names them
    target: str = ""
    selection: tuple = ()


STYLES = ("plain", "comment", "long comment", "crlf", "bom", "utf-16", "one line", "sorted")


def encode(path, content, style):
    if isinstance(content, bytes):
        return content
    text = content
    if not isinstance(content, str):
        text = json.dumps(content, indent=None if style == "one line" else 1, sort_keys=style == "sorted")
    if "comment" in style:
        text = ("\n" if path.endswith(".gltf") else "// to do\n") * len(style) + text
    if style == "crlf":
        text = text.replace("\n", "\r\n")
    encoding = {"bom": "utf-8-sig", "utf-16": "utf-16"}.get(style, "utf-8")
    return text.encode("utf-8" if path.endswith(".gltf") else encoding)


class Checkout:
    """The project is in `folder`/project, and its output in `folder`/out. Each edit returns what it did."""

    def __init__(self, folder, project, random, favoured=""):
        self.folder, self.make_files, self.random, self.favoured = folder, project, random, favoured
        self.state = State()
        self.history = []  # states that baked
        self.files = {}
        self.deck = []
        self.write()

    def write(self, keep_times=False):
        """Touches only the files that differ."""
        self.choices = Choices(self.state.made)
        files = {path: encode(path, content, self.state.styles.get(path, "plain"))
                 for path, content in self.make_files(self.choices).items()}
        for edit in self.state.blind_edits:
            edit(files)
        root = self.folder / "project"
        for name, old in self.files.items():
            if name not in files or (files[name] != old and Link in (type(old), type(files[name]))):
                (root / name).unlink()
                if not any((root / name).parent.iterdir()):
                    os.removedirs((root / name).parent)
        for name, content in files.items():
            if content != self.files.get(name):
                self.write_file(root, root / name, content, keep_times)
        self.files = files

    def write_file(self, root, path, content, keep_times):
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            return path.symlink_to(os.path.relpath(root / content.to, path.parent))
        before, folder_before = path.exists() and path.stat(), path.parent.stat()
        if self.random.random() < 0.3:  # as editors save
            path.with_name("~saving").write_bytes(content)
            path.with_name("~saving").replace(path)
        else:
            path.write_bytes(content)
        for touched, times in ((path, before), (path.parent, folder_before)):
            if keep_times and times:
                os.utime(touched, ns=(times.st_atime_ns, times.st_mtime_ns))

    def become(self, state=None, **changes):
        self.state = replace(state or self.state, **changes)
        keep_times = self.random.random() < 0.5
        self.write(keep_times)
        return ", keeping times" if keep_times else ""

    def any_file(self, *suffixes):
        return self.random.choice(sorted(path for path in self.files if path.endswith(suffixes or "")))

    def blindly(self, path, edit):
        return self.become(blind_edits=(*self.state.blind_edits, lambda files: path in files and edit(files)))

    def choose(self):
        """Changes a value, or adds, deletes or renames an entity or a file. No choice comes twice before all have."""
        if not self.deck:
            self.deck = self.random.sample(sorted(self.choices.offered), len(self.choices.offered))
            self.deck.sort(key=lambda name: name.startswith(self.favoured) and self.random.random() < 0.8)
        name = self.deck.pop()
        count = self.choices.offered.get(name)
        if not count:
            return self.choose()
        index = (self.state.made.get(name, 0) + self.random.randrange(1, count)) % count
        return f"choose {name} = {index}" + self.become(made={**self.state.made, name: index})

    def fault(self):
        name = self.random.choice(sorted(self.choices.faults))
        return f"fault {name}" + self.become(made={**self.state.made, name: 1})

    def restyle(self, path=None):
        path, style = path or self.any_file(".json", ".fbs", ".gltf"), self.random.choice(STYLES)
        return f"restyle {path} as {style}" + self.become(styles={**self.state.styles, path: style})

    def shift(self):
        """Moves things within their files, which changes where diagnostics point and little else."""
        name = self.random.choice(["first rule", "rule order", "earlier child", "new in global", "second root"])
        index = self.random.randrange(self.choices.offered[name])
        return f"choose {name} = {index}" + self.become(made={**self.state.made, name: index})

    def revert(self):
        number = self.random.randrange(max(0, len(self.history) - 8), len(self.history))
        return f"revert to good state {number}" + self.become(self.history[number])

    def mend(self):
        return "mend" + self.become(self.history[-1])

    def delete(self):
        path = self.any_file()
        return f"delete {path}" + self.blindly(path, lambda files: files.pop(path))

    def rename(self):
        path = self.any_file()
        folder, slash, name = path.rpartition("/")
        new = folder + slash + self.random.choice(["new " + name, name.capitalize(), "deep/" + name, "." + name])
        return f"rename {path} to {new}" + self.blindly(path, lambda files: files.update({new: files.pop(path)}))

    def swap(self):
        a = self.any_file(".png", ".bin", ".txt", ".layer.json", ".prefab.json", ".blob.json", ".gltf")
        b = self.any_file(a[a.rindex("/"):].partition(".")[2])
        return f"swap {a} and {b}" + self.blindly(
            a, lambda files: b in files and files.update({a: files[b], b: files[a]}))

    def truncate(self):
        path = self.any_file()
        return f"truncate {path}" + self.blindly(
            path, lambda files: isinstance(files[path], bytes) and files.update({path: files[path][:-5]}))

    def link(self):
        """Later edits of the file go to the link's target, and leave the link alone."""
        path = self.any_file()
        kept = f".kept/{len(self.state.blind_edits)}"
        to = self.random.choice([kept, kept, kept, kept, "nowhere", "../outside"])
        return f"link {path} to {to}" + self.blindly(
            path, lambda files: files.update({kept: files[path], path: Link(to)}))

    def link_folder(self):
        folder = self.random.choice(["images/", "models/", "scenes/keep/", "prefabs/", "types/"])
        kept = f".kept/{len(self.state.blind_edits)}"

        def edit(files):
            inside = [path for path in files if path.startswith(folder)]
            files.update({f"{kept}/{path.removeprefix(folder)}": files.pop(path) for path in inside})
            files.update({folder[:-1]: Link(kept)} if inside else {})
        return f"link {folder} to {kept}" + self.become(blind_edits=(*self.state.blind_edits, edit))

    def bury(self):
        path = self.any_file()
        return f"turn {path} into a folder" + self.blindly(
            path, lambda files: files.update({f"{path}/inside": files.pop(path)}))

    def retarget(self):
        self.become(target=self.random.choice(["", "server", "phone"]))
        return f"target {self.state.target!r}"

    def select(self):
        paths = {self.any_file(".scene.json", ".prefab.json", ".gltf") for _ in range(self.random.randint(1, 2))}
        self.become(selection=tuple(sorted(paths)))
        return f"select {self.state.selection}"

    def harm_output(self):
        files = sorted(path for path in (self.folder / "out").rglob("*") if path.is_file())
        if not files:
            return "nothing"
        path, harm = self.random.choice(files), self.random.choice(["flip", "flip", "cut", "remove", "remove all"])
        data, before = path.read_bytes(), path.stat()
        if harm == "remove all":
            shutil.rmtree(self.folder / "out")
        elif harm == "remove":
            path.unlink()
        else:
            path.write_bytes(data[:-1] + (bytes(byte ^ 1 for byte in data[-1:]) if harm == "flip" else b""))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return f"{harm} in the output: {path.name}"

    def move(self):
        self.folder = self.folder.rename(self.folder.with_name(f"clone{self.random.randrange(10 ** 9)}"))
        return "move the checkout"

    def edit(self):
        weights = {self.choose: 40, self.restyle: 8, self.shift: 3, self.revert: 3, self.fault: 6, self.delete: 1,
                   self.rename: 2,
                   self.swap: 1, self.truncate: 1, self.link: 2, self.retarget: 3, self.select: 2, self.harm_output: 3,
                   self.link_folder: 1, self.bury: 0.5, self.move: 1, lambda: "nothing": 1}
        # Else most of a long run would go to a small or mangled part of the project.
        if self.state.selection or self.state.blind_edits:
            weights[lambda: "tidy up" + self.become(selection=(), blind_edits=())] = 15
        return self.random.choices(list(weights), list(weights.values()))[0]()
