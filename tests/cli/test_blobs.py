"""What .blob.json files mean, and which of them ship."""

import json

from authoring import AuthoringTest

SCHEMA = """
namespace game;
table Item { name: string; weight: float (min: "0"); icon: kiln.Asset; inside: [Item]; }
table Loot (blob) { items: [Item]; next: kiln.Asset (asset: "Loot"); later: kiln.Asset (lazy); owner: kiln.Link; }
table Drops (component) { loot: kiln.Asset (asset: "Loot"); }
"""


def drops(blob):
    return {"components": {"Drops": {"loot": f"{blob}.blob.json"}}}


class Blobs(AuthoringTest):
    def setUp(self):
        super().setUp()
        self.write("loot.fbs", SCHEMA)

    def write_blob(self, name, type="Loot", **value):
        """Writes each field on a line of its own, the first on line 2."""
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(field)}" for key, field in value.items())
        self.write(f"{name}.blob.json", f'{{"kiln": 1, "type": "{type}", "value": {{\n{lines}\n}}}}\n')

    def blob_files(self):
        return [path.read_bytes() for path in (self.out / "blobs").iterdir()]

    def test_equal_values_are_one_file_however_they_are_typed(self):
        self.write_blob("a", items=[{"name": "rope", "weight": 2}])
        self.write("b.blob.json", '\ufeff{"value": {"items": [{"weight": "2.0", "name": "rope"},]}, // spare\r\n'
                                  '"type": "game.Loot", "kiln": 1}')

        entities = self.baked({"a": drops("a"), "b": drops("b")})

        self.assertEqual(entities["b"]["components"]["Drops"], {"loot": "b.blob.json"})
        [file] = self.blob_files()
        self.assertIn(b"rope\0", file)

    def test_what_a_blob_names_is_shipped_with_it_and_nothing_else(self):
        for name in ("icon", "song", "unused"):
            self.write(f"{name}.txt", name)
        self.write_blob("a", next="b.blob.json")
        self.write_blob("b", next="a.blob.json", later="song.txt", items=[{"inside": [{"icon": "icon.txt"}]}])
        self.write_blob("c", later="unused.txt")

        self.baked({"chest": drops("a")})

        self.kiln("verify", "out")
        self.assertEqual(len(self.blob_files()), 4)
        self.assertEqual(sorted(file for file in self.blob_files() if file.isalpha()), [b"icon", b"song"])

    def test_a_material_can_be_written_by_hand(self):
        self.write_blob("red", "kiln.Material", base_color=[1, 0, 0, 1])
        self.baked({"g": {"from": "gate.gltf#Door", "components": {"MeshInstance": {"material": "red.blob.json"}}}})

        self.kiln("export", "out", "-o", "out.glb")

        self.assertIn(b'"baseColorFactor": [1, 0, 0, 1]', (self.folder / "out.glb").read_bytes())

    def test_a_link_names_its_scene_and_is_checked(self):
        self.write_blob("a", owner="main.scene.json#chest")
        self.baked({"chest": drops("a")})

        self.assertEqual(self.errors({"box": drops("a")}),
                         ['a.blob.json:2: error: main.scene.json has no entity "chest"'])

    def test_every_mistake_is_reported_in_one_run(self):
        self.write_blob("a", itemz=[], items=[{"weight": -1}], owner="chest", next="b.blob.json")
        self.write_blob("b", items={"name": "rope"})
        self.write_blob("c", "Lot")
        self.write_blob("d", "kiln.Material")

        errors = self.errors({"x": drops("a"), "y": drops("c"), "z": drops("d")})

        expected = [
            'a.blob.json:2: error: Loot has no field "itemz"; did you mean "items"',
            "a.blob.json:3: error: .*Item.weight",
            "a.blob.json:4: error: a blob is in no scene",
            "b.blob.json:2: error: Loot.items must be an array",
            'c.blob.json:1: error: there is no blob type "Lot"; did you mean "Loot"',
            'main.scene.json:4: error: this field takes a game.Loot, but "d.blob.json" is a kiln.Material',
        ]
        self.assertEqual(len(errors), len(expected), errors)
        for error, pattern in zip(errors, expected):
            self.assertRegex(error, "^" + pattern)

    def test_nesting_has_a_limit(self):
        def nested(depth):
            return [{"inside": nested(depth - 1)}] if depth else []

        self.write_blob("a", items=nested(63))
        self.baked({"chest": drops("a")})
        self.write_blob("a", items=nested(64))

        self.assertEqual(self.diagnostics(), ["a.blob.json:2: error: tables nest deeper than the limit of 64"])
