"""`kiln fmt`: the canonical form, its repairs, and what it leaves alone."""

import json
import random
import re

from authoring import SCHEMA, AuthoringTest
from support import REPOSITORY, files_in, scene

CANONICAL = """{
  "kiln": 1,
  "cell_size": 64,
  "entities": {
    "Zed": {},
    "gate": {
      "from": "gate.gltf",
      "components": {
        "Team": {"side": "Enemy"},
        "Transform": {"position": [4, 0, 8], "euler": [0, 90, 0]}
      },
      "overrides": {
        "Door": {
          "Health": {"hp": 50, "$enabled": false}
        },
        "Knob": null
      }
    },
    "lever": {
      "parent": "gate",
      "components": {
        "Lever": {"opens": "gate/Door", "sound": "a // b /* c"},
        "Spawn": {},
        "Waypoint": [{"position": [0, 0, 1]}, {"position": [2, 0, 1]}]
      }
    }
  }
}
"""
PROJECT = {"kiln": 1, "bake": ["**/*.scene.json", "a" * 60, "b" * 60], "moved": {"a": "b"}, "targets": {"t": {}},
           "import": [{"match": ["**"], "components": {"Spawn": {}}}], "schemas": []}
BLOB = {"kiln": 1, "type": "Loot", "value": {"items": [{"name": "n" * 50, "tags": []}] * 3, "odds": [1, 2]}}


def shuffled(value, chance, depth=0):
    """With the keys in another order, down to the components: fields stay as written."""
    if not isinstance(value, dict) or (depth > 3 and not set(value) & {"Health"}):
        return value
    keys = chance.sample(list(value), len(value))
    return {key: shuffled(value[key], chance, depth + 1) for key in keys}


def commented(value, chance):
    """As text with numbered comments between any tokens, and how many there are."""
    tokens = re.findall(r'"[^"]*"|[\w.]+|\S', json.dumps(value))
    forms = ["/* note{} */", "// note{}\n", "\n// note{} \"\n", "\n/* note{} */\n", "/* note{}\n  more */"]
    density = chance.choice([0.03, 0.15, 0.6])
    text, count = "", 0
    for token, following in zip(["", *tokens], [*tokens, ""]):
        trailing_comma = following in ("]", "}") and token not in "[{" and chance.random() < 0.2
        for piece in [token, ","] if trailing_comma else [token]:
            text += piece + chance.choice(["", " ", "\n"])
            while chance.random() < density:
                text += chance.choice(forms).format(count)
                count += 1
    return text, count


def without_comments(text):
    return json.loads(re.sub(r'(?s)("[^"\n]*")|//[^\n]*|/\*.*?\*/', lambda match: match[1] or "", text))


class FmtTest(AuthoringTest):
    def fmt(self, *arguments, **options):
        return self.kiln("fmt", *arguments, cwd=self.project, **options)

    def formatted(self, content, name="main.scene.json"):
        path = self.write(name, content)
        self.fmt(name)
        return path.read_bytes().decode()


class Layout(FmtTest):
    def test_any_order_and_spacing_give_the_one_form(self):
        chance = random.Random(1)
        for indent in (None, 0, 7):
            self.assertEqual(self.formatted(json.dumps(shuffled(json.loads(CANONICAL), chance), indent=indent)),
                             CANONICAL)

    def test_the_examples_and_the_content_are_canonical(self):
        for page in ("authoring.md", "models.md"):
            text = (REPOSITORY / "docs" / page).read_text()
            for name, example in re.findall(r"^```json (\S+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
                self.assertEqual(self.formatted(example, name), example)
        self.assertEqual(self.kiln("fmt", "--check", REPOSITORY / "content").stdout, "")

    def test_the_manual_shows_what_happens(self):
        blocks = re.findall(r"^```(?:json|fbs) ?(\S*)\n(.*?)^```$", (REPOSITORY / "docs/fmt-and-mv.md").read_text(),
                            re.MULTILINE | re.DOTALL)
        self.copy_model("gate.glb", "models/gate.glb")
        for name, text in blocks[:3]:
            self.write(name, text)

        self.fmt()

        self.assertEqual((self.project / "keep.scene.json").read_text(), blocks[3][1])

    def test_numbers_and_escapes_keep_their_spelling(self):
        fields = r'{"a": 1.50, "b": 1E3, "c": "3", "d": -0.0, "e": 18446744073709551615, "f": "\u00e9\/"}'
        self.assertIn(f'"Any": {fields}\n', self.formatted('{"kiln":1,"components":{"Any":%s}}' % fields,
                                                           "a.prefab.json"))

    def test_line_ends_stay_and_the_encoding_becomes_utf8(self):
        windows = ("// é\n" + CANONICAL).replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
            self.assertEqual(self.formatted(windows.replace("  ", "\t").encode(encoding)), windows)

    def test_comments_move_with_their_items(self):
        text = '// top\n{"kiln": 1, "entities": {\n"b": {}, // of b\n// of a\n"a": {},\n// last\n}} // end'
        self.assertEqual(self.formatted(text), '// top\n{\n  "kiln": 1,\n  "entities": {\n    // of a\n    "a": {},\n'
                                               '    "b": {} // of b\n    // last\n  }\n}\n// end\n')

    def test_comments_anywhere_are_kept_and_a_second_run_changes_nothing(self):
        chance = random.Random(8)
        cases = {}
        for number in range(300):
            name, value = [("a.scene.json", json.loads(CANONICAL)), ("kiln.json", PROJECT), ("a.blob.json", BLOB)][
                number % 3]
            text, count = commented(shuffled(value, chance), chance)
            cases[self.write(f"{number}/{name}", text)] = (value, count)

        self.fmt()

        for path, (value, count) in cases.items():
            text = path.read_text()
            self.assertEqual(sorted(map(int, re.findall(r"note(\d+)", text))), list(range(count)), text)
            self.assertEqual(without_comments(text), value)
        once = files_in(self.project)
        self.fmt()
        for name, twice in files_in(self.project).items():
            self.assertEqual(twice.decode(), once[name].decode())

    def test_baked_bytes_do_not_change(self):
        self.write("kiln.json", {"kiln": 1})
        chance = random.Random(3)
        for number in range(10):
            self.write(f"{number}.scene.json", commented(shuffled(json.loads(CANONICAL), chance), chance)[0])
        self.bake("--strict")

        self.assertEqual(len(self.fmt().stdout.splitlines()), 11)

        self.kiln("bake", "project", "-o", "after", "--no-cache")
        self.assertEqual(files_in(self.folder / "after"), files_in(self.out))


class Repairs(FmtTest):
    def test_every_warning_is_repaired_and_the_bytes_stay(self):
        self.write("Data/Game.fbs", SCHEMA + """
            enum Mood : ubyte (bit_flags) { Calm, Angry }
            struct Pair { left: Side; files: [kiln.Asset:2]; }
            table Deep (component) { pair: Pair; mood: Mood; }
            table Item { file: kiln.Asset; near: [kiln.Link]; name: string; }
            table Loot (blob) { items: [Item]; }""")
        self.copy_model("gate.glb", "kit/café.glb")
        self.write("kit/a.txt", "a")
        self.write("parts/a.layer.json", scene({}))
        self.write("parts/b.layer.json", scene({}))

        def write_project(path, name):
            self.write("kiln.json", {
                "kiln": 1, "schemas": [path("Data/Game.fbs")], "bake": [path("s/main.scene.json")],
                "import": [{"match": path("kit/café.glb"), "textures": name("none"), "components": {name("Spawn"): {}},
                            "nodes": {"Door": {name("Team"): {"side": name("Ally")}}}}],
                "targets": {"t": {"import": [{"match": ["kit" + path("/") + "**"]}]}},
                "moved": {"old" + path("/") + "x": "kit" + path("/") + "a.txt"}})
            self.write("loot.blob.json", {"kiln": 1, "type": name("Loot"), "value": {name("items"): [
                {"file": path("kit/a.txt"), "near": [path("s/main.scene.json") + "#a"], "name": "KIT\\a.txt"}]}})
            self.write("s/main.scene.json", scene({"a": {
                "from": path("kit/café.glb"),
                "overrides": {"Door": {"$from": path("kit/café.glb") + "#Door", name("Health"): {name("hp"): 1}}},
                "components": {
                    name("game.Deep"): {"pair": {name("left"): name("Enemy"), "files": [None, path("kit/a.txt")]},
                                        "mood": [name("Calm"), "Angry"]},
                    "Lever": {"alerts": path("s/main.scene.json") + "#a", "sound": "KIT\\a.txt"},
                    "Transform": {name("euler"): [0, 1, 0]},
                    "Uses": {"file": path("loot.blob.json")},
                    "Waypoint": {"$elements": [{name("position"): [1, 2, 3]}]}}}},
                include=[path("parts/a.layer.json"), "parts" + path("/") + "b*"]))

        def read_project():
            return {path: json.loads(path.read_text()) for path in self.project.rglob("*.json")}

        write_project(str, str)
        right = read_project()
        write_project(lambda path: path.replace("/", "\\").replace("é", "e\u0301").swapcase(), str.swapcase)
        self.assertGreater(len(self.diagnostics(status=0)), 20)

        self.fmt()

        self.assertEqual(read_project(), right)
        self.kiln("bake", "project", "-o", "after", "--strict", "--no-cache")
        self.assertEqual(files_in(self.folder / "after"), files_in(self.out))

    def test_a_file_that_nothing_reaches_is_repaired_beside_its_errors(self):
        text = self.formatted({"kiln": 1, "from": "none.glb", "components": {"health": {"HP": 1, "x": 2}, "Nope": 3}},
                              "deep/unused.prefab.json")
        self.assertIn('    "Health": {"hp": 1, "x": 2},\n    "Nope": 3\n', text)

    def test_what_could_mean_two_things_is_left(self):
        self.write("GATE.gltf", "")
        self.assertIn('"Gate.gltf"', self.formatted({"kiln": 1, "from": "Gate.gltf"}, "a.prefab.json"))
        self.assertIn('"Spawn": {},\n    "spawn": {}\n',
                      self.formatted({"kiln": 1, "components": {"spawn": {}, "Spawn": {}}}, "a.prefab.json"))

    def test_two_spellings_of_a_key_do_not_stop_other_repairs(self):
        components = {"SPAWN": {}, "spawn": {}, "health": {"HP": 1, "hp": 2, "Armor": 3}}
        text = self.formatted({"kiln": 1, "from": "GATE.gltf", "components": components}, "a.prefab.json")
        self.assertEqual(json.loads(text), {"kiln": 1, "from": "gate.gltf", "components": {
            "SPAWN": {}, "spawn": {}, "Health": {"HP": 1, "hp": 2, "armor": 3}}})

    def test_broken_schemas_only_stop_the_repair_of_components(self):
        self.write("game.fbs", "table {")
        self.assertEqual(self.formatted({"kiln": 1, "from": "GATE.gltf", "components": {"spawn": {}}}, "a.prefab.json"),
                         '{\n  "kiln": 1,\n  "from": "gate.gltf",\n  "components": {\n    "spawn": {}\n  }\n}\n')

    def test_root_says_where_paths_count_from(self):
        (self.project / "kiln.json").unlink()
        path = self.write("deep/a.prefab.json", {"kiln": 1, "from": "GATE.gltf"})

        self.fmt(path)
        self.assertEqual(path.read_text(), '{\n  "kiln": 1,\n  "from": "GATE.gltf"\n}\n')
        self.fmt(path, "--root", ".")
        self.assertEqual(path.read_text(), '{\n  "kiln": 1,\n  "from": "gate.gltf"\n}\n')


class Files(FmtTest):
    def test_check_names_the_files_and_changes_nothing(self):
        self.write("good.scene.json", CANONICAL)
        self.write("in/bad.layer.json", scene({}))
        self.write(".hidden/bad.layer.json", scene({}))
        before = files_in(self.project)

        result = self.kiln("fmt", "--check", "project", status=1)

        self.assertEqual(result.stdout, "project/in/bad.layer.json\nproject/kiln.json\n")
        self.assertEqual(files_in(self.project), before)

    def test_a_canonical_file_is_not_written(self):
        path = self.write("a.scene.json", CANONICAL)
        inode = path.stat().st_ino
        self.assertEqual((self.fmt(path).stdout, path.stat().st_ino), ("", inode))

    def test_what_cannot_be_read_is_left_and_the_rest_is_done(self):
        self.write("a.scene.json", '{"kiln": 1,\n  "entities" {}}')
        self.write("b.scene.json", '{"kiln": 1, "entities": {"x": {}, "x": {}}}')
        self.write("c.scene.json", scene({})).chmod(0o444)
        before = files_in(self.project)

        result = self.fmt("a.scene.json", "b.scene.json", "c.scene.json", "gate.gltf", "none.scene.json", "kiln.json",
                          status=1)

        for message in ("a.scene.json:2:14: error", 'b.scene.json:1:35: error: the key "x" is repeated',
                        'c.scene.json": it is read-only', "gate.gltf: error: only a .scene.json",
                        "none.scene.json: error: No such file"):
            self.assertIn(message, result.stderr)
        self.assertEqual([name for name, data in files_in(self.project).items() if data != before[name]], ["kiln.json"])

    def test_permissions_and_links_stay(self):
        target = self.write("a.scene.json", {"kiln": 1})
        target.chmod(0o640)
        (self.project / "link.scene.json").symlink_to("a.scene.json")

        self.fmt("link.scene.json")

        self.assertEqual((target.read_text(), target.stat().st_mode & 0o777), ('{\n  "kiln": 1\n}\n', 0o640))
        self.assertTrue((self.project / "link.scene.json").is_symlink())
