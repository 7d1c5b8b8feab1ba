"""Runs the examples in the README and the docs.

In a project that has the courtyard's models, a page's blocks are taken in order: one that names a file after its
language is written there, and the `kiln` commands of an `sh` block are run. C++ blocks are excerpts of the samples.
"""

import re
import shlex
import shutil
import subprocess

from support import BUILD_DIR, COURTYARD, REPOSITORY, KilnTest

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def blocks(page):
    """Each fenced block as (language, file name, text)."""
    return re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def unindented(text):
    return "\n".join(line.strip() for line in text.splitlines())


class Docs(KilnTest):
    def follow(self, page):
        """Returns how many commands ran."""
        shutil.rmtree(self.project)
        shutil.copytree(COURTYARD / "models", self.project / "models")
        commands = 0
        for language, name, text in blocks(page):
            if name:
                self.write(name, text)
            for line in text.splitlines() if language == "sh" else []:
                if line.startswith("kiln "):
                    self.kiln(*shlex.split(line, comments=True)[1:], cwd=self.project)
                    commands += 1
        return commands

    def test_every_page_can_be_followed(self):
        for page in PAGES:
            with self.subTest(page.name):
                commands = self.follow(page)
                self.assertTrue(commands or not any(name for _, name, _ in blocks(page)), "its files are never baked")

    def test_the_tour_runs_on_the_readmes_scene(self):
        self.follow(PAGES[0])

        tour = subprocess.run([BUILD_DIR / "bin/kiln-tour"], cwd=self.project, capture_output=True, text=True)

        self.assertRegex(tour.stdout, r"^healed to 51\ndamaged to 40, roots 1, vertices [1-9]\d*\n$", tour.stderr)

    def test_cpp_examples_are_compiled(self):
        samples = unindented("".join(path.read_text() for path in (REPOSITORY / "tools/samples").rglob("*.cpp")))
        for page in PAGES:
            for text in (text for language, _, text in blocks(page) if language == "cpp"):
                self.assertTrue(unindented(text) in samples, f"{page.name}: not in tools/samples:\n{text}")

    def test_links_lead_to_files(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https:)([^)# ]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
