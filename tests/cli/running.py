"""For tests that act while kiln is running."""

import contextlib
import fcntl
import os
import signal
import subprocess
import time
from pathlib import Path

from support import KILN

PATIENCE = 120  # seconds; only a failing test waits this long


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.002)


def start(test, *arguments, program=KILN, ignored=(), **options):
    """Starts a program in the test's folder, with signals as a terminal has them. It is killed when the test ends."""
    def set_signals():
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN if number in ignored else signal.SIG_DFL)

    defaults = {"cwd": test.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    process = subprocess.Popen([program, *map(str, arguments)], stdin=subprocess.DEVNULL, preexec_fn=set_signals,
                               **{**defaults, **options})
    test.addCleanup(process.__exit__, None, None, None)
    test.addCleanup(process.kill)
    return process


@contextlib.contextmanager
def held_output(folder):
    """Locks an output folder, so that a bake stops when it has read its sources and is about to write.

    Gives a function that waits until one has stopped.
    """
    folder.mkdir(exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    inode = f":{os.fstat(descriptor).st_ino} "

    def has_waiter():
        return any("->" in line and inode in line for line in Path("/proc/locks").read_text().splitlines())

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield lambda: wait_until(has_waiter, "a bake waits for its output folder")
    finally:
        os.close(descriptor)
