"""`kiln generate`."""

import os

from support import KilnTest

SCHEMA = 'include "kiln.fbs";\nnamespace game;\ntable Health (component) { %s }\n'


class Generate(KilnTest):
    def test_a_header_is_written_only_when_it_would_change(self):
        header = self.out / "game.hpp"
        self.write("game.fbs", SCHEMA % "hp: float;")
        self.assertEqual(self.kiln("generate", "project", "-o", "out").stdout, "")
        self.assertIn("struct Health {", header.read_text())

        os.utime(header, (1000, 1000))
        self.kiln("generate", "project", "-o", "out")
        self.assertEqual(header.stat().st_mtime, 1000)

        self.write("game.fbs", SCHEMA % "hp: float; armor: int;")
        self.kiln("generate", "project", "-o", "out")
        self.assertIn("armor", header.read_text())

    def test_json_schemas_come_with_the_headers_and_only_those_that_change_are_written(self):
        self.write("game.fbs", SCHEMA % "hp: float;")
        self.assertEqual(self.kiln("generate", "project", "-o", "out").stderr,
                         "1 header and 5 JSON Schemas up to date in out\n")
        for path in self.out.iterdir():
            os.utime(path, (1000, 1000))

        self.write("game.fbs", SCHEMA % "hp: float; armor: int;")
        self.kiln("generate", "project", "-o", "out")
        self.assertEqual([path.name for path in self.out.iterdir() if path.stat().st_mtime == 1000],
                         ["blob.schema.json"])

    def test_only_the_named_schema_and_below_the_root(self):
        path = self.write("schemas/game.fbs", SCHEMA % "")
        self.write("schemas/other.fbs", 'include "kiln.fbs";\ntable Other (component) {}\n')
        self.kiln("generate", path, "--root", "project", "-o", "out")
        self.assertEqual(list(self.out.rglob("*.hpp")), [self.out / "schemas/game.hpp"])
        self.assertIn('"Health"', (self.out / "scene.schema.json").read_text())
        self.assertNotIn("Other", (self.out / "scene.schema.json").read_text())

    def test_a_bad_schema_is_placed_and_writes_nothing(self):
        self.write("game.fbs", SCHEMA % "hp: flaot;")
        self.assertRegex(self.kiln("generate", "project", "-o", "out", status=1).stderr, r"game\.fbs:3:\d+: error: ")
        self.assertFalse(self.out.exists())
