"""Runs `kiln diff`, and gives its changes in a form that is short to write."""

import json

from support import KilnTest


def brief(change):
    """Such as ("changed entity orc Health.hp", 30, 50). A value that is absent is left out."""
    place = ".".join(change[key] for key in ("component", "field") if key in change)
    words = [change.get("file"), change["kind"], change["subject"], change.get("id"), place]
    return (" ".join(filter(None, words)), *(change[key] for key in ("before", "after") if key in change))


class DiffTest(KilnTest):
    def report(self, *arguments, status=1):
        return json.loads(self.kiln("diff", "--json", *arguments, status=status).stdout)

    def changes(self, before, after, status=1):
        """Between two contents, in files whose names tell nothing."""
        report = self.report(self.write("old", before), self.write("new", after), status=status)
        return [brief(change) for change in report["changes"]]

    def assert_same(self, before, after):
        self.assertEqual(self.changes(before, after, status=0), [])

    def output(self, before, after, *arguments, **options):
        return self.kiln("diff", self.write("old", before), self.write("new", after), *arguments, status=1,
                         **options).stdout
