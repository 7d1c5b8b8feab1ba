"""`kiln init --git`, in real repositories."""

import os
import shutil
from unittest import mock

import support
from git_repository import GitTest
from support import KILN, files_in, named

LINES = [f"{pattern} diff=kiln merge=kiln" for pattern in
         ("*.scene.json", "*.layer.json", "*.prefab.json", "*.blob.json", "kiln.json")]
LINES += ["*.gltf diff=kiln", "*.glb diff=kiln"]


class InitGit(GitTest):
    def setUp(self):
        super().setUp()
        self.write("kiln.json", {"kiln": 1})
        self.attributes = self.project / ".gitattributes"

    def setting(self, key):
        return self.git("config", "--local", key).rstrip("\n")

    def attributes_of(self, path):
        lines = self.git("check-attr", "--all", path).splitlines()
        return dict(line.split(": ")[1:] for line in lines)

    def assert_diffs_by_meaning(self, folder):
        (folder / "a.scene.json").write_text('{"kiln": 1, "entities": {"gate": {}}}')
        self.git("add", "a.scene.json", cwd=folder)
        self.assertIn("\n+ entity gate: {}\n", self.git("diff", "--cached", cwd=folder))

    def test_it_sets_up_both_drivers_in_the_repository_only(self):
        os.environ["PATH"] = f"{KILN.parent}:{os.environ['PATH']}"
        self.git("init")

        self.kiln("init", "--git", "project")

        self.assertEqual(self.setting("diff.kiln.command"), "kiln diff --git-driver --")
        self.assertEqual(self.setting("merge.kiln.driver"), "kiln merge %O %A %B --marker-size %L --name %P")
        self.assertEqual(self.setting("merge.kiln.recursive"), "binary")
        self.assertEqual(self.attributes.read_text().splitlines(), LINES)
        self.assertEqual(files_in(self.home), {})

    def test_a_second_run_changes_nothing(self):
        self.start_repository()
        files = files_in(self.project)
        written = (self.project / ".git/config").stat().st_mtime_ns

        result = self.kiln("init", "--git", "project")

        self.assertIn("Git is set up already", result.stderr)
        self.assertEqual((files_in(self.project), (self.project / ".git/config").stat().st_mtime_ns), (files, written))

    def test_it_keeps_line_ends_and_ends_the_last_line(self):
        self.write(".gitattributes", "* text=auto\r\n*.png binary")
        self.start_repository()

        self.assertEqual(self.attributes.read_bytes().decode(),
                         "\r\n".join(["* text=auto", "*.png binary", *LINES, ""]))

    def test_models_stay_in_lfs_whichever_came_first(self):
        self.start_repository()
        self.write(".gitattributes", self.attributes.read_text() + "*.glb filter=lfs diff=lfs merge=lfs -text\n")

        self.kiln("init", "--git", "project")

        self.assertEqual(self.attributes_of("a.glb"),
                         {"filter": "lfs", "diff": "kiln", "merge": "lfs", "text": "unset"})
        self.assertEqual(len(self.attributes.read_text().splitlines()), len(LINES) + 2)

    def test_later_lines_with_other_patterns_yield_unless_they_are_exceptions(self):
        self.start_repository()
        self.write(".gitattributes", self.attributes.read_text() + "models/*.glb filter=lfs diff=lfs\n"
                   "*.json merge=union\n")
        self.kiln("init", "--git", "project")
        self.write(".gitattributes", self.attributes.read_text() + "made/*.scene.json -diff\n")

        self.assertIn("Git is set up already", self.kiln("init", "--git", "project").stderr)
        self.assertEqual(self.attributes_of("models/a.glb"), {"filter": "lfs", "diff": "kiln"})
        self.assertEqual(self.attributes_of("a.scene.json"), {"diff": "kiln", "merge": "kiln"})
        self.assertEqual(self.attributes_of("made/a.scene.json"), {"diff": "unset", "merge": "kiln"})

    def test_attributes_in_utf_16_are_left_alone(self):
        text = "*.png binary\r\n".encode("utf-16")
        self.write(".gitattributes", text)

        self.assertIn("save that as UTF-8", self.kiln("init", "--git", "project", status=1).stderr)
        self.assertEqual(self.attributes.read_bytes(), text)

    def test_a_project_in_a_subfolder_claims_only_its_own_files(self):
        self.git("init", cwd=self.folder)

        self.kiln("init", "--git", cwd=self.project)

        self.assert_diffs_by_meaning(self.project)
        self.assertEqual(self.attributes_of("../other.scene.json"), {})

    def test_it_works_in_a_linked_worktree(self):
        self.git("init")
        self.commit()
        self.git("worktree", "add", "../linked")

        self.kiln("init", "--git", "linked")

        self.assert_diffs_by_meaning(self.folder / "linked")

    def test_outside_a_repository_it_writes_the_attributes_and_says_what_is_left(self):
        result = self.kiln("init", "--git", "project")

        self.assertIn("not in a git repository, so the drivers are not set up; run `git init`", result.stderr)
        self.assertEqual(self.attributes.read_text().splitlines(), LINES)
        self.assertFalse((self.project / ".git").exists())

    def test_a_program_that_is_not_the_paths_kiln_goes_by_its_quoted_path(self):
        program = self.folder / "it's 100%O $mine/kiln"
        program.parent.mkdir()
        shutil.copy(KILN, program)
        os.environ["PATH"] = f"{KILN.parent}:{os.environ['PATH']}"
        self.git("init")

        with mock.patch.object(support, "KILN", program):
            self.kiln("init", "--git", "project")

        self.assertEqual(self.setting("merge.kiln.driver").split(" merge ")[0],
                         f"'{self.folder}/it'\\''s 100%%O $mine/kiln'")
        self.assert_diffs_by_meaning(self.project)

    def test_without_git_it_fails(self):
        os.environ["PATH"] = str(self.home)

        self.assertIn("cannot run git", self.kiln("init", "--git", "project", status=1).stderr)

    def test_a_locked_config_is_reported(self):
        self.git("init")
        self.write(".git/config.lock", "")

        self.assertIn("could not lock config", self.kiln("init", "--git", "project", status=1).stderr)

    def test_plain_init_leaves_git_alone(self):
        self.write("a.scene.json", named("gate"))
        self.git("init")

        self.kiln("init", "project")

        self.assertFalse(self.attributes.exists())
        self.git("config", "diff.kiln.command", status=1)
