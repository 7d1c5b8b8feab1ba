"""Runs kiln merge on texts, and takes its results apart."""

import json
import re
import subprocess
from dataclasses import dataclass

from support import KILN, KilnTest

SCHEMA = """
include "kiln.fbs";
table Health (component) { hp: float = 100; armor: int; }
table Lever (component) { opens: kiln.Link; sound: kiln.Name; }
table Waypoint (component, buffer) { position: kiln.Vec3; wait: float; }
"""

MARKED = re.compile(r"^<{7} ours\n(.*?)^={7}\n(.*?)^>{7} theirs\n", re.MULTILINE | re.DOTALL)


def canonical(document):
    """The design's layout, for a scene or a prefab whose other keys are in order already."""

    def lines(value, key, depth):
        is_block = key in ("file", "entities", "entity", "components", "overrides", "override")
        if not is_block or not value:
            return json.dumps(value)
        inner = {"entities": "entity", "overrides": "override", "components": "component", "override": "component"}
        order = ["kiln", "from", "parent", "section", "static", "renamed_from", "components", "overrides", "entities"]
        names = sorted(value) if key in inner else sorted(value, key=order.index)
        members = [f"{json.dumps(name)}: {lines(value[name], inner.get(key, name), depth + 1)}" for name in names]
        return "{\n" + ",\n".join("  " * (depth + 1) + member for member in members) + "\n" + "  " * depth + "}"

    return lines(document, "file", 0) + "\n"


@dataclass
class Merged:
    text: str
    messages: list

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def hunks(self):
        return MARKED.findall(self.text)

    def keep(self, choose):
        """The text without markers. `choose` gives 0 for ours or 1 for theirs, for each conflict in turn."""
        return MARKED.sub(lambda match: match.group(1 + choose()), self.text)

    def side(self, number):
        return json.loads(self.keep(lambda: number))


class MergeTest(KilnTest):
    def write_versions(self, *versions):
        for name, version in zip(("base", "ours", "theirs"), versions):
            self.write(name, version if isinstance(version, (str, bytes)) else canonical(version))

    def merge(self, base, ours, theirs, *options):
        self.write_versions(base, ours, theirs)
        result = subprocess.run([KILN, "merge", "base", "ours", "theirs", "-o", "-", *options], cwd=self.project,
                                capture_output=True, encoding="utf-8", timeout=300)
        merged = Merged(result.stdout, [line.split(": ", 2)[2] for line in result.stderr.splitlines()])
        self.assertEqual(result.returncode, 1 if merged.hunks else 0, result.stderr)
        if not options:
            self.assertEqual(bool(merged.messages), bool(merged.hunks), result.stderr)
        return merged

    def clean(self, base, ours, theirs):
        """Merges both ways round, and expects one result and no conflict."""
        merged = self.merge(base, ours, theirs)
        self.assertEqual(merged.messages, [], merged.text)
        self.assertEqual(self.merge(base, theirs, ours).text, merged.text)
        return merged

    def conflict(self, base, ours, theirs, *messages):
        """Expects these sentences, and that the options agree with the markers whichever side is ours."""
        merged = self.merge(base, ours, theirs)
        self.assertEqual(merged.messages, list(messages), merged.text)
        self.assertEqual(self.merge(base, ours, theirs, "--ours").text, merged.keep(lambda: 0))
        self.assertEqual(self.merge(base, theirs, ours, "--ours").text, merged.keep(lambda: 1))
        return merged
