"""Which section an entity goes to."""

from authoring import AuthoringTest, at


def lever(x, opens):
    return at(x, Lever={"opens": opens})


class Sections(AuthoringTest):
    def sections(self, entities, **settings):
        return {id: entity["section"] for id, entity in self.baked(entities, **settings).items()}

    def test_without_a_cell_size_all_is_global(self):
        self.assertEqual(self.sections({"a": at(500)}), {"a": "global"})

    def test_a_tree_goes_to_the_cell_of_its_root(self):
        entities = {"a": at(35, 999, -0.5), "far_child": {"parent": "a", **at(100)}, "b": at(10, 0, 9.9), "rules": {}}

        self.assertEqual(self.sections(entities, cell_size=10),
                         {"a": "3,-1", "far_child": "3,-1", "b": "1,0", "rules": "global"})

    def test_a_section_can_be_picked_by_hand(self):
        entities = {"a": {"section": "crypt", **at(35)}, "b": {"section": "global", **at(35)},
                    "c": {"section": "3,0"}, "d": at(35)}

        self.assertEqual(self.sections(entities, cell_size=10), {"a": "crypt", "b": "global", "c": "3,0", "d": "3,0"})

    def test_a_child_cannot_pick_one(self):
        [error] = self.errors({"a": {}, "b": {"parent": "a", "section": "crypt"}})

        self.assertRegex(error, '^main.scene.json:3: error: only a root can have a "section"')

    def test_a_group_has_sections_of_its_own(self):
        self.write_scene({"lamp": at(35), "moon": {}}, "night.layer.json", group="night")
        self.write_scene({"drop": at(35)}, "rain.layer.json", group="rain", cell_size=100)

        self.assertEqual(self.sections({"a": at(35)}, cell_size=10, include=["*.layer.json"]),
                         {"a": "3,0", "lamp": "3,0@night", "moon": "global@night", "drop": "0,0@rain"})

    def test_the_layers_of_a_group_agree_on_the_cell_size(self):
        self.write_scene({}, "a.layer.json", group="night", cell_size=5)
        self.write_scene({}, "b.layer.json", group="night", cell_size=6)

        self.assertEqual(self.errors({}, include=["*.layer.json"]),
                         ['b.layer.json:1: error: the layers of the group "night" must agree on "cell_size"'])

    def test_joined_roots_share_the_cell_of_the_smallest_id(self):
        entities = {"z": lever(5, "m/Door"), "m": {"from": "gate.gltf", **at(15)}, "other": at(5)}

        self.assertEqual(self.sections(entities, cell_size=10),
                         {"z": "1,0", "m": "1,0", "m/Door": "1,0", "m/Knob": "1,0", "other": "0,0"})

    def test_a_cell_picked_by_hand_wins_over_the_smallest_id(self):
        self.assertEqual(self.sections({"a": lever(5, "b"), "b": {"section": "1,0"}}, cell_size=10),
                         {"a": "1,0", "b": "1,0"})

    def test_a_dangling_parent_causes_no_error_about_cells(self):
        [error] = self.errors({"a": {"parent": "gone", **lever(0, "b")}, "b": at(500)}, cell_size=10)

        self.assertIn('no entity "gone"', error)

    def test_a_reference_into_global_joins_nothing(self):
        entities = self.baked({"a": lever(5, "rules"), "b": lever(500, "rules"), "rules": {}}, cell_size=10)

        self.assertEqual([(entities[id]["section"], entities[id]["components"]["Lever"]["opens"]) for id in "ab"],
                         [("0,0", "rules"), ("50,0", "rules")])

    def test_references_that_cannot_hold_suggest_a_link(self):
        for name, entities in {
            "two cells apart": {"a": lever(5, "b"), "b": at(25)},
            "through a chain": {"a": lever(5, "b"), "b": lever(15, "c"), "c": at(25)},
            "two cells picked by hand": {"a": {"section": "0,0", **lever(5, "b")}, "b": {"section": "1,0"}},
            "out of global": {"a": {"components": {"Lever": {"opens": "b"}}}, "b": at(5)},
            "into a named section": {"a": lever(5, "b"), "b": {"section": "crypt", **at(5)}},
        }.items():
            with self.subTest(name):
                [error] = self.errors(entities, cell_size=10)
                self.assertRegex(error, r"^main.scene.json:[23]: error: .*use a kiln.Link")

    def test_a_link_reaches_any_section(self):
        entities = self.baked({"a": at(5, Lever={"alerts": "b"}), "b": at(500)}, cell_size=10)

        self.assertEqual((entities["b"]["section"], entities["a"]["components"]["Lever"]["alerts"]), ("50,0", "b"))

    def test_an_edit_rewrites_one_section(self):
        entities = {"a": lever(5, "rules"), "b": at(15), "rules": {}}
        self.baked(entities, cell_size=10)
        before = {path.name for path in (self.out / "sections").iterdir()}

        self.baked({**entities, "more_rules": {}}, cell_size=10)

        self.assertEqual(len({path.name for path in (self.out / "sections").iterdir()} - before), 1)
