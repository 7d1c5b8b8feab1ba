"""`kiln mv FILE#id NEWID`."""

from moving import MovingTest, lever, prefab
from support import named, scene


class Scenes(MovingTest):
    def test_references_follow_in_layers_other_scenes_and_blobs(self):
        self.write("kiln.json", {"kiln": 1})
        self.write("a.layer.json", scene({"old": {"from": "gate.gltf", "overrides": {"Door": {
            "Lever": {"opens": "old/Knob"}}}}}))
        self.write("b.layer.json", scene({"b": {"parent": "old/Door"}}))
        self.write("a.blob.json", {"kiln": 1, "type": "Map", "value": {"marks": ["main.scene.json#old/Door"]}})
        self.write_scene({"a": lever(opens="old/Wall", alerts="old"),
                          "c": {"components": {"Uses": {"file": "a.blob.json"}}}}, include=["*.layer.json"])
        other = {"old": lever(opens="old", alerts="main.scene.json#old")}
        self.write("other.scene.json", scene(other))

        result = self.assert_renames_only(["main.scene.json#old", "main.scene.json#new"], '"old', '"new')

        self.assertEqual(result.stdout.splitlines()[0], "moved a.layer.json#old to a.layer.json#new")
        self.assertEqual(self.read("other.scene.json"),
                         scene({"old": lever(opens="old", alerts="main.scene.json#new")}))
        self.assertEqual(self.read("a.blob.json")["value"], {"marks": ["main.scene.json#new/Door"]})

    def test_names_and_longer_ids_stay(self):
        self.write_scene({"old": {}, "older": lever(opens="older", alerts="old", sound="old")})
        self.mv("main.scene.json#old", 'a "b"')
        self.assertEqual(self.read("main.scene.json")["entities"], {
            'a "b"': {"renamed_from": ["old"]}, "older": lever(opens="older", alerts='a "b"', sound="old")})

    def test_former_ids_gather_and_one_can_be_taken_back(self):
        self.write_scene({"b": {"renamed_from": "a"}})
        for old, new, former in [("b", "c", ["a", "b"]), ("c", "d", ["a", "b", "c"]), ("d", "a", ["d", "b", "c"])]:
            self.assert_renames_only([f"main.scene.json#{old}", new], f'"{old}"', f'"{new}"')
            self.assertEqual(self.read("main.scene.json")["entities"], {new: {"renamed_from": former}})

    def test_a_canonical_file_is_sorted_again_and_another_is_not(self):
        path = self.write("main.scene.json", '{"kiln": 1, "entities": {\n"a": {"static": true},\n"b": {}}}')
        self.mv("main.scene.json#a", "c")
        self.assertEqual(path.read_text(),
                         '{"kiln": 1, "entities": {\n"c": {"static": true, "renamed_from": ["a"]},\n"b": {}}}')
        self.kiln("fmt", path)

        self.mv("main.scene.json#b", "d")

        self.kiln("fmt", "--check", path)
        self.assertEqual(list(self.read("main.scene.json")["entities"]), ["c", "d"])

    def test_refusals(self):
        self.write("a.layer.json", scene({"taken": {"renamed_from": ["former"]}}))
        self.write_scene({"gate": {"from": "gate.gltf"}}, include=["a.layer.json"])
        for old, new, message in [("gate", "taken", 'the id "taken" is taken'), ("gate", "former", "is a former id"),
                                  ("gate", "a/b", "cannot be an id"), ("gat", "x", 'did you mean "gate"?'),
                                  ("gate/Door", "x", "is named in its prefab or model"),
                                  ("gate", "a.layer.json#x", "not moved to another file")]:
            self.assert_refused([f"main.scene.json#{old}", new], message)
        self.assert_refused(["gate.gltf#Door", "x"], "only an entity of a scene, layer or prefab")

    def test_a_shared_layer_that_means_two_entities_is_refused(self):
        self.write("shared.layer.json", scene({"child": {"parent": "old"}}))
        for name in ("main.scene.json", "other.scene.json"):
            self.write(name, named("old", include=["shared.layer.json"]))
        self.assert_refused(["main.scene.json#old", "new"], "one entity in main.scene.json and another in other")


class Prefabs(MovingTest):
    def setUp(self):
        super().setUp()
        self.write("base.prefab.json", prefab("gate.gltf", entities={"old": {"from": "gate.gltf"},
                                                                     "x": lever(opens="old/Door", alerts=".")}))

    def test_all_that_places_it_follows_at_any_depth(self):
        hurt = {"Health": {"hp": 1}}
        self.write("variant.prefab.json", prefab("base.prefab.json", overrides={"old": hurt},
                                                 entities={"y": {"parent": "old"}}))
        self.write("outer.prefab.json", prefab(entities={"v": {"from": "variant.prefab.json",
                                                               "overrides": {"old/Knob": None}}}))
        self.write_scene({
            "a": {"from": "outer.prefab.json", "overrides": {"v/old/Door": {"Lever": {"opens": "a/v/old"}}}},
            "b": {"from": "gate.gltf", "overrides": {"Door": {"$from": "base.prefab.json"}, "Door/old": hurt}},
            "c": {"from": "base.prefab.json", "overrides": {"old": {"$from": "variant.prefab.json"}, "old/old": hurt}},
            "d": {"parent": "b/Door/old/Door", **lever(alerts="main.scene.json#c/old/old")}})

        self.assert_renames_only(["base.prefab.json#old", "new"], "/old", "/new")

    def test_the_same_id_in_another_prefab_stays(self):
        self.write("twin.prefab.json", prefab(entities={"old": {}}))
        self.write("outer.prefab.json", prefab(entities={"in": {"from": "base.prefab.json"}}))
        self.write_scene({"a": {"from": "twin.prefab.json", "overrides": {"old": None}},
                          "b": {"from": "outer.prefab.json",
                                "overrides": {"in": {"$from": "twin.prefab.json"}, "in/old": {"Spawn": {}}}}})

        result = self.assert_renames_only(["base.prefab.json#old", "new"], "", "")

        self.assertEqual(result.stdout.splitlines()[1:], ["changed base.prefab.json"])

    def test_ids_of_its_model_and_its_variants_are_taken(self):
        self.write("variant.prefab.json", prefab("base.prefab.json", entities={"y": {}}))
        self.assert_refused(["base.prefab.json#old", "y"], 'the id "y" is taken')
        self.assert_refused(["variant.prefab.json#y", "x"], 'the id "x" is taken')
        self.assert_refused(["variant.prefab.json#y", "Knob"], "taken by a node")
        self.assert_refused(["variant.prefab.json#old", "z"], "as base.prefab.json#old")

    def test_a_file_with_a_second_path_is_refused(self):
        (self.project / "link.prefab.json").symlink_to("base.prefab.json")
        self.assert_refused(["base.prefab.json#old", "new"], "link.prefab.json: error: this is another path")

    def test_former_ids_stay_within_their_limit(self):
        self.write("a.prefab.json", prefab(entities={"old": {"renamed_from": [str(n) for n in range(64)]}}))
        self.assert_refused(["a.prefab.json#old", "new"], "the limit of 64 former ids")

    def test_an_override_that_serves_two_prefabs_is_refused(self):
        self.write("twin.prefab.json", prefab(entities={"old": {}}))
        self.write("outer.prefab.json", prefab(entities={"in": {"from": "base.prefab.json",
                                                                "overrides": {"old": {"Spawn": {}}}}}))
        self.write_scene({"a": {"from": "outer.prefab.json", "overrides": {"in": {"$from": "twin.prefab.json"}}}})
        for name in ("base", "twin"):
            self.assert_refused([f"{name}.prefab.json#old", "new"], "names entities of two prefabs")
