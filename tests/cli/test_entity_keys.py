"""Renames, inherited components, and scenes as assets."""

from authoring import AuthoringTest


def having(**components):
    return {"components": components}


class Renames(AuthoringTest):
    def test_a_former_id_must_not_be_anothers(self):
        errors = self.errors({"a": {"from": "gate.gltf", "renamed_from": ["b", "old"]}, "b": {"from": "gate.gltf"},
                              "c": {"renamed_from": ["old", "x/y"]}})

        self.assertEqual(errors, [
            'main.scene.json:2: error: "a" cannot be renamed from "b", which is the id of "b"',
            'main.scene.json:4: error: "c" cannot be renamed from "old", which is already a former id of "a"',
            'main.scene.json:4: error: an id cannot contain "/", which leads into an instance'])

    def test_renames_that_multiply_are_refused(self):
        self.write("p0.prefab.json", {"kiln": 1})
        for depth in range(1, 40):
            self.write(f"p{depth}.prefab.json", {"kiln": 1, "entities": {
                "e": {"from": f"p{depth - 1}.prefab.json", "renamed_from": ["a", "b", "c"]}}})

        self.assertIn("limit of 64 former ids", self.errors({"a": {"from": "p39.prefab.json"}})[0])

    def test_a_move_to_nowhere_gets_a_warning(self):
        self.write(
            "kiln.json", {
                "kiln": 1, "moved": {
                    "a.gltf": "b.gltf", "b.gltf": "gate.gltf", "c.gltf": "gone.gltf"}})
        self.write_scene({})

        self.assertEqual(self.diagnostics(status=0), ['kiln.json:1: warning: there is no file or folder "gone.gltf"'])


class BuiltIns(AuthoringTest):
    def test_tint_and_hidden_reach_descendants_static_ones_too(self):
        red, blue = {"color": [1, 0, 0, 1]}, {"color": [0, 0, 1, 1]}
        entities = self.baked({"g": {"from": "gate.gltf", "static": True, **having(Tint=red),
                                     "overrides": {"Door": {"Hidden": {}}}},
                               "ring": {"parent": "g/Knob", **having(Tint=blue)}, "other": {}})

        looks = {id: (e["components"].get("Tint"), "Hidden" in e["components"]) for id, e in entities.items()}
        self.assertEqual(looks, {"g": (red, False), "g/Door": (red, True), "g/Knob": (red, True),
                                 "ring": (blue, True), "other": (None, False)})

    def test_a_required_tint_or_variant_is_inherited_before_it_is_the_default(self):
        self.write("look.fbs", 'include "kiln.fbs";\n'
                               'table Look (component, requires: "kiln.Tint, kiln.MaterialVariant") {}')
        self.write("kiln.json", {"kiln": 1, "schemas": ["look.fbs"], "bake": ["main.scene.json"]})
        entities = self.baked({"row": having(Tint={"color": [1, 0, 0, 1]}, MaterialVariant={"name": "worn"}),
                               "brick": {"parent": "row", **having(Look={})}, "alone": having(Look={})})

        looks = [(entities[id]["components"]["Tint"]["color"], entities[id]["components"]["MaterialVariant"]["name"])
                 for id in ("brick", "alone")]
        self.assertEqual(looks, [([1, 0, 0, 1], "worn"), ([1, 1, 1, 1], "")])
        for id, cause in (("brick", "inherited"), ("alone", "default")):
            trace = self.kiln("trace", "main.scene.json", id, cwd=self.project).stdout
            self.assertRegex(trace, rf"MaterialVariant.name .* {cause}\n(.*\n)? +Tint.color .* {cause}\n")

    def test_a_static_entity_cannot_be_animated(self):
        self.assertIn("cannot have an Animator", self.errors({"a": having(Animator={})}, static=True)[0])

    def test_names_of_one_hash_in_a_prefab_and_its_user(self):
        self.write("p.prefab.json", {"kiln": 1, **having(Lever={"sound": "ppaoaghpefcloljc"})})

        [error] = self.errors({"a": having(Lever={"sound": "blcnpolnlbjooogi"}), "b": {"from": "p.prefab.json"}})

        self.assertIn("have the same hash", error)


class ScenesAsAssets(AuthoringTest):
    def test_what_is_reached_is_baked_whatever_bake_says(self):
        self.write("slime.prefab.json", {"kiln": 1, **having(Uses={"file": "slime.prefab.json"}),
                                         "entities": {"drop": having(Uses={"file": "gate.gltf"})}})
        self.write("unused.prefab.json", {"kiln": 1})

        entities = self.baked({"nest": having(Uses={"file": "slime.prefab.json"})})

        self.assertEqual(entities["nest"]["components"]["Uses"], {"file": "slime.prefab.json"})
        self.assertEqual([scene["name"] for scene in self.inspect()["scenes"]],
                         ["gate.gltf", "main.scene.json", "slime.prefab.json"])
        self.kiln("verify", "out")

    def test_its_errors_come_in_the_same_run(self):
        self.write("bad.prefab.json", {"kiln": 1, **having(Helth={})})

        self.assertEqual(len(self.errors({"nest": having(Uses={"file": "bad.prefab.json"}, Spwn={})})), 2)
