"""Components in glTF extras."""

import json

from authoring import AuthoringTest
from gltf_models import as_glb, model

SCHEMA = """
namespace game;
struct Range { low: float; high: float; }
table Ids (component) { signed: long; unsigned: ulong; }
table Stats (component) { damage: Range; flies: bool; title: string (capacity: 16); }
"""


class Extras(AuthoringTest):
    def setUp(self):
        super().setUp()
        self.write("more.fbs", SCHEMA)

    def write_model(self, extras):
        self.write("m.gltf", json.dumps(model({"name": "A", "extras": extras}, {"name": "B"}), indent=1))
        self.write_scene({"m": {"from": "m.gltf"}})

    def components(self, extras, strict=True):
        self.write_model(extras)
        self.bake(*["--strict"] * strict)
        components = self.dump()["m/A"]["components"]
        return {name: value for name, value in components.items() if not name.endswith(("Transform", "Parent"))}

    def messages(self, extras, status=1):
        self.write_model(extras)
        return [line.split(": ", 1)[1] for line in self.diagnostics(status=status)]

    def test_a_node_with_no_mesh_and_an_empty_object_has_the_tag(self):
        for value in [{}, "{}", "", True, 1, 1.0]:
            self.assertEqual(self.components({"Spawn": value}), {"Spawn": {}}, value)
        self.assertEqual(self.components({"Spawn": False}), {})

    def test_the_three_spellings_mean_the_same(self):
        for extras in [{"Health": {"hp": 5}}, {"Health": ' {"hp": 5}'}, {"Health.hp": 5}, {"game.Health.hp": "5"},
                       '{"Health": {"hp": 5}}']:
            self.assertEqual(self.components(extras), {"Health": {"hp": 5, "armor": 0}}, extras)

    def test_64_bit_integers_stay_exact_in_each_spelling_and_in_a_glb(self):
        ids = {"signed": -2**63 + 1, "unsigned": 2**64 - 1}
        for extras in [{"Ids": ids}, {"Ids": json.dumps(ids)}, {f"Ids.{key}": value for key, value in ids.items()}]:
            self.assertEqual(self.components(extras), {"Ids": ids})
        self.write("m.glb", as_glb(model({"name": "A", "extras": {"Ids": ids}})))
        self.assertEqual(self.baked({"m": {"from": "m.glb"}})["m"]["components"]["Ids"], ids)

    def test_flat_keys_take_what_a_property_panel_can_type(self):
        components = self.components({"Stats.damage.high": 7, "Stats.flies": 1, "Stats.title": "[boss]",
                                      "Velocity.linear": "[1, 2, 3]", "Health.$enabled": 0, "Team.side": "Enemy",
                                      "Waypoint": '[{"position": [0, 0, 1]}]'})

        self.assertEqual(components, {
            "Health": {"hp": 100, "armor": 0, "$enabled": False}, "Team": {"side": "Enemy"},
            "Stats": {"damage": {"low": 0, "high": 7}, "flies": True, "title": "[boss]"},
            "Velocity": {"linear": [1, 2, 3], "angular": [0, 0, 0]}, "Waypoint": [{"position": [0, 0, 1]}]})

    def test_a_flat_field_wins_over_its_component_in_either_order(self):
        members = [("Health.hp", 1), ("Health", {"hp": 2, "armor": 3})]
        for extras in [dict(members), dict(reversed(members)), {"game.Health": members[1][1], "Health.hp": 1}]:
            self.assertEqual(self.components(extras), {"Health": {"hp": 1, "armor": 3}})

    def test_other_keys_are_kept_as_text(self):
        components = self.components({"note": 'say "hi"', "height": 2**63 + 1,
                                     "kiln_id": "A", "Parent": {"b": [], "a": None}})

        self.assertEqual(components, {"Extras": [{"key": "Parent", "value": '{"a": null, "b": []}'},
                                                 {"key": "height", "value": "9223372036854775809"},
                                                 {"key": "note", "value": 'say "hi"'}]})

    def test_a_key_that_nearly_spells_a_component_gets_a_warning(self):
        for key in ["Helth", "Helth.hp", "health"]:
            self.assertEqual(self.messages({key: 5}, status=0), [
                f'warning: in the extras of "A": "{key}" is kept as text; did you mean the component "Health"?'])
        self.assertEqual(self.components({"health.hp": 5}, strict=False), {"Health": {"hp": 5, "armor": 0}})

    def test_another_tools_use_of_a_built_in_name_does_not_stop_the_bake(self):
        self.assertEqual(self.components({"Light": "sun", "camera": {"fov": 1}}, strict=False),
                         {"Extras": [{"key": "Light", "value": "sun"}, {"key": "camera", "value": '{"fov": 1}'}]})
        for extras in [{"Tint": [1, 0, 0]}, {"Light": {"kind": "sun"}}, {"Light.001": 1}, {"Camera": "[main]"}]:
            self.assertEqual(list(self.components(extras, strict=False)), ["Extras"], extras)

    def test_near_misses_of_kilns_own_keys(self):
        self.assertEqual(len(self.messages({"$Static": 1, "$only": "a", "kiln_ID": "x", "skin_id": 1}, status=0)), 3)

    def test_a_reference_out_of_a_node_that_is_placed_alone_can_be_overridden(self):
        self.write_model({"Lever.opens": "B"})

        self.assertIn('"a/B", which is not placed with it', self.errors({"a": {"from": "m.gltf#A"}})[0])
        self.baked({"a": {"from": "m.gltf#A", "components": {"Lever": {"opens": None}}}})

    def test_errors_name_the_line_the_node_and_what_placed_it(self):
        self.write_model({"Health": {"armor": 1, "hpp": 5}})
        line = 1 + next(n for n, text in enumerate((self.project / "m.gltf").read_text().split("\n")) if "hpp" in text)

        stderr = self.bake(status=1).stderr

        self.assertIn(
            f'm.gltf:{line}:6: error: in the extras of "A": Health has no field "hpp"; did you mean "hp"?',
            stderr)
        self.assertRegex(stderr, r"main.scene.json:2:\d+: note: m.gltf is placed here")

    def test_all_errors_come_in_one_run(self):
        messages = self.messages({"Health": 5, "Health.hp": -1, "Stats": '{"flies": tru', "Lever.opens": "C"})

        self.assertEqual(len(messages), 4, messages)
        self.assertIn('as in "Health.hp"', "".join(messages))
        self.assertIn('has no node "C"', "".join(messages))

    def test_references_count_from_the_model_and_scenes_win(self):
        self.write_model({"Lever": {"opens": "B", "alerts": "."}, "Health": {"hp": 5, "armor": 6}, "$static": 1})

        entities = self.baked({"m": {"from": "m.gltf"},
                               "n": {"from": "m.gltf", "overrides": {"A": {"Health": {"hp": 7}}}}})

        self.assertEqual(entities["n/A"]["components"]["Lever"], {"opens": "n/B", "alerts": "n", "sound": ""})
        self.assertEqual(entities["n/A"]["components"]["Health"], {"hp": 7, "armor": 6})
        self.assertNotIn("Transform", entities["m/A"]["components"])

    def test_of_a_repeated_key_the_last_counts(self):
        def text(hp):
            return f'"extras": {{"Health": {{"hp": {hp}}}}}'

        def write(nodes):
            self.write("m.gltf", f'{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], {nodes}}}')

        self.write_scene({"m": {"from": "m.gltf"}})
        for nodes in (f'"nodes": [{{{text(1)}, {text(2)}}}]', f'"nodes": [{{{text(1)}}}], "nodes": [{{{text(2)}}}]'):
            write(nodes)
            self.bake()
            self.assertEqual(self.dump()["m"]["components"]["Health"]["hp"], 2)
        write('"nodes": [{"mesh": 7}],\n"nodes": [{"mesh": 7}]')
        self.assertEqual({line.split(": ")[0] for line in self.diagnostics() if ": error: " in line}, {"m.gltf:2"})

    def test_a_bare_model_has_them_too(self):
        self.write_model({"Lever.opens": "B"})

        self.kiln("bake", "project/m.gltf", "-o", "out")

        self.assertEqual(self.dump()["A"]["components"]["Lever"]["opens"], "B")
