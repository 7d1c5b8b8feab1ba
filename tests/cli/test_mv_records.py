"""What `kiln mv` records in kiln.json, and what it does without one."""

from moving import MovingTest
from support import named, scene


class Records(MovingTest):
    def moved_after(self, *moves):
        self.write_scene({})
        for old, new in moves:
            self.mv(old, new)
            self.kiln("check", "project", "--strict")
        return self.read("kiln.json")["moved"]

    def test_moves_chain_and_a_path_in_use_again_is_dropped(self):
        self.write("a", "")
        self.assertEqual(self.moved_after("ab", "bc", "cd"), {"a": "b", "b": "c", "c": "d"})
        self.assertEqual(self.moved_after("db"), {"a": "c", "c": "d", "d": "b"})

    def test_a_bake_says_where_a_missing_file_went(self):
        self.write_scene({})
        self.mv("gate.gltf", "kit/door.gltf")
        self.mv("kit", "castle")

        self.assertEqual(self.errors({"a": {"from": "gate.gltf"}}), [
            'main.scene.json:2: error: there is no file "gate.gltf"; "moved" in kiln.json says that it is now '
            '"castle/door.gltf"'])

    def test_a_folder_can_move_back_and_be_emptied(self):
        self.write("a/x", "")
        self.assertEqual(self.moved_after("ab", "ba"), {"b": "a"})
        self.assertEqual(self.moved_after(("a/x", "x")), {"b": "a", "a/x": "x"})

    def test_a_second_folder_of_one_name_is_recorded_by_file(self):
        self.write("a/x", "")
        self.mv("a", "b")
        self.write("a/y", "")
        self.assertEqual(self.moved_after("ac"), {"a": "b", "a/y": "c/y"})

    def test_taking_another_files_old_path_gets_a_warning(self):
        self.write("a", "")
        self.write("other", "")
        self.mv("a", "b")
        self.assertIn('stored under "a" will now find the moved file', self.mv("other", "a").stderr)

    def test_an_empty_folder_is_not_recorded(self):
        self.write("a/x", "")
        self.assertEqual(self.moved_after(("a/x", "x"), "ab"), {"a/x": "x"})

    def test_a_folders_entry_gives_way_where_it_would_lead_to_another_file(self):
        for name in ("a/x", "a/y", "other"):
            self.write(name, "")
        self.assertEqual(self.moved_after(("a/x", "x"), "ab", ("other", "b/x")),
                         {"a/x": "x", "a/y": "b/y", "other": "b/x"})

    def test_taking_an_old_path_in_a_moved_folder_gets_a_warning(self):
        self.write("a/x", "")
        self.write("other", "")
        self.mv("a", "b")
        self.assertIn('"a/x" will now find the moved file, and no longer "b/x"', self.mv("other", "a/x").stderr)
        self.assertEqual(self.read("kiln.json")["moved"], {"other": "a/x"})

    def test_the_record_takes_the_layout_of_its_file(self):
        path = self.write("kiln.json", '{\r\n\t"kiln": 1 // one\r\n}')
        self.mv("gate.gltf", "a.gltf")
        self.assertEqual(path.read_bytes(), b'{\r\n\t"kiln": 1, // one\r\n\t"moved": {"gate.gltf": "a.gltf"}\r\n}')
        path = self.write("kiln.json", '{\n  "kiln": 1\n}\n')
        self.mv("a.gltf", "b.gltf")
        self.assertEqual(path.read_text(), '{\n  "kiln": 1,\n  "moved": {\n    "a.gltf": "b.gltf"\n  }\n}\n')


class WithoutAProjectFile(MovingTest):
    def setUp(self):
        super().setUp()
        (self.project / "kiln.json").unlink()

    def test_paths_that_count_from_another_folder_stop_it(self):
        self.write("in/main.scene.json", scene({"a": {}}, include=["*.layer.json"]))
        self.write("in/a.layer.json", scene({"b": {"parent": "a"}}))
        for arguments in (["in/main.scene.json#a", "c"], ["in/main.scene.json", "."], ["in/a.layer.json", "to/"]):
            self.assert_refused(arguments, "give it as --root")

        self.mv("in/main.scene.json#a", "c", "--root", "in")

        self.assertEqual(self.read("in/a.layer.json"), scene({"b": {"parent": "c"}}))

    def test_a_rename_says_where_it_looked(self):
        self.write("main.scene.json", named("a"))
        self.assertIn("only in and below the current folder", self.mv("main.scene.json#a", "b").stderr)

    def test_one_is_created_only_for_a_given_root(self):
        self.write("in/main.scene.json", scene({"a": {"from": "gate.gltf"}}))

        self.assertIn("no kiln.json to record", self.mv("gate.gltf", "a.gltf").stderr)
        self.assertIn("give it as --root", self.kiln("mv", "project/a.gltf", "project/b.gltf", status=1).stderr)
        self.kiln("mv", "project/a.gltf", "project/b.gltf", "--root", "project")

        self.assertEqual(self.read("kiln.json")["moved"], {"a.gltf": "b.gltf"})
        self.assertIn('"a/Door"', self.dump_text("in/main.scene.json"))
        self.assertIn('"Door"', self.dump_text("b.gltf"))
