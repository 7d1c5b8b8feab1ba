"""The projects in content/ whose models a script in tools/samples writes."""

import subprocess
import sys

from support import REPOSITORY, KilnTest, files_in

PROJECTS = ("courtyard", "town", "wave")


class SampleContent(KilnTest):
    def test_the_models_are_what_their_script_writes(self):
        for name in PROJECTS:
            with self.subTest(name):
                script = REPOSITORY / f"tools/samples/{name}_models.py"
                subprocess.run([sys.executable, "-B", script, self.folder / name], check=True, timeout=300)
                written, kept = files_in(self.folder / name), files_in(REPOSITORY / "content" / name / "models")
                self.assertEqual([file for file in {*written, *kept} if written.get(file) != kept.get(file)], [])

    def test_the_files_are_in_canonical_form(self):
        files = [file for name in PROJECTS for file in (REPOSITORY / "content" / name).rglob("*.json")]
        self.kiln("fmt", "--check", *files)
