"""Ctrl-C and its kin end a bake promptly, by that signal, and leave the output whole."""

import os
import pty
import signal
import time

from running import PATIENCE, held_output, start, wait_until
from support import KilnTest, files_in, scene


def row(count, height):
    return scene({f"e{x}": {"components": {"Transform": {"position": [x, height, 0]}}} for x in range(count)},
                 cell_size=10)


class Interrupt(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("a.scene.json", row(3000, height=1))
        self.bake()
        self.before = files_in(self.out)
        self.write("a.scene.json", row(3000, height=2))

    def start_bake(self, **options):
        return start(self, "bake", "project", "-o", "out", **options)

    def assert_dies_by(self, process, number):
        """Returns what it said."""
        _, said = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, -number, said)
        return said

    def test_a_bake_that_cannot_stop_is_ended_by_each_signal(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number.name), held_output(self.out) as wait_for_bake:
                process = self.start_bake()
                wait_for_bake()
                process.send_signal(number)
                self.assertRegex(self.assert_dies_by(process, number), r"\AInterrupted[^\n]*\n\Z")
                self.assertTrue(files_in(self.out) == self.before)

    def test_a_bake_that_can_stop_changes_nothing_and_the_next_is_right(self):
        with held_output(self.out) as wait_for_bake:
            process = self.start_bake()
            wait_for_bake()
            process.send_signal(signal.SIGINT)
            time.sleep(0.1)
        self.assertRegex(self.assert_dies_by(process, signal.SIGINT), r"\AInterrupted[^\n]*\n\Z")
        self.assertTrue(files_in(self.out) == self.before)
        self.bake()
        self.kiln("bake", "project", "-o", "clean", "--no-cache")
        self.assertTrue(files_in(self.out) == files_in(self.folder / "clean"))

    def test_no_temporary_file_is_left_when_it_comes_while_files_are_written(self):
        process = self.start_bake()
        wait_until(lambda: process.poll() is not None or any(self.out.glob("sections/.kiln-*")), "it writes")
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=PATIENCE)
        self.assertEqual(list(self.out.rglob(".kiln-*")), [])
        self.kiln("verify", "out")
        self.assertIn({entity["position"][1] for entity in self.dump().values()}, ({1}, {2}))

    def test_a_second_signal_does_not_wait_for_the_disk(self):
        (self.out / ".kiln-being-written.tmp").touch()
        with held_output(self.out) as wait_for_bake:
            process = self.start_bake()
            wait_for_bake()
            wait_until(lambda: process.send_signal(signal.SIGINT) or process.poll() is not None, "it ends")
            self.assertEqual(self.assert_dies_by(process, signal.SIGINT), "Interrupted again\n")

    def test_under_nohup_a_hangup_is_ignored(self):
        with held_output(self.out) as wait_for_bake:
            process = self.start_bake(ignored=[signal.SIGHUP])
            wait_for_bake()
            process.send_signal(signal.SIGHUP)
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertEqual(self.dump()["e0"]["position"], [0, 2, 0])

    def test_the_progress_bar_is_erased(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        os.environ["TERM"] = "xterm"
        with held_output(self.out) as wait_for_bake:
            process = self.start_bake(stderr=theirs)
            wait_for_bake()
            process.send_signal(signal.SIGINT)
            self.assert_dies_by(process, signal.SIGINT)
        os.write(theirs, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(ours, 4096)
        self.assertRegex(shown.decode(), r"steps\x1b\[K(\r\x1b\[K)+Interrupted[^\n]*\n\$\Z")
