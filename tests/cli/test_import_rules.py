"""The import rules and targets of kiln.json."""

import json

from authoring import AuthoringTest, at
from gltf_models import model
from support import files_in


class RulesTest(AuthoringTest):
    def write_project(self, *rules, **keys):
        self.write("kiln.json", {"kiln": 1, "bake": ["main.scene.json"], "import": rules, **keys})


class ImportRules(RulesTest):
    def test_scale_is_in_the_geometry_so_an_instance_can_scale_again(self):
        self.write_project({"match": "*.gltf", "scale": 4})

        entities = self.baked({"g": {"from": "gate.gltf", "components": {"Transform": {"scale": [2, 2, 2]}}}})

        self.assertEqual(list(entities), ["g", "g/Door", "g/Knob"])
        self.assertEqual(entities["g/Knob"]["position"], [8, 8, 0])
        self.assertEqual(entities["g"]["components"]["LocalBounds"], {"min": [0, 0, 0], "max": [4, 8, 0]})

    def test_scale_changes_no_generated_id(self):
        car = model({"name": "Wheel", "mesh": 0, "translation": [1, 0, 0]}, {"name": "Wheel", "mesh": 0})
        car["meshes"][0].pop("name")
        self.write("car.gltf", car)

        def names():
            return {id: entity["components"].get("MeshInstance")
                    for id, entity in self.baked({"c": {"from": "car.gltf"}}).items()}
        before = names()
        self.write_project({"match": "car.gltf", "scale": 0.5})

        self.assertEqual(names(), before)

    def test_later_rules_win_setting_by_setting(self):
        self.write("kit/a.gltf", model({"name": "A", "translation": [1, 0, 0]}))
        self.write_project({"match": "**", "scale": 2, "components": {"Health": {"hp": 1, "armor": 2}, "Spawn": {}}},
                           {"match": "kit/**", "components": {"Health": {"hp": 3}, "Spawn": None}})

        entities = self.baked({"a": {"from": "kit/a.gltf"}, "d": {"from": "gate.gltf#Door"}})

        self.assertEqual(entities["a/A"]["position"], [2, 0, 0])
        self.assertEqual(entities["a"]["components"]["Health"], {"hp": 3, "armor": 2})
        self.assertEqual([id for id, entity in entities.items() if "Spawn" in entity["components"]], ["d"])

    def test_nodes_are_matched_by_id_or_name_between_extras_and_overrides(self):
        self.write("house.gltf", model({"name": "front_door", "extras": {"Health": {"hp": 1, "armor": 1}}},
                                       {"name": "back_door", "extras": {"kiln_id": "b"}}, {"name": "roof"}))
        self.write_project({"match": "house.gltf", "nodes": {
                           "*_door": {"Health": {"hp": 2}, "Lever": {"opens": "roof"}}}})

        entities = self.baked({"h": {"from": "house.gltf", "overrides": {"b": {"Health": {"hp": 3}}}}})

        self.assertEqual({id: entity["components"].get("Health") for id, entity in entities.items()}, {
            "h": None, "h/roof": None, "h/front_door": {"hp": 2, "armor": 1}, "h/b": {"hp": 3, "armor": 0}})
        self.assertEqual(entities["h/b"]["components"]["Lever"]["opens"], "h/roof")

    def test_faults_are_reported_once_even_if_no_model_is_placed(self):
        self.write_project({"match": "gate.gltf", "scale": 0, "scal": 1, "textures": "non",
                            "components": {"Helth": {}}},
                           {"match": "kits/**"}, {"scale": 1})

        for entities in [{}, {"a": {"from": "gate.gltf"}, "b": {"from": "gate.gltf#Door"}}]:
            self.assertEqual(self.errors(entities), [f"kiln.json:1: {text}" for text in [
                'error: "scale" must be greater than zero',
                'error: an import rule has no key "scal"; did you mean "scale"?',
                'error: "textures" cannot be "non"; did you mean "none"?',
                'error: there is no component "Helth"; did you mean "Health"?', 'warning: no file matches "kits/**"',
                'error: an import rule needs a "match"']])

    def test_what_a_rule_gives_is_checked_alike_whether_or_not_its_model_is_placed(self):
        components = {"Waypoint": [{"nope": 1}], "WorldTransform": {}, "Spawn": {"$enabled": False}, "$static": True}
        self.write_project({"match": "gate.gltf", "components": components,
                            "nodes": {"*": {"$statik": 1, "$enabled": 3, "Waypoint": {"$elements": 1}}}})

        unplaced = self.errors({})

        causes = ['no field "nope"', "derives WorldTransform", "(enableable)", 'no component "$static"',
                  'no key "$statik"', "the number 3", "must be an array"]
        self.assertEqual(len(unplaced), len(causes))
        for error, cause in zip(unplaced, causes):
            self.assertIn(cause, error)
        self.assertEqual(self.errors({"g": {"from": "gate.gltf"}}), unplaced)

    def test_a_dangling_link_is_reported_at_its_line(self):
        rule = {"match": "gate.gltf", "components": {"Lever": {"alerts": "main.scene.json#nobody"}}}
        text = json.dumps({"kiln": 1, "bake": ["main.scene.json"], "import": [rule]})

        for line in (2, 4):
            self.write("kiln.json", text.replace('"alerts"', "\n" * (line - 1) + '"alerts"'))
            self.assertEqual(self.errors({"g": {"from": "gate.gltf"}}),
                             [f'kiln.json:{line}: error: main.scene.json has no entity "nobody"'])

    def test_a_name_wins_over_a_glob(self):
        nodes = {"Door": {"Health": {"hp": 1}}, "Door*": {"Health": {"hp": 2, "armor": 2}}}
        self.write_project({"match": "*.gltf", "nodes": nodes})

        door = self.baked({"g": {"from": "gate.gltf"}})["g/Door"]

        self.assertEqual(door["components"]["Health"], {"hp": 1, "armor": 2})

    def test_a_node_that_no_model_of_the_rule_has_is_not_lost_in_silence(self):
        self.write("unplaced.gltf", model({"name": "Roof"}))
        self.write_project({"match": "*.gltf", "nodes": {"Dor": {}, "Roof": {}, "Win*": {}}})

        self.assertEqual(self.errors({"g": {"from": "gate.gltf"}}), [
            'kiln.json:1: error: no model of this rule has a node "Dor"; did you mean "Door"?',
            'kiln.json:1: warning: no node in this rule\'s models matches "Win*"'])

    def test_a_scale_that_overflows_is_an_error(self):
        self.write_project({"match": "**", "scale": 3e38})

        self.assertIn("too large for floats", self.errors({"g": {"from": "gate.gltf"}})[0])


class Targets(RulesTest):
    def setUp(self):
        super().setUp()
        self.copy_model("floor.glb")
        self.write("only.fbs", 'table Brain (component, only: "server") { file: kiln.Asset; }\n'
                               'table Glow (component, only: "client, editor") {}')
        self.write("plan.txt", "attack")
        self.write_project(targets={"server": {"import": [{"match": "**", "textures": "none"}]}})
        self.write_scene({"floor": {"from": "floor.glb", "components": {"Brain": {"file": "plan.txt"}, "Glow": {}}},
                          "mist": {"only": "client", "from": "gate.gltf", **at(100)},
                          "drop": {"parent": "mist/Door"},
                          "lever": at(101, Lever={"opens": "mist/Door", "alerts": "mist"})}, cell_size=64)

    def baked_for(self, *target):
        self.bake("--strict", *target)
        return self.dump(), {asset["type"] for asset in self.inspect()["assets"]}

    def test_a_server_bake_has_no_textures_and_the_same_ids(self):
        everything, all_types = self.baked_for()
        server, server_types = self.baked_for("--target", "server")

        self.assertEqual(all_types - server_types, {"kiln.Image"})
        self.assertEqual(list(everything), ["drop", "floor", "lever", "mist", "mist/Door", "mist/Knob"])
        del everything["floor"]["components"]["Glow"]
        everything["lever"]["components"]["Lever"]["opens"] = None
        self.assertEqual(server, {id: everything[id] for id in ["floor", "lever"]})
        self.assertFalse(any(b"PNG" in file for file in files_in(self.out).values()))
        self.kiln("verify", "out")

    def test_what_only_a_left_out_component_names_is_not_shipped(self):
        client, _ = self.baked_for("--target", "client")

        self.assertEqual(sorted(client["floor"]["components"].keys() & {"Brain", "Glow"}), ["Glow"])
        self.assertEqual(client["lever"]["components"]["Lever"]["opens"], "mist/Door")
        self.assertNotIn(b"attack", files_in(self.out).values())

    def test_misspelt_targets(self):
        self.assertEqual(self.diagnostics("--target", "sever"),
                         [':0: error: there is no target "sever"; did you mean "server"?'])
        self.write_scene({"a": {"only": "srever"}})
        self.assertEqual(self.diagnostics(status=0),
                         ['main.scene.json:2: warning: there is no target "srever"; did you mean "server"?'])
        self.assertEqual(len(self.errors({"a": {"only": "Client"}, "b": {"only": []}})), 2)
