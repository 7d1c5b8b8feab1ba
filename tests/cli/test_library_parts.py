"""Within a library, each folder includes only from itself and from those that its CMakeLists.txt lists before it."""

import re
import unittest

from support import REPOSITORY


def includes_from_later_parts(library):
    listed = re.search(r"foreach\(part ([\w ]+)\)", (REPOSITORY / library / "CMakeLists.txt").read_text())
    parts = listed.group(1).split()
    for source in sorted((REPOSITORY / library / "src").rglob("*.[ch]pp")):
        name = source.relative_to(REPOSITORY / library / "src")
        later = parts[parts.index(name.parts[0]) + 1:]
        for header in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
            if header.partition("/")[0] in later:
                yield f"{name} includes {header}"


class LibraryParts(unittest.TestCase):
    def test_the_runtimes_depend_one_way(self):
        self.assertEqual(list(includes_from_later_parts("runtime")), [])

    def test_the_bakers_depend_one_way(self):
        self.assertEqual(list(includes_from_later_parts("baker")), [])
