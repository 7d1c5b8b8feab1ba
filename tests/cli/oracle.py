"""The oracle beside the corpus: facts about a glTF file, and the verdict of Khronos's validator on it.

It shares no code with Kiln. Its README defines the fields.
"""

import fcntl
import json
import os
import shutil
import subprocess
import unittest

from support import BUILD_DIR, CORPUS, KilnTest

ORACLE = BUILD_DIR / "oracle"

# The oracle gives six significant digits. This is relative to the largest coordinate in a list or a box.
TOLERANCE = 2e-5


def unavailable(reason):
    """In CI that is a failure, or exports would go unvalidated and nobody would know."""
    return RuntimeError(reason) if os.environ.get("CI") else unittest.SkipTest(reason)


def install_oracle():
    source = CORPUS.parent / "oracle"
    if not (source / "package.json").is_file():
        raise unittest.SkipTest("this needs the oracle folder beside the corpus that KILN_CORPUS names")
    ORACLE.mkdir(exist_ok=True)
    files = {name: (source / name).read_text(encoding="utf-8") for name in ("package.json", "gltf-facts.mjs")}
    installed = ORACLE / "installed.json"
    with open(ORACLE / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # ctest runs several files at once
        if installed.is_file() and json.loads(installed.read_text()) == files:
            return
        for name, text in files.items():
            (ORACLE / name).write_text(text, encoding="utf-8")
        if not shutil.which("npm"):
            raise unavailable("the oracle needs npm")
        try:
            subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts"], cwd=ORACLE, check=True,
                           capture_output=True, timeout=300)
        except subprocess.SubprocessError as error:
            raise unavailable(f"cannot install the oracle: {error}")
        installed.write_text(json.dumps(files))


def facts_of(path):
    """Of one file, or of each in a folder by its name."""
    return json.loads(subprocess.check_output(["node", ORACLE / "gltf-facts.mjs", path]))


def corpus_facts():
    """Of each file of the corpus, by its path there."""
    return json.loads((CORPUS / "expected.json").read_text(encoding="utf-8"))


class OracleTest(KilnTest):
    """Compares the facts of an export with those of what it should equal."""

    @classmethod
    def setUpClass(cls):
        install_oracle()

    def assert_same_extent(self, found, wanted):
        self.assertAlmostEqual(found["area"], wanted["area"], delta=TOLERANCE * wanted["area"])
        self.assertEqual(found["aabb"] is None, wanted["aabb"] is None)
        if wanted["aabb"]:
            found_box, wanted_box = (box["min"] + box["max"] for box in (found["aabb"], wanted["aabb"]))
            self.assert_near(found_box, wanted_box, TOLERANCE * max(map(abs, wanted_box)), "bounds")

    def assert_same_totals(self, found, wanted):
        counts = ("meshInstances", "triangles", "lines", "points")
        self.assertEqual({count: found[count] for count in counts}, {count: wanted[count] for count in counts})
        self.assert_same_extent(found, wanted)

    def assert_same_geometry(self, facts, expected):
        self.assertEqual(facts["validator"]["errorCodes"], {})
        found, wanted = facts["scene"], expected["scene"]
        self.assert_same_totals(found["rigid"], wanted["rigid"])
        self.assertEqual(found["skinned"] is None, wanted["skinned"] is None)
        if wanted["skinned"]:
            self.assert_same_totals(found["skinned"], wanted["skinned"])
            self.assert_same_extent(found["skinned"]["restPose"], wanted["skinned"]["restPose"])
