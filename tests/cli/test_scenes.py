"""What "from", "parent", "components", "static" and layers mean."""

from authoring import AuthoringTest, at
from gltf_models import model


class Instances(AuthoringTest):
    def test_an_instance_is_its_models_single_untransformed_root(self):
        entities = self.baked({"g": {"from": "gate.gltf", **at(4, 0, 8)}})

        self.assertEqual({id: (entity.get("parent"), entity["position"]) for id, entity in entities.items()},
                         {"g": (None, [4, 0, 8]), "g/Door": ("g", [5, 0, 8]), "g/Knob": ("g/Door", [5, 1, 8])})
        self.assertEqual(entities["g"]["components"]["MeshInstance"],
                         {"mesh": "gate.gltf#mesh:Triangle", "material": "gate.gltf#material:Stone"})
        self.assertEqual(entities["g"]["components"]["LocalBounds"], {"min": [0, 0, 0], "max": [1, 2, 0]})

    def test_a_transformed_root_or_several_hang_from_the_instance(self):
        self.write("one.gltf", model({"name": "A", "translation": [0, 3, 0]}))
        self.write("two.gltf", model({"name": "A"}, {"name": "B"}))

        entities = self.baked({"one": {"from": "one.gltf", **at(1)}, "two": {"from": "two.gltf"}})

        self.assertEqual({id: entity.get("parent") for id, entity in entities.items()},
                         {"one": None, "one/A": "one", "two": None, "two/A": "two", "two/B": "two"})
        self.assertEqual(entities["one/A"]["position"], [1, 3, 0])

    def test_one_node_stands_at_the_origin_with_its_descendants(self):
        entities = self.baked({"d": {"from": "gate.gltf#Door", **at(10)}})

        self.assertEqual({id: entity["position"] for id, entity in entities.items()},
                         {"d": [10, 0, 0], "d/Knob": [10, 1, 0]})

    def test_one_node_keeps_its_own_scale(self):
        self.write("kit.gltf", model({"name": "Big", "translation": [9, 9, 9], "scale": [2, 2, 2], "children": [1]},
                                     {"name": "Top", "translation": [0, 1, 0]}))

        self.assertEqual(self.baked({"b": {"from": "kit.gltf#Big"}})["b/Top"]["position"], [0, 2, 0])

    def test_the_roots_name_works_in_references(self):
        entities = self.baked({"g": {"from": "gate.gltf"},
                               "l": {"parent": "g/Wall", "components": {"Lever": {"opens": "g/Wall",
                                                                                  "alerts": "g/Wall"}}}})

        self.assertEqual(entities["l"]["parent"], "g")
        self.assertEqual(entities["l"]["components"]["Lever"], {"opens": "g", "alerts": "g", "sound": ""})

    def test_a_missing_model_or_node_is_one_error_each(self):
        errors = self.errors({"a": {"from": "gat.gltf"}, "b": {"from": "gate.gltf#Dor"}, "c": {"parent": "a/Door"}})

        self.assertEqual(len(errors), 2, errors)
        self.assertRegex(errors[0], r'^main.scene.json:2: error: .*"gat.gltf".*did you mean "gate.gltf"')
        self.assertEqual(errors[1], 'main.scene.json:3: error: gate.gltf has no node "Dor"; did you mean "Door"?')

    def test_a_repeated_node_name_is_an_error_that_lists_the_ids(self):
        self.write("car.gltf", model({"name": "Car", "children": [1, 2]},
                                     {"name": "Wheel", "translation": [1, 0, 0]}, {"name": "Wheel"}))
        wheels = [id for id in self.baked({"car": {"from": "car.gltf"}}) if id != "car"]

        [error] = self.errors({"car": {"from": "car.gltf"}, "cap": {"parent": "car/Wheel"}})

        self.assertEqual(len(wheels), 2)
        for wheel in wheels:
            self.assertIn(f'"{wheel}"', error)


class Components(AuthoringTest):
    def test_null_removes_a_component_and_its_bounds(self):
        entities = self.baked({"g": {"from": "gate.gltf", "components": {"MeshInstance": None}}})

        self.assertEqual(list(entities["g"]["components"]), ["Transform", "WorldTransform"])

    def test_a_mesh_named_by_hand_brings_its_bounds(self):
        entities = self.baked({"m": {"components": {"MeshInstance": {"mesh": "gate.gltf#mesh:Triangle"}}}})

        self.assertEqual(entities["m"]["components"]["LocalBounds"]["max"], [1, 2, 0])

    def test_required_components_come_with_their_defaults(self):
        self.assertEqual(self.baked({"b": {"components": {"Body": {}}}})["b"]["components"],
                         {"Body": {"mass": 2}, "Health": {"hp": 100, "armor": 0}})

    def test_only_what_is_reached_is_shipped(self):
        self.write("notes.txt", "hello")
        self.baked({"u": {"components": {"Uses": {"file": "notes.txt"}}}, "k": {"from": "gate.gltf#Knob"}})

        self.assertEqual([path.read_bytes() for path in (self.out / "blobs").iterdir()], [b"hello"])

    def test_removing_what_is_required_gets_a_warning(self):
        self.write_scene({"b": {"components": {"Body": {}, "Health": None}}})

        self.assertEqual(self.diagnostics(status=0), ["main.scene.json:2: warning: this entity requires Health, "
                                                      "so null only resets it to its defaults"])

    def test_a_derived_component_cannot_be_required(self):
        self.write("more.fbs", 'table Child (component, requires: "kiln.Parent") {}')

        [error] = self.errors({})

        self.assertRegex(error, "^more.fbs:1: error: the baker derives kiln.Parent")

    def test_a_long_name_is_dumped_whole(self):
        name = "N" * 250
        self.write("more.fbs", f"table {name} (component) {{ {name.lower()}: int; }}")

        self.assertEqual(self.baked({"a": {"components": {name: {}}}})["a"]["components"], {name: {name.lower(): 0}})

    def test_a_material_must_be_one(self):
        self.assertEqual(self.errors({"m": {"components": {"MeshInstance": {"material": "game.fbs"}}}}),
                         ['main.scene.json:2: error: "game.fbs" is not a material'])

    def test_habits_from_other_formats_get_a_pointer(self):
        errors = self.errors({"a": {"from": "../gate.gltf"}, "b": {"position": [1, 2, 3]},
                              "c": {"components": {"Transform": {"rotation": [0, 90, 0]}}}})
        self.assertEqual(len(errors), 3)
        for error, pointer in zip(errors, ('did you mean "gate.gltf"?', 'put it in "Transform"', 'write "euler"')):
            self.assertIn(pointer, error)

    def test_every_mistake_is_reported_in_one_run(self):
        errors = self.errors({
            "a": {"components": {"Health": {"hpp": 1}}},
            "b": {"form": "gate.gltf"},
            "c": {"Health": {}},
            "d": {"components": {"WorldTransform": {}}},
            "e/f": {},
            "g": {"components": {"Team": {"$enabled": False}}},
            "h": {"components": {"MeshInstance": {"mesh": "gate.gltf#material:Stone"}}},
            "i": {"components": {"Lever": {"opens": "nobody"}}},
        })

        self.assertEqual([error.split(": error: ") for error in errors], [
            ["main.scene.json:2", 'Health has no field "hpp"; did you mean "hp"?'],
            ["main.scene.json:3", 'an entity has no key "form"; did you mean "from"?'],
            ["main.scene.json:4", '"Health" is a component: put it in "components"'],
            ["main.scene.json:5", "the baker derives WorldTransform; give a Transform"],
            ["main.scene.json:6", 'an id cannot contain "/", which leads into an instance'],
            ["main.scene.json:7", '"$enabled" needs Team to be declared (enableable)'],
            ["main.scene.json:8", 'this field takes a kiln.Mesh, but "gate.gltf#material:Stone" is a kiln.Material'],
            ["main.scene.json:9", 'main.scene.json has no entity "nobody"'],
        ])


class Hierarchy(AuthoringTest):
    def test_a_child_is_scaled_rotated_and_moved_by_its_parent(self):
        parent = {"components": {"Transform": {"position": [10, 0, 0], "euler": [0, 90, 0], "scale": [2, 2, 2]}}}
        entities = self.baked({"child": {"parent": "parent", **at(1)}, "parent": parent})

        self.assert_near(entities["child"]["position"], [10, 0, -2])

    def test_only_entities_in_a_hierarchy_get_a_transform(self):
        entities = self.baked({"alone": {}, "child": {"parent": "parent"}, "parent": {}})

        self.assertEqual({id: "Transform" in entity["components"] for id, entity in entities.items()},
                         {"alone": False, "child": True, "parent": True})

    def test_a_cycle_is_named(self):
        self.assertEqual(self.errors({"a": {"from": "gate.gltf", "parent": "b"}, "b": {"parent": "a/Door"}}),
                         ['main.scene.json:2: error: the parents form a cycle: "a" -> "b" -> "a/Door" -> "a"'])

    def test_depth_has_no_limit(self):
        chain = {f"n{i}": {"parent": f"n{i + 1}", **at(1)} for i in range(50_000)}

        self.assertEqual(self.baked({**chain, "n50000": {}})["n0"]["position"], [50_000, 0, 0])

    def test_static_keeps_the_world_transform_and_a_link_and_is_inherited(self):
        entities = self.baked({"g": {"from": "gate.gltf", "static": True, **at(4)},
                               "flag": {"parent": "g/Door", "static": False, **at(0, 3)}})

        self.assertEqual(entities["g/Knob"]["position"], [5, 1, 0])
        self.assertEqual(list(entities["g/Knob"]["components"]), ["LinkedTo", "WorldTransform"])
        self.assertEqual((entities["flag"]["parent"], entities["flag"]["position"]), ("g/Door", [5, 3, 0]))

    def test_a_child_follows_its_parent_whatever_its_layer_says(self):
        self.write_scene({"cart": {"static": False}}, "a.layer.json")

        entities = self.baked({"wheel": {"parent": "cart"}}, static=True, include=["a.layer.json"])

        self.assertEqual(entities["wheel"]["parent"], "cart")

    def test_a_world_transform_that_overflows_is_one_error(self):
        huge = {"components": {"Transform": {"scale": [1e30, 1e30, 1e30]}}}

        self.assertEqual(self.errors({"a": huge, "b": {"parent": "a", **huge}, "c": {"parent": "b"}}),
                         ['main.scene.json:3: error: the world transform of "b" is too large for 32-bit numbers'])

    def test_a_static_entity_cannot_move(self):
        [error] = self.errors({"a": {"components": {"Velocity": {}}}}, static=True)

        self.assertRegex(error, '^main.scene.json:2: error: "a" is static')


class Layers(AuthoringTest):
    def test_parents_and_references_cross_layers(self):
        self.write_scene({"g": {"from": "gate.gltf", "parent": "hill"}}, "l/a.layer.json")
        self.write_scene({"l": {"parent": "g/Door", "components": {"Lever": {"opens": "g/Knob"}}}}, "l/b.layer.json")

        entities = self.baked({"hill": at(0, 7)}, include=["l/*.layer.json"])

        self.assertEqual(entities["l"]["position"], [1, 7, 0])
        self.assertEqual(entities["l"]["components"]["Lever"]["opens"], "g/Knob")

    def test_splitting_a_scene_into_layers_changes_no_section(self):
        entities = {f"e{i}": {"from": "gate.gltf", **at(i * 3)} for i in range(20)}
        self.baked(entities, cell_size=16)
        whole = sorted(path.name for path in (self.out / "sections").iterdir())
        for part in (0, 1):
            self.write_scene(dict(list(entities.items())[part::2]), f"{part}.layer.json")

        self.baked({}, cell_size=16, include=["*.layer.json"])

        self.assertEqual(sorted(path.name for path in (self.out / "sections").iterdir()), whole)

    def test_an_id_pasted_into_a_second_layer_names_both_files_and_lines(self):
        self.write_scene({"x": {}, "gate": {"from": "gate.gltf"}}, "a.layer.json")
        self.write_scene({"gate": {"from": "gate.gltf"}}, "b.layer.json")

        self.assertEqual(self.errors({}, include=["*.layer.json"]),
                         ['b.layer.json:2: error: the id "gate" is already used at a.layer.json:3'])

    def test_a_layer_that_does_not_parse_causes_no_false_errors(self):
        self.write("a.layer.json", '{"kiln": 1, "entities": {"gate": {}')

        [error] = self.errors({"l": {"parent": "gate"}}, include=["a.layer.json"])

        self.assertRegex(error, "^a.layer.json:1: error: ")

    def test_a_glob_that_matches_no_layer_gets_a_warning(self):
        self.write_scene({"wall": {}}, "keep/walls.layers.json")
        self.write_scene({}, include=["keep/*.json"])

        [warning] = self.diagnostics(status=0)

        self.assertRegex(warning, '^main.scene.json:1: warning: .*"keep/walls.layers.json", is a .layer.json')

    def test_a_folder_inside_a_project_says_that_it_is_baked_alone(self):
        self.write_scene({}, "scenes/a.scene.json")

        self.assertIn(f"add --root {self.project}", self.kiln("bake", "project/scenes", "-o", "out").stderr)

    def test_a_link_into_another_scene_is_checked(self):
        self.write_scene({"guard": {}}, "other.scene.json")
        link = {"components": {"Lever": {"alerts": "other.scene.json#guard"}}}
        self.assertEqual(self.baked({"l": link})["l"]["components"]["Lever"]["alerts"], "other.scene.json#guard")

        self.write_scene({"guards": {}}, "other.scene.json")

        self.assertEqual(self.diagnostics(),
                         ['main.scene.json:2: error: other.scene.json has no entity "guard"; did you mean "guards"?'])
