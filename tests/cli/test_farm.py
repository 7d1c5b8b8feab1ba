"""--farm, with a real Dask scheduler and workers, in a network namespace that has only loopback."""

import collections
import json
import os
import signal
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

import golden
from cache_server import unused_port
from dask_cluster import PYTHON, Cluster, leave_the_network, make_certificate
from divided_bake import HEAVY_KINDS, TOKEN, DividedBakeTest, heavy_steps
from gltf_models import model
from running import wait_until
from support import BUILD_DIR, KILN, scene

ANOTHER_VERSION = BUILD_DIR / "bin/kiln-probe"


def setUpModule():
    leave_the_network()


def workers_in(report):
    """How many heavy steps each has run. None stands for the bake's own machine."""
    return collections.Counter(step.get("worker") for step in report["explain"] if step["kind"] in HEAVY_KINDS)


class FarmTest(DividedBakeTest):
    def setUp(self):
        super().setUp()
        golden.write_project(self.project)

    def start_on(self, address, *arguments, **environment):
        environment.setdefault("KILN_PYTHON", PYTHON)
        return self.start("-o", "out", "--strict", "--farm", address, *arguments, **environment)

    def start_on_farm(self, **environment):
        """With more patience than a busy machine can use up."""
        return self.start_on(self.cluster.address, "--farm-wait", 100, "--remote-wait", 100, **environment)

    def script(self, name, program=KILN):
        """A job may outlive its bake, so its cache is not in the test's folder."""
        return f'KILN_CACHE="{self.cluster.folder}/{self.folder.name}-{name}" exec "{program}" "$@"'

    def equip(self, *names, program=KILN):
        for name in names:
            self.cluster.set_command(name, self.script(name, program))

    def hold(self, *names, unless="false"):
        """Has the workers stop at the start of a job, unless that shell command succeeds.

        Returns a function that waits until all have stopped.
        """
        release = self.folder / "release"
        os.mkfifo(release)
        self.addCleanup(os.close, os.open(release, os.O_RDWR))
        for name in names:
            self.cluster.set_command(name, f'{unless} && {self.script(name)}\n'
                                           f'exec < "{release}"; touch "{self.folder}/{name}.held"; read -r line')
        return lambda: wait_until(lambda: all((self.folder / f"{name}.held").exists() for name in names), "jobs begin")


class TwoWorkers(FarmTest):
    @classmethod
    def setUpClass(cls):
        cls.cluster = Cluster(cls.addClassCleanup)
        cls.cluster.add_workers("ann", "bob", KILN_REMOTE_CACHE_TOKEN=TOKEN)

    def setUp(self):
        super().setUp()
        self.equip("ann", "bob")

    def test_they_run_every_heavy_step_and_only_what_no_cache_has(self):
        bake = self.start_on(self.cluster.address, "--trace", "trace.json")
        report = self.finish_golden(bake)

        self.assertEqual(heavy_steps(report), heavy_steps(self.bake_alone()))
        self.assertEqual(set(workers_in(report)), {"ann", "bob"})
        self.assertEqual(report["farm"]["run"], len(heavy_steps(report)))
        self.assertIn("ann", (bake.machine / "trace.json").read_text())

        self.write("models/bc.gltf", json.dumps(golden.hill(1), indent=1))
        report = self.finish_golden(self.start_on_farm())
        self.assertEqual((heavy_steps(report), report["farm"]["run"]), ([("cook model", "models/bc.gltf")], 1))

    def test_quick_jobs_share_a_process(self):
        for number in range(200):
            self.write(f"rocks/{number}.gltf", model({"name": f"Rock {number}", "mesh": 0}))
        self.write("rocks.scene.json", scene({str(number): {"from": f"rocks/{number}.gltf"} for number in range(200)}))
        for name in ("ann", "bob"):
            self.cluster.set_command(name, f'echo >> "{self.folder}/starts"\n' + self.script(name))
        report = self.finish(self.start_on_farm())

        self.assertEqual((report["diagnostics"], workers_in(report)[None]), ([], 0))
        self.assertGreater(report["farm"]["run"], 200)
        self.assertLess(len((self.folder / "starts").read_text()), 40)

    def test_they_go_by_the_projects_limits(self):
        settings = json.loads((self.project / "kiln.json").read_text())
        self.write("kiln.json", {**settings, "limits": {"json_nesting": 400}})
        self.write("deep.gltf", model({"mesh": 0, "extras": {"a": json.loads("[" * 300 + "]" * 300)}}))
        self.write("deep.scene.json", scene({"a": {"from": "deep.gltf"}}))
        report = self.finish(self.start_on_farm())

        self.assertEqual((report["diagnostics"], workers_in(report)[None]), ([], 0))
        self.assertIn(("cook model", "deep.gltf"), heavy_steps(report))

    def test_they_need_not_see_the_project_nor_have_a_cache(self):
        hide = f'unshare --map-root-user --mount sh -c \'mount -t tmpfs none "{self.folder}" && exec "$@"\' sh'
        if subprocess.run(f'{hide} test ! -e "{self.project}"', shell=True, capture_output=True).returncode:
            raise unittest.SkipTest("a mount namespace cannot be made")
        for name in ("ann", "bob"):
            self.cluster.set_command(name, f'exec {hide} env -u HOME -u XDG_CACHE_HOME "{KILN}" "$@"')

        self.assertNotIn(None, workers_in(self.finish_golden(self.start_on_farm())))

    def test_a_worker_of_another_version_refuses_and_the_other_does_it_all(self):
        self.equip("ann", program=ANOTHER_VERSION)
        report = self.finish_golden(self.start_on_farm(), "worker ann refused a job: this is another version")
        self.assertEqual(set(workers_in(report)), {"bob"})

    def test_if_all_refuse_the_bake_does_the_work(self):
        self.equip("ann", "bob", program=ANOTHER_VERSION)
        report = self.finish_golden(self.start_on_farm(), "went on without the farm .* another version")
        self.assertEqual(set(workers_in(report)), {None})

    def test_the_bakes_token_reaches_neither_the_driver_nor_a_worker(self):
        python = self.folder / "python"
        python.write_text(f'#!/bin/sh\nenv > "{self.folder}/seen"\ntee -a "{self.folder}/seen" | {PYTHON} "$@"\n')
        python.chmod(0o755)
        for name in ("ann", "bob"):
            self.cluster.set_command(name, "unset KILN_REMOTE_CACHE_TOKEN\n" + self.script(name))

        self.finish_golden(self.start_on_farm(KILN_PYTHON=str(python)), "refused a job: .*401")
        seen = (self.folder / "seen").read_text()
        self.assertIn(self.server.url, seen)
        self.assertNotIn(TOKEN, seen)

    def test_a_job_that_crashes_is_left_to_the_bake(self):
        for name in ("ann", "bob"):
            self.cluster.set_command(name, f'mkdir "{self.folder}/crashed" && kill -KILL $$\n' + self.script(name))
        self.finish_golden(self.start_on_farm(), "[12] of its jobs crashed; the first: it died of signal 9")

    def test_faults_in_models_read_as_in_a_local_bake(self):
        self.write("models/arm.glb", b"glTF, but not really")
        self.write("models/rgba8.gltf", model({"mesh": 7}))
        bumps = (self.project / "images/bumps.png").read_bytes()
        self.write("images/bumps.png", bumps[:len(bumps) // 2])
        report = self.finish(self.start_on_farm(), status=1)

        local = json.loads(self.bake("--no-cache", "--json", "--strict", status=1).stdout)["diagnostics"]
        self.assertGreaterEqual(len(local), 3)
        self.assertEqual(report["diagnostics"], local)
        self.assertGreater(report["farm"]["run"], 0)

    def test_an_interrupt_ends_the_bake_and_its_driver_while_jobs_hang(self):
        wait_until_held = self.hold("ann", "bob")
        bake = self.start_on_farm()
        wait_until_held()
        driver, = "".join(path.read_text() for path in Path(f"/proc/{bake.pid}/task").glob("*/children")).split()

        bake.send_signal(signal.SIGINT)

        self.assertEqual(bake.communicate(timeout=60), ("", "Interrupted; out is as it was\n"))
        self.assertEqual(bake.returncode, -signal.SIGINT)
        self.assertFalse(Path("/proc", driver).exists())


class Losses(FarmTest):
    def setUp(self):
        super().setUp()
        self.cluster = Cluster(self.addCleanup)
        self.cluster.add_workers("ann", "bob", KILN_REMOTE_CACHE_TOKEN=TOKEN)

    def test_the_only_worker_that_does_not_refuse_is_replaced(self):
        self.equip("cy")
        # Ann's job comes to Bob only once it is confined to him.
        refused = self.folder / "refused"
        self.cluster.set_command("ann", f'echo "$2" >> "{refused}"\n' + self.script("ann", ANOTHER_VERSION))
        wait_until_held = self.hold("bob", unless=f'! grep -qs "$2" "{refused}"')
        bake = self.start_on_farm()
        wait_until_held()
        self.cluster.add_workers("cy", KILN_REMOTE_CACHE_TOKEN=TOKEN)
        self.cluster.kill("bob")

        report = self.finish_golden(bake, "could not make full use of .* worker ann refused")
        self.assertIn("cy", workers_in(report))
        self.assertNotIn(None, workers_in(report))

    def test_a_worker_is_killed_and_then_the_scheduler(self):
        self.equip("bob")
        wait_until_held = self.hold("ann")
        bake = self.start_on_farm()
        wait_until_held()
        self.cluster.kill("ann")

        report = self.finish_golden(bake, "lost 1 of its workers")
        self.assertEqual(set(workers_in(report)), {"bob"})

        self.write("models/bc.gltf", json.dumps(golden.hill(1), indent=1))
        (self.folder / "release").unlink()
        wait_until_held = self.hold("bob")
        bake = self.start_on(self.cluster.address, "--farm-wait", 3)
        wait_until_held()
        self.cluster.kill("scheduler")

        report = self.finish_golden(bake, "scheduler has gone")
        self.assertEqual(workers_in(report), {None: 1})


class OverTls(FarmTest):
    @classmethod
    def setUpClass(cls):
        keys = tempfile.TemporaryDirectory(prefix="kiln-keys-")
        cls.addClassCleanup(keys.cleanup)
        cls.trusted = make_certificate(Path(keys.name), "studio")
        cls.cluster = Cluster(cls.addClassCleanup, "tls", **cls.trusted)
        cls.cluster.wait_for_scheduler()

    def test_with_the_right_certificate(self):
        self.addCleanup(self.cluster.kill, "ann")
        self.equip("ann")
        bake = self.start_on_farm(**self.trusted)
        self.cluster.add_workers("ann", KILN_REMOTE_CACHE_TOKEN=TOKEN)
        self.assertEqual(set(workers_in(self.finish_golden(bake))), {"ann"})

    def test_with_a_strangers_certificate(self):
        bake = self.start_on(self.cluster.address, **make_certificate(self.folder, "stranger"))
        self.finish_golden(bake, "cannot connect to its scheduler: .*(?i:certificate)")

    def test_with_no_certificate(self):
        self.finish_golden(self.start_on(self.cluster.address), "it needs DASK_DISTRIBUTED__COMM__TLS__CA_FILE")

    def test_with_no_workers(self):
        self.finish_golden(self.start_on(self.cluster.address, "--farm-wait", 2, **self.trusted), "it has no workers")


class NoFarm(FarmTest):
    def test_an_absent_scheduler(self):
        bake = self.start_on(f"tcp://127.0.0.1:{unused_port()}", "--farm-wait", 0.1)
        self.finish_golden(bake, "went on without the farm at tcp://127.0.0.1:.*cannot connect")

    def test_a_scheduler_that_never_answers(self):
        with socket.create_server(("127.0.0.1", 0)) as silent:
            bake = self.start_on(f"tcp://127.0.0.1:{silent.getsockname()[1]}", "--farm-wait", 0.1)
            self.finish_golden(bake, r"cannot connect to its scheduler: \w")

    def test_no_python_and_no_need_of_one_once_all_is_cached(self):
        address = f"tcp://127.0.0.1:{unused_port()}"
        self.finish_golden(self.start_on(address, KILN_PYTHON="no-such-python"), "no-such-python.*KILN_PYTHON")
        self.finish_golden(self.start_on(address, KILN_PYTHON="no-such-python"))

    def test_an_absent_shared_cache_is_the_only_warning(self):
        self.server.stop()
        self.finish_golden(self.start_on(f"tcp://127.0.0.1:{unused_port()}"), "shared cache")
