"""For tests in which several machines bake one project. Each has a clone and a local cache of its own."""

import itertools
import json
import os
import shutil

import golden
import running
from cache_server import Nginx, needs_nginx
from support import KilnTest

TOKEN = "s3cr3t"
HEAVY_KINDS = ("cook model", "cook texture", "cook assets")


def heavy_steps(report):
    """Those that ran, as sorted (kind, subject)."""
    return sorted((step["kind"], step["subject"]) for step in report["explain"] if step["kind"] in HEAVY_KINDS)


@needs_nginx
class DividedBakeTest(KilnTest):
    def setUp(self):
        super().setUp()
        self.server = Nginx(self, token=TOKEN)
        self.machines = (self.folder / f"machine{number}" for number in itertools.count())

    def start(self, *arguments, **environment):
        """Starts a bake on a new machine, whose folder is the process's `machine`."""
        machine = next(self.machines)
        shutil.copytree(self.project, machine / "project")
        process = running.start(self, "bake", "project", "--cache", "cache", "--remote-cache", self.server.url,
                                "--json", "--explain", *arguments, cwd=machine,
                                env={**os.environ, "KILN_REMOTE_CACHE_TOKEN": TOKEN, **environment})
        process.machine = machine
        return process

    def finish(self, process, status=0):
        """Returns its report."""
        output, errors = process.communicate(timeout=running.PATIENCE)
        self.assertEqual(process.returncode, status, errors)
        self.assertNotIn(TOKEN, output + errors)
        return json.loads(output)

    def finish_golden(self, process, warning=None):
        """Checks the output, and that there is no diagnostic but one that matches `warning`. Returns the report."""
        report = self.finish(process)
        found = report["diagnostics"]
        self.assertEqual([one["severity"] for one in found], ["warning"] if warning else [], found)
        if warning:
            self.assertRegex(found[0]["message"], warning)
        self.assertEqual(golden.hash_of(process.machine / "out"), golden.expected_hash())
        return report

    def bake_alone(self, status=0):
        """The report of a bake with no cache."""
        return json.loads(self.bake("--no-cache", "--json", "--explain", status=status).stdout)
