"""A real git repository around the test's project, with none of the user's configuration."""

import os
import shutil
import subprocess
import unittest

from support import KilnTest


@unittest.skipUnless(shutil.which("git"), "git is not installed")
class GitTest(KilnTest):
    def setUp(self):
        super().setUp()
        for name in [name for name in os.environ if name.startswith("GIT_")]:
            del os.environ[name]
        self.home = self.folder / "home"
        self.home.mkdir()
        os.environ.update(HOME=str(self.home), XDG_CONFIG_HOME=str(self.home), GIT_CONFIG_NOSYSTEM="1",
                          GIT_CONFIG_GLOBAL=str(self.home / "config"), GIT_CEILING_DIRECTORIES=str(self.folder.parent))
        for role in ("AUTHOR", "COMMITTER"):
            os.environ.update({f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.invalid"})

    def git(self, *arguments, status=0, cwd=None):
        """Runs git in `project`, checks its exit status, and returns its output."""
        result = subprocess.run(["git", *map(str, arguments)], cwd=cwd or self.project, stdin=subprocess.DEVNULL,
                                capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, status, f"git {arguments}\n{result.stdout}{result.stderr}")
        return result.stdout

    def start_repository(self):
        """Makes `project` a repository that uses Kiln's drivers, with one commit."""
        self.write("kiln.json", {"kiln": 1})
        self.git("init", "--initial-branch", "main")
        self.kiln("init", "--git", "project")
        self.commit()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--message", "Edit")
