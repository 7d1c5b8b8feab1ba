"""`kiln run --watch`."""

import json
import signal
import subprocess
import threading

from support import KILN, KilnTest, parse_dump, scene


def ball(x, **components):
    return {"components": {"Transform": {"position": [x, 0, 0]}, **components}}


class RunWatch(KilnTest):
    def bake_scene(self, **entities):
        self.write("a.scene.json", scene(entities, cell_size=10))
        self.bake()

    def start(self, *arguments):
        process = subprocess.Popen([KILN, "run", "out", "--watch", *map(str, arguments)], cwd=self.folder, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        deadline = threading.Timer(60, process.kill)
        deadline.start()
        for step in (deadline.cancel, process.stdout.close, process.stderr.close, process.wait, process.kill):
            self.addCleanup(step)
        self.assertRegex(process.stderr.readline(), "^Loaded")
        return process

    def test_it_takes_each_bake_until_it_is_interrupted(self):
        self.bake_scene(a=ball(5), b=ball(15))
        process = self.start("--dump")

        self.bake_scene(a=ball(5), b=ball(15), c=ball(16))
        self.assertRegex(process.stderr.readline(), "^Reloaded 1 section in .*: 3 entities now")
        self.bake_scene(a=ball(6))
        self.assertRegex(process.stderr.readline(), "^Reloaded 2 sections in .*: 1 entity now")

        process.send_signal(signal.SIGINT)
        self.assertEqual(json.loads(process.stdout.read())["position"][0], 6)
        self.assertEqual(process.wait(), -signal.SIGINT)

    def test_the_world_keeps_its_own_state(self):
        rising = ball(5, Velocity={"linear": [0, 1, 0]})
        self.bake_scene(a=rising)
        process = self.start("--frames", 128, "--dt", 1 / 64, "--dump")

        # However long the bake takes, frames are left after it.
        process.send_signal(signal.SIGSTOP)
        self.bake_scene(a=rising, b=ball(6))
        process.send_signal(signal.SIGCONT)
        entities = parse_dump(process.stdout.read())

        self.assertEqual(process.wait(), 0)
        self.assertEqual({id: entity["position"] for id, entity in entities.items()}, {"a": [5, 2, 0], "b": [6, 0, 0]})

    def test_it_outlives_an_unreadable_bake(self):
        self.bake_scene(a=ball(5))
        process = self.start()

        (self.out / "junk").write_bytes(b"no catalog" * 10)
        (self.out / "junk").replace(self.out / "catalog.kiln")
        self.assertIn("warning: not reloaded: ", process.stderr.readline())
        self.bake_scene(a=ball(6))
        self.assertRegex(process.stderr.readline(), "^Reloaded 1 section")
