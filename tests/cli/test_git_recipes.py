"""Runs the shell recipes in the page on version control."""

import os
import re
import subprocess

from git_repository import GitTest
from support import KILN, REPOSITORY, scene


def recipe(start):
    page = (REPOSITORY / "docs/version-control.md").read_text()
    return re.search(rf"^```\n({re.escape(start)}.*?)^```$", page, re.MULTILINE | re.DOTALL)[1]


def lamp(**light):
    return scene({"lamp": {"components": {"Light": light}}})


class Recipes(GitTest):
    def setUp(self):
        super().setUp()
        os.environ["PATH"] = os.path.dirname(KILN) + os.pathsep + os.environ["PATH"]
        self.write("a.scene.json", lamp(intensity=1))
        self.start_repository()

    def test_the_hook_refuses_what_is_not_canonical_or_not_valid(self):
        self.write(".git/hooks/pre-commit", recipe("#!/bin/sh"))
        (self.project / ".git/hooks/pre-commit").chmod(0o755)

        for light, is_formatted, status in (({"intensity": 2}, False, 1), ({"intensty": 2}, True, 1),
                                            ({"intensity": 2}, True, 0)):
            self.write("a.scene.json", lamp(**light))
            if is_formatted:
                self.kiln("fmt", "a.scene.json", "kiln.json", cwd=self.project)
            self.git("commit", "--all", "--message", "Edit", status=status)

    def test_the_summary_of_a_branch(self):
        self.git("switch", "--create", "brighter")
        self.write("a.scene.json", lamp(intensity=2))
        self.commit()

        subprocess.run(["sh", "-c", recipe("git worktree add")], cwd=self.project, check=True, capture_output=True)

        self.assertIn("`Light.intensity` of entity `lamp` changed: `1` → `2`",
                      (self.project / "summary.md").read_text())
        self.assertFalse((self.folder / "base").exists())
