"""kiln trace."""

import json

from authoring import AuthoringTest, at
from gltf_models import model


class Trace(AuthoringTest):
    def setUp(self):
        super().setUp()
        self.write("stats.fbs", "struct Range { low: int; high: int; }\n"
                                "table Stats (component) {\n  damage: Range;\n  luck: int = 7;\n  speed: int;\n}\n")
        self.write("orc.gltf", '{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [\n'
                               '{"name": "Orc",\n"extras": {"Stats.damage.low": 1}}]}')
        self.write(
            "kiln.json",
            '{"kiln": 1, "import": [\n{"match": "orc.gltf", "components": {"Stats": {"speed": 2}}}]}')
        self.write("orc.prefab.json", '{"kiln": 1, "from": "orc.gltf", "components": {\n'
                                      '"Health": {"hp": 30, "armor": 2},\n"Stats": {"damage": {"high": 3}}}}')

    def trace(self, id, *arguments, file="main.scene.json"):
        """Each field's value, and its place or else its cause."""
        report = json.loads(self.kiln("trace", f"project/{file}", id, "--json", *arguments).stdout)
        return {f"{v['component']}.{v['field']}": (v["value"], f"{v['file']}:{v['line']}" if v["file"] else v["cause"])
                for v in report["values"]}

    def test_each_field_has_the_place_that_set_it_last(self):
        self.write_scene({"grunt": {"from": "orc.prefab.json", "components": {"Health": {"hp": 1}}},
                          "boss": {"from": "orc.prefab.json", "components": {"Health": {"hp": 90, "$enabled": False}}}})

        values = self.trace("boss/Orc")

        self.assertEqual({name: value for name, value in values.items() if name.startswith(("Health", "Stats"))}, {
            "Health.hp": (90, "main.scene.json:3"), "Health.armor": (2, "orc.prefab.json:2"),
            "Health.$enabled": (False, "main.scene.json:3"), "Stats.damage.low": (1, "orc.gltf:3"),
            "Stats.damage.high": (3, "orc.prefab.json:3"), "Stats.luck": (7, "stats.fbs:4"),
            "Stats.speed": (2, "kiln.json:2")})
        self.assertEqual(values["Transform.scale"], ([1, 1, 1], "orc.gltf:2"))

    def test_a_removed_component_forgets_what_set_it(self):
        self.write("bare.prefab.json", {"kiln": 1, "from": "orc.prefab.json", "components": {"Stats": None}})
        self.write_scene({"a": {"from": "bare.prefab.json", "components": {"Stats": {}}}})

        self.assertEqual(self.trace("a")["Stats.speed"], (0, "stats.fbs:5"))

    def test_overrides_buffers_tags_and_what_is_derived(self):
        self.write("post.gltf", model({"name": "Post", "children": [1]}, {"name": "Top"}))
        self.write_scene({"p": {"from": "post.gltf", **at(5, Hidden={}), "overrides": {"Top": {
            "Waypoint": [{}], "Spawn": {}, "Lever": {"opens": "p"}}}}})

        values = self.trace("p/Top")

        self.assertEqual(values["Waypoint."], ([{"position": [0, 0, 0]}], "main.scene.json:2"))
        self.assertEqual(values["Spawn."], ({}, "main.scene.json:2"))
        self.assertEqual(values["Lever.opens"], ("p", "main.scene.json:2"))
        self.assertEqual(values["Hidden."], ({}, "inherited"))
        self.assertEqual(values["WorldTransform.position"][0], [5, 0, 0])

    def test_as_text_for_a_prefabs_root(self):
        lines = self.kiln("trace", "project/orc.prefab.json", ".").stdout.splitlines()

        self.assertEqual(lines[0], "., in the section global: orc.prefab.json:1:1")
        self.assertEqual(lines[1].split(), ["Health.hp", "30", "orc.prefab.json:2:12"])
        self.assertIn(["Stats.luck", "7", "stats.fbs:4:3", "(default)"], [line.split() for line in lines])

    def test_an_entity_that_is_not_there(self):
        self.write("kiln.json", {"kiln": 1, "targets": {"server": {}}})
        self.write_scene({"gate": {"only": "client"}})

        self.assertIn('did you mean "gate"?', self.kiln("trace", "project/main.scene.json", "gat", status=1).stderr)
        self.assertIn(
            "leaves",
            self.kiln(
                "trace",
                "project/main.scene.json",
                "gate",
                "--target",
                "server",
                status=1).stderr)
