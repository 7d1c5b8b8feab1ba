"""The projects in content/."""

import subprocess
import sys

from support import REPOSITORY, KilnTest, files_in

WITH_MODELS = ("courtyard", "town", "wave")


class SampleContent(KilnTest):
    def test_the_models_are_what_their_script_writes(self):
        for name in WITH_MODELS:
            with self.subTest(name):
                script = REPOSITORY / f"tools/samples/{name}_models.py"
                subprocess.run([sys.executable, "-B", script, self.folder / name], check=True, timeout=300)
                written, kept = files_in(self.folder / name), files_in(REPOSITORY / "content" / name / "models")
                self.assertEqual([file for file in {*written, *kept} if written.get(file) != kept.get(file)], [])

    def test_the_files_are_in_canonical_form(self):
        self.kiln("fmt", "--check", *(REPOSITORY / "content").rglob("*.json"))
