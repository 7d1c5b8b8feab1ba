"""What prefabs, variants and overrides mean."""

import json

from authoring import AuthoringTest, at
from gltf_models import model
from support import parse_dump


def health(**fields):
    return {"Health": fields}


class PrefabTest(AuthoringTest):
    def write_prefab(self, name, **keys):
        """Writes each key on a line of its own, the first on line 2."""
        lines = "".join(f",\n{json.dumps(key)}: {json.dumps(value)}" for key, value in keys.items())
        self.write(f"{name}.prefab.json", f'{{"kiln": 1{lines}\n}}\n')

    def parents(self, entities):
        return {id: entity.get("parent") for id, entity in self.baked(entities).items()}


class Prefabs(PrefabTest):
    def test_the_outermost_wins_field_by_field(self):
        self.write_prefab("orc", components={**health(hp=30, armor=2), "Team": {"side": "Enemy"}})
        self.write_prefab("chief", **{"from": "orc.prefab.json"}, components=health(armor=9))

        entities = self.baked({"boss": {"from": "chief.prefab.json", "components": health(hp=90)},
                               "grunt": {"from": "orc.prefab.json"}})

        self.assertEqual(entities["boss"]["components"]["Health"], {"hp": 90, "armor": 9})
        self.assertEqual(entities["boss"]["components"]["Team"], {"side": "Enemy"})
        self.assertEqual(entities["grunt"]["components"]["Health"], {"hp": 30, "armor": 2})

    def test_children_hang_from_the_root_unless_they_name_a_parent(self):
        self.write_prefab("post", entities={"bell": {"parent": "g/Knob", **at(0, 1)}, "g": {"from": "gate.gltf"},
                                            "sign": {"parent": "."}})
        self.write_prefab("fort", entities={"north": {"from": "post.prefab.json", **at(0, 0, -5)}})

        entities = self.baked({"f": {"from": "fort.prefab.json", **at(10)}})

        self.assertEqual({id: entity.get("parent") for id, entity in entities.items()}, {
            "f": None, "f/north": "f", "f/north/g": "f/north", "f/north/g/Door": "f/north/g",
            "f/north/g/Knob": "f/north/g/Door", "f/north/bell": "f/north/g/Knob", "f/north/sign": "f/north"})
        self.assertEqual(entities["f/north/bell"]["position"], [11, 2, -5])

    def test_each_instance_refers_to_its_own_parts(self):
        self.write_prefab("door", **{"from": "gate.gltf"}, entities={
            "lever": {"components": {"Lever": {"opens": "Door", "alerts": ".", "sound": "clunk"}}},
            "other": {"components": {"Lever": {"opens": "Wall"}}}})

        entities = self.baked({id: {"from": "door.prefab.json"} for id in "ab"})

        for id in "ab":
            self.assertEqual(entities[f"{id}/lever"]["components"]["Lever"],
                             {"opens": f"{id}/Door", "alerts": id, "sound": "clunk"})
            self.assertEqual(entities[f"{id}/other"]["components"]["Lever"]["opens"], id)

    def test_a_prefab_is_a_scene_too(self):
        self.write("kiln.json", {"kiln": 1})
        self.write_prefab("door", entities={"lever": {"components": {"Lever": {"opens": "."}}}})

        self.bake("--strict")

        entities = self.dump("--scene", "door.prefab.json")
        self.assertEqual(list(entities), [".", "lever"])
        self.assertEqual(entities["lever"]["components"]["Lever"]["opens"], ".")

    def test_it_is_resolved_once_however_often_it_is_placed(self):
        self.write_prefab("door", **{"from": "gate.gltf"})
        steps = []
        for count in (1, 50):
            self.write_scene({f"d{i}": {"from": "door.prefab.json"} for i in range(count)})
            steps.append(json.loads(self.bake("--json", "--no-cache").stdout)["steps"]["run"])

        self.assertEqual(steps[0], steps[1])


class Overrides(PrefabTest):
    def test_they_reach_through_every_level(self):
        self.write_prefab("post", entities={"g": {"from": "gate.gltf", "overrides": {"Door": health(hp=5, armor=1)}}})

        entities = self.baked({"p": {"from": "post.prefab.json", "overrides": {
            "g/Door": {"Health": {"hp": 50, "$enabled": False}, "MeshInstance": None},
            "g/Wall": {"Spawn": {}}}}})

        self.assertEqual(entities["p/g/Door"]["components"]["Health"], {"hp": 50, "armor": 1, "$enabled": False})
        self.assertNotIn("MeshInstance", entities["p/g/Door"]["components"])
        self.assertIn("Spawn", entities["p/g"]["components"])

    def test_a_reference_in_an_override_counts_from_the_file_that_has_it(self):
        entities = self.baked({"g": {"from": "gate.gltf", "overrides": {"Knob": {"Lever": {"opens": "chest"}}}},
                               "chest": {}})

        self.assertEqual(entities["g/Knob"]["components"]["Lever"]["opens"], "chest")

    def test_a_buffer_is_replaced_whole_and_can_be_disabled(self):
        self.write("more.fbs", "table Path (component, buffer, enableable) { x: int; }")
        self.write_prefab("guard", components={"Path": [{"x": 1}, {"x": 2}]})

        entities = self.baked({"a": {"from": "guard.prefab.json", "components": {"Path": [{"x": 3}]}},
                               "b": {"from": "guard.prefab.json", "components": {"Path": {"$enabled": False}}}})

        self.assertEqual(entities["a"]["components"]["Path"], [{"x": 3}])
        self.assertEqual(entities["b"]["components"]["Path"], {"$elements": [{"x": 1}, {"x": 2}], "$enabled": False})

    def test_null_removes_an_entity_with_its_descendants(self):
        self.write_prefab("post", **{"from": "gate.gltf"}, entities={"bell": {"parent": "rope"},
                                                                     "rope": {"parent": "Knob"}, "sign": {}})

        self.assertEqual(self.parents({"p": {"from": "post.prefab.json", "overrides": {"Door": None}}}),
                         {"p": None, "p/sign": "p"})

    def test_static_can_be_switched_for_a_part(self):
        entities = self.baked({"g": {"from": "gate.gltf", "static": True, "overrides": {"Door": {"$static": False}}}})

        self.assertEqual({id: "Transform" in entity["components"] for id, entity in entities.items()},
                         {"g": False, "g/Door": True, "g/Knob": True})

    def test_a_disabled_entity_and_its_descendants_are_skipped_by_systems(self):
        moving = {"Velocity": {"linear": [0, 0, 1]}}
        self.baked({"g": {"from": "gate.gltf", "overrides": {"Door": {"$enabled": False, **moving}}},
                    "on": {"components": moving}, "off": {"enabled": False, "components": moving}})

        entities = parse_dump(self.kiln("run", "out", "--frames", 1, "--dt", 1, "--dump").stdout)

        self.assertEqual({id: (entity.get("enabled", True), entity["position"][2]) for id, entity in entities.items()},
                         {"g": (True, 0), "g/Door": (False, 0), "g/Knob": (False, 0), "on": (True, 1),
                          "off": (False, 0)})
        self.assertNotIn("Disabled", entities["off"]["components"])

    def test_a_reexport_that_reorders_and_reparents_breaks_none(self):
        self.write("gate.gltf", model({"name": "Door"}, {"name": "Knob", "children": [0]},
                                      {"name": "Wall", "children": [1]}))

        entities = self.baked({"g": {"from": "gate.gltf", "overrides": {"Door": health(hp=7)}}})

        door = entities["g/Door"]
        self.assertEqual((door["parent"], door["components"]["Health"]["hp"]), ("g/Knob", 7))


class Substitution(PrefabTest):
    def setUp(self):
        super().setUp()
        self.write("sword.gltf", model({"name": "Sword", "mesh": 0, "children": [1]}, {"name": "Tip"}))
        self.write("axe.gltf", model({"name": "Axe", "mesh": 0, "children": [1]}, {"name": "Head"}))
        self.write_prefab("guard", entities={"weapon": {"from": "sword.gltf", **at(2, **health(hp=3))}})

    def test_an_entity_keeps_what_its_prefab_gave_it(self):
        entities = self.baked({"a": {"from": "guard.prefab.json"}, "b": {"from": "guard.prefab.json", "overrides": {
            "weapon": {"$from": "axe.gltf"}, "weapon/Head": {"Spawn": {}}}}})

        self.assertEqual(list(entities), ["a", "a/weapon", "a/weapon/Tip", "b", "b/weapon", "b/weapon/Head"])
        weapon = entities["b/weapon"]
        self.assertEqual((weapon["components"]["MeshInstance"]["mesh"], weapon["components"]["Health"]["hp"],
                          weapon["position"]), ("axe.gltf#mesh:Triangle", 3, [2, 0, 0]))
        self.assertIn("Spawn", entities["b/weapon/Head"]["components"])

    def test_the_outermost_wins_through_variants_and_nesting(self):
        self.write_prefab("axeman", **{"from": "guard.prefab.json"}, overrides={"weapon": {"$from": "axe.gltf"}})
        self.write_prefab("camp", entities={id: {"from": "axeman.prefab.json"} for id in ("one", "two")})

        ids = self.parents({"c": {"from": "camp.prefab.json",
                                  "overrides": {"two/weapon": {"$from": "gate.gltf#Door"}}}})

        self.assertEqual([id for id in ids if "weapon/" in id], ["c/one/weapon/Head", "c/two/weapon/Knob"])

    def test_a_models_node_keeps_its_place_and_loses_its_descendants(self):
        entities = self.baked({"g": {"from": "gate.gltf", "overrides": {"Door": {"$from": "guard.prefab.json"},
                                                                        "Door/weapon": {"$from": "axe.gltf"}}}})

        self.assertEqual({id: entity["position"][0] for id, entity in entities.items()},
                         {"g": 0, "g/Door": 1, "g/Door/weapon": 3, "g/Door/weapon/Head": 3})

    def test_a_root_cannot_be_replaced_under_its_models_name(self):
        axe = {"$from": "axe.gltf"}

        self.assertEqual(self.errors({"a": {"from": "gate.gltf", "overrides": {"Wall": axe}},
                                      "b": {"from": "guard.prefab.json", "overrides": {"weapon/Sword": axe}}}), [
            "main.scene.json:2: error: this is the instance itself, which an override cannot remove or replace",
            'main.scene.json:3: error: to replace this entity, call it by its own id, "weapon"'])

    def test_one_inside_another_counts_towards_the_nesting_limit(self):
        def chain(length):
            overrides = {"/".join(["weapon"] * (n + 1)): {"$from": "guard.prefab.json"} for n in range(length)}
            return {"a": {"from": "guard.prefab.json", "overrides": overrides}}

        self.assertEqual(len(self.baked(chain(63))), 66)
        self.assertEqual(self.errors(chain(64)), [
            'main.scene.json:2: error: with these "$from" overrides, prefabs nest deeper than the limit of 64; '
            'raise "prefab_nesting" under "limits" in kiln.json'])

    def test_an_override_of_what_it_took_away_is_an_error(self):
        self.write_prefab("sharp", **{"from": "guard.prefab.json"}, overrides={"weapon/Tip": {"Spawn": {}}})

        [error] = self.errors({"s": {"from": "sharp.prefab.json", "overrides": {"weapon": {"$from": "axe.gltf"}}}})

        self.assertRegex(error, '^sharp.prefab.json:3: error: .* no entity "weapon/Tip"')


class Mistakes(PrefabTest):
    def test_overrides_that_cannot_apply(self):
        errors = self.errors({
            "a": {"from": "gate.gltf", "overrides": {"Dor": {}}},
            "b": {"overrides": {"Door": {}}},
            "c": {"from": "gate.gltf", "overrides": {"Door": None, "Knob": {}}},
            "d": {"from": "gate.gltf", "overrides": {"Wall": None}},
            "e": {"from": "gate.gltf", "overrides": {".": {}, "Wall": {}}},
            "f": {"from": "gate.gltf", "overrides": {"Door": {"$statik": True}}},
            "g": {"from": "gate.gltf", "overrides": {"Door": {"$from": "gate.gltf#Nob"}}},
        })

        self.assertEqual([error.split(": error: ") for error in errors], [
            ["main.scene.json:2", 'gate.gltf has no entity "Dor" to override; did you mean "Door"?'],
            ["main.scene.json:3", '"overrides" change what "from" brings, and there is no "from"'],
            ["main.scene.json:4", '"Knob" is removed with an entity above it, so this has no effect'],
            ["main.scene.json:5", "this is the instance itself, which an override cannot remove or replace"],
            ["main.scene.json:6", '"." and "Wall" are the same entity; override it once'],
            ["main.scene.json:7", 'an override has no key "$statik"; did you mean "$static"?'],
            ["main.scene.json:8", 'gate.gltf has no node "Nob"; did you mean "Knob"?'],
        ])

    def test_an_override_of_a_repeated_name_lists_both_ids(self):
        self.write("car.gltf", model({"name": "Car", "children": [1, 2]},
                                     {"name": "Wheel", "translation": [1, 0, 0]}, {"name": "Wheel"}))
        wheels = [id.removeprefix("car/") for id in self.baked({"car": {"from": "car.gltf"}}) if id != "car"]

        [error] = self.errors({"car": {"from": "car.gltf", "overrides": {"Wheel": {}}}})

        self.assertEqual([f'"{wheel}"' in error for wheel in wheels], [True, True])

    def test_a_prefabs_own_mistakes_are_reported_once(self):
        self.write_prefab("bad", **{"from": "gate.gltf"}, components={"Lever": {"opens": "Dor"}},
                          entities={"Knob": {}, "x": {"parent": "y"}, "y": {"parent": "x"}})

        self.assertEqual(self.errors({id: {"from": "bad.prefab.json"} for id in "abc"}), [
            'bad.prefab.json:3: error: this prefab has no entity "Dor"; did you mean "Door"?',
            'bad.prefab.json:4: error: "from" already brings "Knob"; change it in "overrides", or use another id',
            'bad.prefab.json:4: error: the parents form a cycle: "x" is below itself'])

    def test_removing_the_target_of_a_reference_is_an_error_unless_it_is_mended(self):
        self.write_prefab("door", **{"from": "gate.gltf"}, components={"Lever": {"opens": "Door"}})
        without_door = {"from": "door.prefab.json", "overrides": {"Door": None}}

        [error] = self.errors({"d": without_door})

        self.assertEqual(error, 'main.scene.json:2: error: "d" refers to "d/Door", which an override has taken away')
        self.assertEqual(list(self.baked({"d": {**without_door, "components": {"Lever": {"opens": None}}}})), ["d"])

    def test_an_error_shows_the_prefabs_that_led_to_it(self):
        self.write_prefab("inner", components=health(hpp=1))
        self.write_prefab("outer", static=False, entities={"i": {"from": "inner.prefab.json"}})
        self.write_scene({"o": {"from": "outer.prefab.json"}})

        [error] = json.loads(self.kiln("check", "project", "--json", status=1).stdout)["diagnostics"]

        self.assertEqual([(note["file"], note["line"]) for note in [error, *error["notes"]]],
                         [("inner.prefab.json", 2), ("outer.prefab.json", 3), ("main.scene.json", 2)])

    def test_a_cycle_is_one_error_wherever_it_is_entered(self):
        self.write_prefab("a", **{"from": "b.prefab.json"})
        self.write_prefab("b", **{"from": "gate.gltf"}, overrides={"Door": {"$from": "a.prefab.json"}})

        self.assertEqual(self.errors({"x": {"from": "a.prefab.json"}, "y": {"from": "b.prefab.json"}}), [
            "a.prefab.json:2: error: the prefabs form a cycle: a.prefab.json -> b.prefab.json -> a.prefab.json"])

    def test_nesting_has_a_limit(self):
        self.write_prefab("p0")
        for level in range(1, 65):
            self.write_prefab(f"p{level}", **{"from": f"p{level - 1}.prefab.json"})

        self.assertEqual(list(self.baked({"a": {"from": "p63.prefab.json"}})), ["a"])
        self.assertEqual(self.errors({"a": {"from": "p64.prefab.json"}}),
                         ["p64.prefab.json:2: error: prefabs nest deeper than the limit of 64; "
                          'raise "prefab_nesting" under "limits" in kiln.json'])

    def test_prefabs_that_multiply_are_refused_before_they_are_expanded(self):
        self.write("kiln.json", {"kiln": 1})
        self.write_prefab("p0")
        for level in range(1, 13):
            self.write_prefab(f"p{level}", entities={f"e{i}": {"from": f"p{level - 1}.prefab.json"} for i in range(10)})

        self.assertEqual(self.errors({"a": {"from": "p12.prefab.json"}}),
                         ["p6.prefab.json:2: error: this prefab expands to more than the limit of 1048576 entities; "
                          'raise "prefab_entities" under "limits" in kiln.json'])

    def test_what_is_removed_does_not_count_towards_the_limit(self):
        self.write_prefab("big", entities={"all": {}, **{f"e{i}": {"parent": "all"} for i in range(6000)}})
        self.write_prefab("small", **{"from": "big.prefab.json"}, overrides={"all": None})
        self.write_prefab("many", entities={f"e{i}": {"from": "small.prefab.json"} for i in range(6000)})

        self.assertEqual(len(self.baked({"m": {"from": "many.prefab.json"}})), 6001)

    def test_check_writes_nothing(self):
        self.write_scene({"g": {"from": "gate.gltf"}})
        before = sorted(self.folder.rglob("*"))

        self.assertIn("0 errors", self.kiln("check", "project", "--no-cache").stderr)

        self.assertEqual(sorted(self.folder.rglob("*")), before)
