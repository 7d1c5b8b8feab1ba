"""Runs the examples in the README and the docs.

In a project that has the courtyard's models, a page's blocks are taken in order: one that names a file after its
language is written there, and the `kiln` commands of an `sh` block are run. C++ blocks are excerpts of the samples.
"""

import json
import re
import shlex
import shutil
import subprocess

from support import BUILD_DIR, COURTYARD, HAS_VIEWER, REPOSITORY, KilnTest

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
                if line.startswith("kiln ") and (HAS_VIEWER or not line.startswith("kiln view ")):
                    self.kiln(*shlex.split(line, comments=True)[1:], cwd=self.project)
                    commands += 1
        return commands

    def test_every_page_can_be_followed(self):
        for page in PAGES:
            with self.subTest(page.name):
                commands = self.follow(page)
                self.assertTrue(commands or not any(name for _, name, _ in blocks(page)), "its files are never baked")

    def tour(self, *arguments):
        """The lines that the sample prints."""
        tour = subprocess.run([BUILD_DIR / "bin/kiln-tour", *arguments], cwd=self.project, capture_output=True,
                              text=True)
        self.assertEqual((tour.returncode, tour.stderr), (0, ""), tour.stdout)
        return tour.stdout.splitlines()

    def test_the_tour_runs_on_the_readmes_scene(self):
        self.follow(PAGES[0])

        self.assertEqual(self.tour(), ["healed to 51"])

    def test_the_runtime_examples_run_on_their_pages_project(self):
        self.follow(REPOSITORY / "docs/runtime.md")

        *lines, vertices = self.tour("runtime")

        self.assertEqual(lines, ["damaged to 40", "flag 2 above the gate, which heals by 1",
                                 "opens its own door, alerts gate", "found door of copy 42"])
        self.assertRegex(vertices, r"^vertices [1-9]\d*$")

    def test_the_animation_examples_run_on_their_pages_project(self):
        self.follow(REPOSITORY / "docs/animation.md")

        self.assertEqual(self.tour("animation"),
                         ["the torch is 48 cm ahead", "and 65 cm in a bow", "draws level 0 with 4 joints"])

    def test_the_streaming_and_saving_examples_run_on_their_pages_project(self):
        self.follow(REPOSITORY / "docs/streaming.md")

        first, *moves, last = self.tour("streaming")

        self.assertEqual((first, sorted(moves), last), ("+0,0", ["+15,0", "-0,0"], "the chest has 0"))

    def test_the_component_examples_run(self):
        self.assertEqual(self.tour("components"), [
            "has Stunned 1, enabled 0", "team of 2", "walked to 2, waypoints 0", "blown to 5",
            "stopped channel 7, alive 0", "size 2, degrees 20, intensity 1"])

    def test_the_system_examples_run(self):
        self.assertEqual(self.tour("systems"), [
            "total 150, bars 2", "king 48, soldiers 2 of 4, velocity -2.5 -1", "neighbours 2", "heights 2048",
            "morale 24"])
        events = json.loads((self.project / "frame.json").read_text())["traceEvents"]
        self.assertLessEqual({"gravity", "strike", "die"}, {event["name"] for event in events})

    def test_the_bridge_examples_run(self):
        # A bar is a frame behind. The runner faints in the second frame, and is healed at the start of the third.
        self.assertEqual(self.tour("bridge"),
                         ["bar 100, hp 40", "bar 40, hp 0", "bar 0, hp 25", "bar 25, hp 25", "2 soldiers"])

    def test_the_tours_pages_show_its_schema(self):
        declared = set((REPOSITORY / "tools/samples/tour/game.fbs").read_text().splitlines())
        for page in ("README.md", "docs/runtime.md", "docs/components.md"):
            for text in (text for language, _, text in blocks(REPOSITORY / page) if language == "fbs"):
                self.assertLessEqual(set(text.splitlines()), declared, page)

    def test_cpp_examples_are_compiled(self):
        samples = unindented("".join(path.read_text() for path in (REPOSITORY / "tools/samples").rglob("*.?pp")))
        for page in PAGES:
            for text in (text for language, _, text in blocks(page) if language == "cpp"):
                self.assertTrue(unindented(text) in samples, f"{page.name}: not in tools/samples:\n{text}")

    def test_links_lead_to_files(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https:)([^)# ]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
