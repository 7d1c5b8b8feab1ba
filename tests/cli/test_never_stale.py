"""After any edits, an incremental bake equals a clean one: in its status, its output and its diagnostics.

KILN_SEED and KILN_EDITS set the run. A failure lists the edits, and the same seed repeats them.
"""

import json
import os
import shutil
import subprocess
import time
from random import Random

from cache_server import Nginx, needs_nginx
from random_edits import Checkout
from support import BUILD_DIR, KILN, KilnTest, files_in
from varied_project import plain_project, probed_project

SEED = int(os.environ.get("KILN_SEED", 1))
EDITS = int(os.environ.get("KILN_EDITS", 150))


class NeverStale(KilnTest):
    server = None

    def bake_checkout(self, command, checkout, output, *options):
        state = checkout.state
        inputs = [f"project/{path}" for path in state.selection] or ["project"]
        target = ["--target", state.target] if state.target else []
        result = subprocess.run([command, "bake", *inputs, "--root", "project", "-o", output, "--json", *target,
                                 *options], cwd=checkout.folder, capture_output=True, text=True, timeout=120)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return {"status": result.returncode, **json.loads(result.stdout)}

    def compare_bakes(self, command, checkout, random):
        """Returns the report of the incremental bake."""
        out, clean = checkout.folder / "out", self.folder / "clean"
        before = files_in(out)
        strict = ["--strict"] if random.random() < 0.02 else []
        # With a server, machines take turns, and so each needs what the others have stored.
        machine = random.choice(["steps", "steps 2", f"steps {random.random()}"]) if self.server else "steps"
        shared = ["--remote-cache", self.server.url] if self.server else []
        actual = self.bake_checkout(command, checkout, "out", "--cache", self.folder / machine, *shared, *strict,
                                    "-j", random.choice("124"))
        expected = self.bake_checkout(command, checkout, clean, "--no-cache", *strict)

        self.assertEqual({**actual, "steps": None}, {**expected, "steps": None})
        self.assertEqual(expected["steps"]["cached"], 0)
        files, right = files_in(out), files_in(clean) if expected["ok"] else before
        self.assertEqual(sorted(name for name in files | right if files.get(name) != right.get(name)), [])
        shutil.rmtree(clean, ignore_errors=True)
        return actual

    def interlude(self, command, checkout, random):
        """What else may use the cache between two bakes. Returns what it was."""
        cache = self.folder / "steps"
        chance = random.random()
        if chance < 0.03:
            size = sum(path.stat().st_size for path in cache.rglob("*") if path.is_file())
            self.kiln("cache", "trim", "--cache", cache, "--cache-size", random.randrange(size + 1))
            return "trim the cache"
        if chance < 0.07:
            self.bake_checkout(command, checkout, "other out", "--cache", cache)
            return "bake into another folder"
        if chance < 0.1:
            subprocess.run([command, "check", "project", "--cache", cache], cwd=checkout.folder, capture_output=True)
            return "check"
        if chance < 0.12:
            # Kiln does not trust the times of a file that has just changed, which would hide faults in its use of them.
            time.sleep(1.1)
            return "wait"
        return "bake"

    def edit_and_compare(self, command, project, edits, favoured=""):
        random = Random(SEED)
        checkout = Checkout(self.folder / "clone", project, random, favoured)
        log, reports = ["the first bake"], []
        while len(reports) <= edits:
            try:
                reports.append(self.compare_bakes(command, checkout, random))
            except AssertionError as failure:
                raise AssertionError("\n".join([f"with KILN_SEED={SEED}, after:", *log, str(failure)])) from None
            if reports[-1]["ok"]:
                checkout.history.append(checkout.state)
            self.assertTrue(checkout.history, reports[-1])
            quoted = [place["file"] for diagnostic in reports[-1]["diagnostics"]
                      if reports[-1]["ok"] or diagnostic["severity"] == "error"
                      for place in [diagnostic, *diagnostic.get("notes", [])]]
            if not reports[-1]["ok"] and random.random() < 0.6:
                log.append(checkout.mend())
            elif quoted and random.random() < (0.08 if reports[-1]["ok"] else 0.7):
                log.append(checkout.restyle(random.choice(quoted)) if random.random() < 0.7 else checkout.shift())
            else:
                log.append("; ".join(checkout.edit() for _ in range(random.choice([1, 1, 1, 2, 3]))))
            log[-1] += "; " + self.interlude(command, checkout, random)

        # Bakes that all failed, or used no cache, would agree too. About half are meant to fail.
        self.assertGreater(sum(report["ok"] for report in reports), len(reports) / 4)
        self.assertGreater(sum(bool(report["diagnostics"]) for report in reports), len(reports) / 2)
        cached, run = (sum(report["steps"][key] for report in reports) for key in ("cached", "run"))
        self.assertGreater(cached, run)

    def test_with_built_in_steps(self):
        self.edit_and_compare(KILN, plain_project, EDITS)

    def test_with_custom_bakers(self):
        self.edit_and_compare(BUILD_DIR / "bin/kiln-probe", probed_project, EDITS // 2, favoured="probe")

    @needs_nginx
    def test_with_a_shared_cache(self):
        self.server = Nginx(self)
        self.edit_and_compare(BUILD_DIR / "bin/kiln-probe", probed_project, EDITS // 4)
