"""Drives the kiln command in a temporary folder.

ctest sets KILN (the binary), KILN_BUILD_DIR and KILN_CORPUS. Without them the release build is used, so one file runs
with `python3 -m unittest test_dump` in this folder.
"""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD_DIR = Path(os.environ.get("KILN_BUILD_DIR", REPOSITORY / "build/release")).resolve()
KILN = Path(os.environ.get("KILN", BUILD_DIR / "bin/kiln")).resolve()
HAS_VIEWER = KILN.with_name("kiln-view").is_file()
CORPUS = Path(os.environ.get("KILN_CORPUS", "no-corpus")).resolve()
COURTYARD = REPOSITORY / "content/courtyard"

# By default a sanitizer exits with 1, which would pass for a refusal of bad input.
for _options in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
    os.environ[_options] = os.environ.get(_options, "") + ":exitcode=99"

# No test may touch the user's caches, not even in setUpClass. KilnTest then gives each test a cache of its own.
for _name in [name for name in os.environ if name.startswith(("KILN_CACHE", "KILN_REMOTE"))]:
    del os.environ[_name]
os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(prefix="kiln-test-cache-")
atexit.register(shutil.rmtree, os.environ["XDG_CACHE_HOME"], ignore_errors=True)

needs_corpus = unittest.skipUnless((CORPUS / "expected.json").is_file(), "KILN_CORPUS does not name the glTF corpus")


def scene(entities, **settings):
    """The contents of a scene or layer file."""
    return {"kiln": 1, **settings, "entities": entities}


def named(*ids, **settings):
    """A scene or layer of empty entities."""
    return scene({name: {} for name in ids}, **settings)


def parse_dump(text):
    """The entities of a dump, by id and in its order."""
    return {entity["id"]: entity for entity in map(json.loads, text.split("\n")[:-1])}


def files_in(folder):
    """The bytes of every file below a folder, by relative path."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class KilnTest(unittest.TestCase):
    """Each test has an empty `folder`, in which kiln runs. Sources go in its `project`, baked files in its `out`.

    `default_cache` is where kiln caches unless it is told otherwise. Changes to os.environ last until the test ends.
    """

    maxDiff = None

    def setUp(self):
        temporary = tempfile.TemporaryDirectory(prefix="kiln-test-")
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name).resolve()
        self.project = self.folder / "project"
        self.out = self.folder / "out"
        self.project.mkdir()
        self.default_cache = self.folder / ".cache/kiln"
        environment = mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.default_cache.parent))
        environment.start()
        self.addCleanup(environment.stop)

    def write(self, name, content):
        """Writes bytes or text, or anything else as JSON, to a file of the project. Returns its path."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content)
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def copy_model(self, name, to=None):
        """Copies one of the courtyard's models, such as "gate.glb", into the project."""
        return self.write(to or name, (COURTYARD / "models" / name).read_bytes())

    def kiln(self, *arguments, status=0, **options):
        """Runs kiln and checks its exit status, or that it is one of a tuple. Otherwise as subprocess.run."""
        defaults = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        result = subprocess.run([KILN, *map(str, arguments)], stdin=subprocess.DEVNULL, timeout=900,
                                **{**defaults, **options})
        self.assertIn(result.returncode, status if isinstance(status, tuple) else (status,),
                      f"kiln {' '.join(map(str, arguments))[:200]}\n{result.stderr}")
        return result

    def bake(self, *arguments, **options):
        """Bakes `project` into `out`."""
        return self.kiln("bake", "project", "-o", "out", *arguments, **options)

    def dump(self, *arguments):
        """The entities in `out`, by id."""
        return parse_dump(self.kiln("dump", "out", *arguments).stdout)

    def inspect(self, *arguments):
        return json.loads(self.kiln("inspect", "out", "--json", *arguments).stdout)

    def assert_near(self, actual, expected, tolerance=1e-5, message=None):
        """Compares two lists of numbers."""
        near = len(actual) == len(expected) and all(abs(a - b) <= tolerance for a, b in zip(actual, expected))
        self.assertTrue(near, f"{message or 'values'}: {actual} is not within {tolerance} of {expected}")
