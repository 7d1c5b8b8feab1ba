"""A project for the tests of the caches, and the check that they all make: the output is that of a clean bake."""

import json
import os
import shutil
import subprocess

from support import COURTYARD, KILN, KilnTest, files_in, scene


class CachedProjectTest(KilnTest):
    """`clean` holds the files of a bake without caches."""

    def setUp(self):
        super().setUp()
        shutil.copytree(COURTYARD, self.project, dirs_exist_ok=True)
        settings = json.loads((self.project / "kiln.json").read_text())
        self.write("kiln.json", {**settings, "bake": ["*.scene.json"]})
        self.bake_clean()

    def bake_clean(self):
        self.kiln("bake", "project", "-o", "clean", "--no-cache")
        self.clean = files_in(self.folder / "clean")

    def add_scenes(self, count):
        for number in range(count):
            rocks = {f"rock{row}": {"components": {"Transform": {"position": [number, row, 0]}}} for row in range(20)}
            self.write(f"field{number}.scene.json", scene(rocks))
        self.bake_clean()

    def start(self, *arguments, out="out", wrapper=(), **environment):
        """Starts a bake into an empty folder, so that nothing comes from an earlier output."""
        shutil.rmtree(self.folder / out, ignore_errors=True)
        command = [*wrapper, KILN, "bake", "project", "-o", out, "--json", *arguments]
        process = subprocess.Popen(list(map(str, command)), cwd=self.folder, env={**os.environ, **environment},
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        process.out = self.folder / out
        return process

    def finish(self, process, warning=None):
        """Checks the output, and that there is no diagnostic but one that matches `warning`. Returns the steps run."""
        output, errors = process.communicate(timeout=120)
        self.assertEqual(process.returncode, 0, output + errors)
        self.printed = output + errors
        report = json.loads(output)
        self.assertEqual([found["severity"] for found in report["diagnostics"]], ["warning"] if warning else [], output)
        if warning:
            self.assertRegex(report["diagnostics"][0]["message"], warning)
        self.assertTrue(files_in(process.out) == self.clean, "the output is not that of a clean bake")
        return report["steps"]["run"]

    def steps_run(self, *arguments, warning=None, **options):
        return self.finish(self.start(*arguments, **options), warning)


def damage_each(paths):
    """In a different way from one file to the next."""
    contents = [path.read_bytes() for path in paths]
    for number, (path, content) in enumerate(zip(paths, contents)):
        middle = len(content) // 2
        flipped = content[:middle] + bytes(byte ^ 1 for byte in content[middle:middle + 1]) + content[middle + 1:]
        path.write_bytes([flipped, content[:middle], b"", contents[number - 1], content + b"more"][number % 5])
