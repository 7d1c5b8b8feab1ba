"""The JSON Schemas that `kiln generate` writes: an independent validator and the baker must agree on every case."""

import json
import re

from gltf_models import gate
from json_schema_validator import faults
from support import COURTYARD, KilnTest, files_in, scene

KINDS = ["blob", "kiln", "layer", "prefab", "scene"]

SCHEMA = r"""
include "kiln.fbs";
namespace game;

/// Whose side.
enum Side : ubyte {
  /// With us.
  Ally, Neutral, Enemy = 5 }
enum Sense : ubyte (bit_flags) { Sight, Sound, Smell }
enum Wide : ulong (bit_flags) { Low, High = 63 }
struct Span { low: short; high: short (max: "9"); }
struct Grid { cells: [ubyte:3]; spans: [Span:2]; }

/// How much it can take.
/// A second line.
table Health (component, enableable, renamed_from: "Life") {
  /// Hit points.
  hp: float = 100 (min: "0", renamed_from: "points");
  armor: int;
}
table Numbers (component) {
  tiny: byte = -3; count: ubyte (max: "10"); huge: ulong = 18446744073709551615; low: long; exact: double = 0.1;
  share: float = 0.1 (max: "0.123456781"); far: float = inf; on: bool = true;
  tint: kiln.Vec3 (min: "0", max: "1", default: "[1, 0.5, 0]");
}
table Team (component, shared) { side: Side = Neutral; senses: Sense = "Sight Smell"; wide: Wide; }
table Board (component) { grid: Grid; span: Span (default: "{\"high\": 4}"); label: string = "hi" (capacity: 4); }
table Soldier (component, requires: "Health") {}
table Waypoint (component, buffer) { position: kiln.Vec3; }
table Order (component, buffer, enableable) { code: int; }
table Lever (component) { opens: kiln.Entity; alerts: kiln.Link; sound: kiln.Name; file: kiln.Asset; }
table Score (component, derived: "play") { points: int; }
table Door (component) { open: bool; }

table Item { name: string = "thing"; weight: float (min: "0"); price: int = null; inside: [Item]; spare: Item; }
table Loot (blob, renamed_from: "Booty") { items: [Item]; tags: [string]; sides: [Side]; spans: [Span]; }
table Tree (blob) { label: string; children: [Tree]; }

namespace mod;
table Door (component) { width: float; }
"""


class JsonSchemaTest(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("game.fbs", SCHEMA)
        self.write("gate.gltf", gate())
        self.write("post.prefab.json", {"kiln": 1, "entities": {"guard": {}}})
        self.generate()

    def generate(self):
        self.kiln("generate", "project", "-o", "out")

    def schema(self, kind="scene"):
        return json.loads((self.out / f"{kind}.schema.json").read_text(encoding="utf-8"))

    def bake_document(self, kind, document, status):
        users = {"layer": scene({}, include=["it.layer.json"]),
                 "blob": scene({"a": {"components": {"Lever": {"file": "it.blob.json"}}}}), "kiln": scene({})}
        if kind in users:
            self.write("it.scene.json", users[kind])
        self.write("kiln.json" if kind == "kiln" else f"it.{kind}.json", document)
        self.kiln("check", "project/it.prefab.json" if kind == "prefab" else "project/it.scene.json", status=status)

    def judge(self, kind, good, bad):
        documents = good + bad
        for index, messages in enumerate(faults(self.out / f"{kind}.schema.json", documents)):
            with self.subTest(json.dumps(documents[index])):
                self.assertEqual(not messages, index < len(good), messages)
                self.bake_document(kind, documents[index], status=0 if index < len(good) else 1)

    def judge_entities(self, good, bad, **options):
        self.judge("scene", *([scene({"a": entity}) for entity in each] for each in (good, bad)), **options)

    def judge_components(self, good, bad):
        self.judge_entities(*([{"components": components} for components in each] for each in (good, bad)))

    def judge_values(self, component, good, bad):
        self.judge_components(*([{component: value} for value in each] for each in (good, bad)))


class Components(JsonSchemaTest):
    def test_names(self):
        self.judge_components(
            good=[{}, {"Health": {}}, {"game.Health": {}}, {"Life": {}}, {"game.Life": {}}, {"kiln.Transform": {}},
                  {"game.Door": {"open": True}, "mod.Door": {"width": 2}}, {"Health": None}, {"Soldier": {}}],
            bad=[{"Helth": {}}, {"Door": {}}, {"mod.Door": {"open": True}}, {"Item": {}}, {"Loot": {}}, {"Health": 3},
                 {"Health": []}, {"Soldier": True}, {"Soldier": {"rank": 1}}, {"Health": {}, "game.Health": {}},
                 {"Health": {}, "Life": {}}, {"$static": True}, [], None])

    def test_derived_ones_cannot_be_set(self):
        self.judge_components([], [{"Score": {}}, {"WorldTransform": {}}, {"kiln.Parent": None}, {"Disabled": {}}])

    def test_field_names(self):
        self.judge_values("Health", good=[{"hp": 1, "armor": 2}, {"points": 1}],
                          bad=[{"hpp": 1}, {"hp": 1, "points": 2}, {"points": -1}])

    def test_only_enableable_ones_can_be_disabled(self):
        self.judge_components(good=[{"Health": {"hp": 1, "$enabled": False}}],
                              bad=[{"Team": {"$enabled": False}}, {"Health": {"$enabled": "no"}},
                                   {"Board": {"span": {"$enabled": False}}}])

    def test_numbers_as_people_type_them(self):
        self.judge_values(
            "Numbers",
            good=[{"tiny": "3"}, {"tiny": 3.0}, {"tiny": "-3.0"}, {"tiny": "1.2e1"}, {"exact": "-1.5E-3"},
                  {"on": False}],
            bad=[{"tiny": 1.5}, {"tiny": "1.5"}, {"tiny": "three"}, {"tiny": ""}, {"exact": "1,5"}, {"exact": "+1"},
                 {"tiny": True}, {"tiny": None}, {"exact": [1]}, {"on": 1}, {"on": "true"}])

    def test_ranges_of_types_and_bounds(self):
        self.judge_values(
            "Numbers",
            good=[{"tiny": -128}, {"tiny": 127}, {"count": 10}, {"huge": 2**64 - 1}, {"low": -2**63}, {"exact": 1e300},
                  {"share": 0.123456781}, {"share": 0.12345678}, {"tint": [0, "0.5", 1]}],
            bad=[{"tiny": -129}, {"tiny": 128}, {"count": 11}, {"count": -1}, {"huge": 2**64}, {"low": -2**63 - 1},
                 {"far": 1e39}, {"share": 0.1235}, {"tint": [0, 0, 1.5]}, {"tint": [-1, 0, 0]}])

    def test_enums(self):
        self.judge_values("Team", good=[{"side": side} for side in ["Enemy", 0, 1, 5, "5"]],
                          bad=[{"side": side} for side in ["Foe", 2, 6, -1, 0.5, None, ["Ally"]]])

    def test_bit_flags(self):
        self.judge_values(
            "Team",
            good=[{"senses": senses} for senses in [[], ["Sight", "Smell"], "Sound", 7, 0, [1, "Sound"]]]
            + [{"wide": 2**63 + 1}, {"wide": ["High"]}],
            bad=[{"senses": senses} for senses in [["Taste"], "Taste", "Sight Smell", 8, [["Sight"]], {}, None]])

    def test_vectors_and_rotations(self):
        self.judge_values(
            "Transform",
            good=[{"position": [1, 2, "3"]}, {"rotation": [0, 1, 0, 0]}, {"euler": [0, 90, 0]}],
            bad=[{"position": [1, 2]}, {"position": [1, 2, 3, 4]}, {"position": {"x": 1}}, {"scale": 2},
                 {"rotation": [0, 90, 0]}, {"rotation": [0, 0, 0, 0]}, {"euler": [0, 0, 0, 1]},
                 {"euler": [0, 0, 0], "rotation": [0, 0, 0, 1]}])

    def test_structs_fixed_arrays_and_text(self):
        self.judge_values(
            "Board",
            good=[{"grid": {"cells": [1, 2, 3], "spans": [{"low": 1}, {}]}}, {"span": {"high": 9}}, {"label": "four"}],
            bad=[{"grid": {"cells": [1, 2]}}, {"grid": {"cells": [1, 2, 256]}}, {"grid": {"spans": [{}, {"mid": 1}]}},
                 {"span": {"high": 10}}, {"span": [1, 2]}, {"span": None}, {"label": "fives"}, {"label": 4}])

    def test_references(self):
        self.judge_values("Lever",
                          good=[{"opens": "a", "alerts": "a", "sound": "clank", "file": "game.fbs"},
                                {"opens": None, "alerts": None, "sound": None, "file": None}],
                          bad=[{"opens": 1}, {"alerts": ["a"]}, {"sound": 5}, {"file": {}}])

    def test_buffers(self):
        self.judge_values("Waypoint",
                          good=[[], [{"position": [0, 0, 1]}, {}], {"$elements": [{}]}, None],
                          bad=[{}, {"position": [0, 0, 1]}, [[0, 0, 1]], [None], [{"place": 1}], {"$elements": {}},
                               {"$elements": [{"place": 1}]}, {"$elements": [], "$enabled": False}])
        self.judge_values("Order", good=[{"$elements": [{"code": 1}], "$enabled": False}, {"$enabled": False}],
                          bad=[[{"$enabled": False}], {"$elements": [], "code": 1}])


class Files(JsonSchemaTest):
    def test_every_kind_needs_the_version_and_refuses_unknown_keys(self):
        for kind in KINDS:
            rest = {"type": "Tree", "value": {}} if kind == "blob" else {}
            self.judge(kind, good=[{"kiln": 1, **rest}, {"$schema": "x.json", "kiln": "1", **rest}],
                       bad=[rest, {"kiln": 2, **rest}, {"kiln": "2", **rest}, {"kiln": 1, "klin": 1, **rest}, []])
            (self.project / "kiln.json").unlink(missing_ok=True)

    def test_scenes(self):
        self.write("more.layer.json", scene({}))
        self.judge("scene",
                   good=[scene({"any text. ä": {}, "..": {}}, cell_size="64", static=True, include=["*.layer.json"]),
                         scene({}, cell_size=8, relative_cells=True)],
                   bad=[scene({}, cell_size=8, relative_cells=1), scene({}, cell_size=0),
                        scene({}, group="night"), scene({}, include="more.layer.json"),
                        scene({}, static=1), scene([]), scene({"a/b": {}}), scene({".": {}}), scene({"": {}}),
                        scene({"a": None})])

    def test_layers(self):
        self.judge("layer", good=[scene({"a": {"section": "crypt"}}, group="night", cell_size=8, static=False)],
                   bad=[scene({}, cell_size=8), scene({}, group="a@b"), scene({}, group=""), scene({}, include=[]),
                        scene({"a": {"components": {"Helth": {}}}}), scene({}, relative_cells=True)])

    def test_entities(self):
        self.judge_entities(
            good=[{"from": "gate.gltf", "enabled": False, "static": True, "section": "crypt", "parent": None}],
            bad=[{"Health": {}}, {"from": 1}, {"from": None}, {"parent": 1}, {"enabled": 0}, {"section": "a@b"},
                 {"overrides": {}}, {"entities": {}}])

    def test_overrides(self):
        good = [{"guard": None}, {"guard": {"$from": "gate.gltf", "$static": True, "$enabled": False}},
                {"guard": {"Health": {"hp": 1}, "Team": None}}, {".": {"Health": {}, "$enabled": False}}]
        bad = [{"guard": {"Helth": {}}}, {"guard": {"components": {}}}, {"guard": {"$parent": "a"}}, {"guard": 1},
               {"guard": {"Health": {"hp": -1}}}, {".": None}, {".": {"$from": "gate.gltf"}}, []]
        self.judge_entities(*([{"from": "post.prefab.json", "overrides": o} for o in each] for each in (good, bad)))

    def test_prefabs(self):
        good = [{"from": "gate.gltf", "overrides": {"Door": None}, "components": {"Health": {}}, "static": True},
                {"entities": {"a": {}, "b": {"parent": "a"}}, "enabled": False}]
        bad = [{"parent": "a"}, {"section": "crypt"}, {"entities": {"a": {"section": "crypt"}}}, {"overrides": {}},
               {"renamed_from": ["old"]}, {"components": {"Health": {"hp": "many"}}}]
        self.judge("prefab", *([{"kiln": 1, **keys} for keys in each] for each in (good, bad)))

    def test_a_blobs_type_chooses_its_value(self):
        good = [("Loot", {"items": [{"name": "rope", "price": None, "spare": None}], "tags": ["a"], "sides": ["Ally"]}),
                ("game.Loot", {"spans": [{"low": 1}], "items": [{"price": 3, "spare": {"inside": [{"weight": "2"}]}}]}),
                ("Booty", {"items": []}), ("Tree", {"children": [{"children": [{"label": "leaf"}]}]}),
                ("Material", {"alpha_mode": "Blend", "normal_texture": {"uv_set": 1}})]
        bad = [("Tree", {"items": []}), ("game.Loot", {"label": "x"}), ("Booty", {"label": "x"}), ("Item", {}),
               ("Lot", {}), ("gameXLoot", {}), ("Tree", []), ("Tree", {"children": [{"children": [{"label": 1}]}]}),
               ("Loot", {"items": [{"spare": {"inside": [{"weight": -1}]}}]}), ("Loot", {"items": None}),
               ("Loot", {"items": [None]}), ("Loot", {"items": [{"name": None}]}), ("Loot", {"sides": ["Foe"]}),
               ("Loot", {"items": [{"weight": None}]}), (1, {})]
        good, bad = ([{"kiln": 1, "type": name, "value": value} for name, value in each] for each in (good, bad))
        self.judge("blob", good, bad + [{"kiln": 1, "type": "Tree"}, {"kiln": 1, "value": {}}])

    def test_projects(self):
        self.judge("kiln", good=[{"kiln": 1, "schemas": ["game.fbs"], "bake": ["**/*.scene.json"]}],
                   bad=[{"kiln": 1, "schemas": "game.fbs"}, {"kiln": 1, "bake": [1]}, {"kiln": 1, "entities": {}}])

    def test_targets_and_former_ids_of_entities(self):
        good = [{"only": "server"}, {"only": ["server", "client"]}, {"renamed_from": ["old"]}]
        bad = [{"only": 1}, {"only": [1]}, {"renamed_from": [1]}]
        for kind in ["scene", "layer", "prefab"]:
            self.judge(kind, *([scene({"a": entity}) for entity in each] for each in (good, bad)))
        self.judge("prefab", [{"kiln": 1, "only": "server"}], [{"kiln": 1, "only": True}])

    def test_import_rules(self):
        good = [{}, {"match": ["a/**", "b/**"]}, {"scale": "4", "lods": 8, "quantize": True, "textures": "astc"},
                {"components": {"Soldier": {}}, "nodes": {"*r": {"Health": {}, "$static": True}}},
                {"expose_joints": ["hand.*"]}]
        bad = [{"match": 1}, {"scale": 0}, {"lods": 9}, {"lods": -1}, {"lods": 1.5}, {"quantize": 1},
               {"textures": "png"}, {"components": {"Helth": {}}}, {"nodes": {"*": None}}, {"lod": 1},
               {"nodes": {"*": {"$from": "gate.gltf"}}}, {"expose_joints": 1}]
        good, bad = ([{"import": [{"match": "**", **rule}]} for rule in each] for each in (good, bad))
        bad += [{"import": [{"lods": 1}]}, {"import": {"match": "**"}}, {"lods": 1}]
        for place in [lambda keys: {"kiln": 1, **keys}, lambda keys: {"kiln": 1, "targets": {"server": keys}}]:
            self.judge("kiln", list(map(place, good)), list(map(place, bad)))

    def test_moved_files(self):
        self.judge("kiln", [{"kiln": 1, "moved": {"old.gltf": "gate.gltf"}}],
                   [{"kiln": 1, "moved": {"old.gltf": None}}, {"kiln": 1, "moved": []}])

    def test_the_courtyard_passes(self):
        self.kiln("generate", COURTYARD, "-o", "out")
        for kind in ["blob", "kiln", "layer", "prefab", "scene"]:
            paths = COURTYARD.rglob("kiln.json" if kind == "kiln" else f"*.{kind}.json")
            documents = [json.loads(path.read_text()) for path in paths]
            self.assertTrue(documents, kind)
            self.assertEqual(faults(self.out / f"{kind}.schema.json", documents), [[]] * len(documents))


class WhatEditorsShow(JsonSchemaTest):
    def fields(self, name, kind="scene"):
        return self.schema(kind)["definitions"][name]["properties"]

    def test_comments_become_descriptions(self):
        definitions = self.schema()["definitions"]
        self.assertEqual(definitions["game.Health"]["description"], "How much it can take.\nA second line.")
        self.assertEqual(definitions["game.Soldier"]["description"], "Brings in Health.")
        self.assertEqual(self.fields("game.Health")["hp"]["description"], "Hit points.")
        self.assertEqual(self.fields("game.Team")["side"]["description"], "Whose side.")
        self.assertEqual(definitions["game.Side"]["anyOf"][0],
                         {"enum": ["Ally", "Neutral", "Enemy"], "enumDescriptions": ["With us.", "", ""]})

    def test_a_comment_stays_text(self):
        text = '", "type": "null"} \\ \\u0041\t<b>größe</b> {0} */ $ref'
        self.write("game.fbs", f'include "kiln.fbs";\r\n/// {text}\r\ntable Tag (component) {{}}\r\n')
        self.generate()
        self.assertEqual(self.schema()["definitions"]["Tag"]["description"], text)

    def test_defaults(self):
        def defaults(name, kind="scene"):
            return {key: field["default"] for key, field in self.fields(name, kind).items() if "default" in field}

        self.assertEqual(defaults("game.Numbers"), {"tiny": -3, "count": 0, "huge": 2**64 - 1, "low": 0, "exact": 0.1,
                                                    "share": 0.1, "on": True, "tint": [1, 0.5, 0]})
        self.assertEqual(defaults("game.Team"), {"side": "Neutral", "senses": ["Sight", "Smell"], "wide": []})
        self.assertEqual(defaults("game.Board"), {"span": {"low": 0, "high": 4}, "label": "hi"})
        self.assertEqual(defaults("game.Grid"), {"cells": [0, 0, 0]})
        self.assertEqual(defaults("kiln.Transform"),
                         {"position": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]})
        self.assertEqual(defaults("game.Item", "blob"), {"name": "thing", "weight": 0})

    def test_former_names_are_deprecated(self):
        def deprecated(properties):
            return {key: value["deprecationMessage"] for key, value in properties.items() if value.get("deprecated")}

        self.assertEqual(deprecated(self.fields("kiln-components")),
                         {"Life": 'This is now called "Health".', "game.Life": 'This is now called "Health".'})
        self.assertEqual(deprecated(self.fields("game.Health")), {"points": 'This is now called "hp".'})
        self.assertEqual([deprecated(case["then"]["properties"]) for case in self.schema("blob")["allOf"]
                          if "type" in case["then"]["properties"]], [{"type": 'This is now called "Loot".'}])

    def test_comments_and_trailing_commas_are_allowed(self):
        for kind in KINDS:
            self.assertEqual([self.schema(kind)["allowComments"], self.schema(kind)["allowTrailingCommas"]], [True] * 2)


class Output(JsonSchemaTest):
    def test_is_indented_and_defines_exactly_what_it_refers_to(self):
        for kind in KINDS:
            text = (self.out / f"{kind}.schema.json").read_text()
            self.assertTrue(text.startswith('{\n  "$schema": "http://json-schema.org/draft-07/schema#",\n'))
            self.assertEqual(sorted(set(re.findall(r'"#/definitions/([^"]+)"', text))),
                             list(self.schema(kind)["definitions"]))

    def test_does_not_depend_on_the_order_of_declarations(self):
        tables = ["table A (component) { a: int; }", "table B (component) {}", "table C (blob) {}", "table D (blob) {}"]
        outputs = []
        for order in [tables, tables[::-1]]:
            self.write("game.fbs", 'include "kiln.fbs";\n' + "\n".join(order))
            self.generate()
            outputs.append({name: data for name, data in files_in(self.out).items() if name.endswith(".json")})
        self.assertEqual(len(outputs[0]), len(KINDS))
        self.assertEqual(*outputs)

    def test_a_type_may_be_called_as_a_keyword_is(self):
        self.write("game.fbs", 'include "kiln.fbs";\ntable entity (component) { type: int; properties: bool; }')
        self.generate()
        self.judge_values("entity", good=[{"type": 1, "properties": True}], bad=[{"type": "object"}, {"from": "a"}])
