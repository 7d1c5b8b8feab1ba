"""`kiln diff` as the driver of real `git diff`."""

import json

from git_repository import GitTest
from gltf_models import TRIANGLE, as_glb, gate
from support import named, scene


def orc(hp):
    return scene({"orc": {"components": {"Health": {"hp": hp}}}})


class GitDriver(GitTest):
    def setUp(self):
        super().setUp()
        self.write("a.scene.json", orc(30))
        self.start_repository()

    def test_an_edit_in_the_working_tree_and_in_history(self):
        self.write("a.scene.json", orc(50))
        expected = "kiln diff a.scene.json\n~ entity orc\n    ~ Health.hp: 30 -> 50\n"

        self.assertEqual(self.git("diff"), expected)
        self.commit()
        self.assertEqual(self.git("show", "--ext-diff", "--format="), expected)

    def test_added_and_deleted_files_with_awkward_names(self):
        self.git("rm", "a.scene.json")
        self.write("--json é.scene.json", named("gate"))
        self.git("add", "--all")

        self.assertEqual(self.git("diff", "--cached", "--no-renames").splitlines(), [
            "kiln diff --json é.scene.json", "+ file", "+ entity gate: {}",
            "kiln diff a.scene.json", "- file", '- entity orc: {"components": {"Health": {"hp": 30}}}'])

    def test_a_renamed_file(self):
        self.git("mv", "a.scene.json", "b.scene.json")

        self.assertEqual(self.git("diff", "--cached"),
                         "kiln diff b.scene.json (renamed from a.scene.json)\nThe content is the same\n")

    def test_a_new_mode(self):
        (self.project / "a.scene.json").chmod(0o755)

        self.assertEqual(self.git("diff"), "kiln diff a.scene.json (mode 100644 -> 100755)\nThe content is the same\n")

    def test_it_says_if_only_comments_or_layout_changed(self):
        self.write("a.scene.json", "// The lair\n" + json.dumps(orc(30), indent=2))

        self.assertEqual(self.git("diff"), "kiln diff a.scene.json\nOnly comments or layout changed\n")

    def test_a_side_that_does_not_parse_is_shown_by_lines_and_git_goes_on(self):
        self.write("a.scene.json", '{"kiln": 1,\n oops \x1b[2J\n')
        self.write("kiln.json", {"kiln": 1, "bake": ["a.scene.json"]})

        output = self.git("diff")

        self.assertIn("b/a.scene.json:2:2: error:", output)
        self.assertIn("\n+ oops \\u001b[2J\n", output)
        self.assertNotIn("\x1b", output)
        self.assertIn("kiln diff kiln.json\n", output)

    def test_a_binary_model(self):
        document = gate()
        self.write("gate.glb", as_glb(document))
        self.commit()
        document["nodes"][2]["name"] = "Handle"
        self.write("gate.glb", as_glb(document))

        self.assertEqual(self.git("diff"), 'kiln diff gate.glb\n~ node Handle: renamed from "Knob"\n')

    def test_a_model_whose_buffer_is_a_file_of_its_own(self):
        document = gate()
        document["buffers"][0]["uri"] = "gate.bin"
        self.write("gate.bin", TRIANGLE)
        self.write("gate.gltf", document)
        self.commit()
        document["nodes"][1]["translation"] = [2, 0, 0]
        self.write("gate.gltf", document)

        self.assertEqual(self.git("diff").splitlines(), [
            "kiln diff gate.gltf", "~ node Door", "    ~ position: [1, 0, 0] -> [2, 0, 0] (moved)",
            'a/gate.gltf: warning: the data in "gate.bin" was not compared, since it is a file of its own'])

    def test_lfs_pointers(self):
        pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize {}\n"
        self.write("gate.glb", pointer.format("a" * 64, 100))
        self.commit()

        self.write("gate.glb", pointer.format("b" * 64, 250))
        self.assertRegex(self.git("diff"), r"(?s)size: 100 -> 250\n.*run `git lfs pull`")
        self.write("gate.glb", as_glb(gate()))
        self.assertRegex(self.git("diff"), r"(?s)a/gate.glb: error: this is a Git LFS pointer.*\nThe bytes differ")

    def test_an_unmerged_path(self):
        result = self.kiln("diff", "--git-driver", "--", "a.scene.json")

        self.assertEqual(result.stdout, "kiln diff a.scene.json (unmerged)\n")

    def test_another_number_of_arguments_is_wrong_usage(self):
        self.assertIn("1, 7 or 9 arguments, not 2", self.kiln("diff", "--git-driver", "a", "b", status=2).stderr)
