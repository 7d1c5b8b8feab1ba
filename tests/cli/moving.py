"""A project for tests of `kiln mv`."""

import json

from authoring import SCHEMA, AuthoringTest
from support import files_in


def lever(**fields):
    return {"components": {"Lever": fields}}


def prefab(source=None, **keys):
    return {"kiln": 1, **({"from": source} if source else {}), **keys}


class MovingTest(AuthoringTest):
    def setUp(self):
        super().setUp()
        self.write("game.fbs", SCHEMA + "table Map (blob) { files: [kiln.Asset]; marks: [kiln.Link]; name: string; }")

    def read(self, name):
        return json.loads((self.project / name).read_text())

    def mv(self, *arguments, **options):
        return self.kiln("mv", *arguments, cwd=self.project, **options)

    def dump_text(self, scene="main.scene.json"):
        self.bake("--strict")
        return self.kiln("dump", "out", "--scene", scene).stdout

    def assert_renames_only(self, arguments, old, new):
        """The project bakes without a warning afterwards, to the same entities with `new` for `old`."""
        before = self.dump_text()
        result = self.mv(*arguments)
        self.assertEqual(result.stderr, "")
        self.assertCountEqual(self.dump_text().splitlines(), before.replace(old, new).splitlines())
        return result

    def assert_refused(self, arguments, message):
        before = files_in(self.project), sorted(self.project.rglob("*"))
        self.assertIn(message, self.mv(*arguments, status=1).stderr)
        self.assertEqual((files_in(self.project), sorted(self.project.rglob("*"))), before)
