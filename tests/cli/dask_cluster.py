"""A real Dask cluster for tests. Dask has no authentication, and probes an outside address unless it is given a host,
so everything here needs `leave_the_network()` first.
"""

import ctypes
import fcntl
import os
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from cache_server import unused_port
from running import wait_until

PYTHON = "/usr/bin/python3"
_NEW_NETWORK, _NEW_USERS = 0x40000000, 0x10000000
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
_ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def leave_the_network():
    """Moves this process, and so all that it starts, to a namespace with only loopback. Skips if it cannot."""
    if sys.platform != "linux" or not os.path.exists(PYTHON) or subprocess.run(
            [PYTHON, "-c", "import importlib.util as u; exit(not u.find_spec('distributed'))"]).returncode:
        raise unittest.SkipTest(f"{PYTHON} does not have Dask")
    user, group = os.getuid(), os.getgid()
    unshare = ctypes.CDLL(None).unshare
    if unshare(_NEW_NETWORK) != 0 and unshare(_NEW_NETWORK | _NEW_USERS) != 0:
        raise unittest.SkipTest("a network namespace cannot be made")
    try:
        if not Path("/proc/self/uid_map").read_text():
            Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
            Path("/proc/self/setgroups").write_text("deny")
            Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
        with socket.socket() as control:
            fcntl.ioctl(control, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
    except OSError as error:
        raise unittest.SkipTest(f"a network namespace cannot be set up: {error}")


def make_certificate(folder, name):
    """Returns the variables that have Dask show a new certificate, and trust no other."""
    certificate, key = str(folder / f"{name}.pem"), str(folder / f"{name}.key")
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={name}", "-days", "2",
                    "-keyout", key, "-out", certificate], check=True, capture_output=True)
    variables = {"DASK_DISTRIBUTED__COMM__TLS__CA_FILE": certificate}
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        variables |= {f"DASK_DISTRIBUTED__COMM__TLS__{role}__CERT": certificate,
                      f"DASK_DISTRIBUTED__COMM__TLS__{role}__KEY": key}
    return variables


class Cluster:
    """A scheduler at `address`. `add_cleanup` is a test's or a class's, and `environment` is added to that of all.

    Each worker has one thread, and runs its jobs with the script that `set_command` last gave it.
    """

    def __init__(self, add_cleanup, protocol="tcp", **environment):
        temporary = tempfile.TemporaryDirectory(prefix="kiln-dask-")
        add_cleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        self._add_cleanup = add_cleanup
        self._environment = {**os.environ, **environment}
        self._protocol = protocol
        self._processes = {}
        port = unused_port()
        self.address = f"{protocol}://127.0.0.1:{port}"
        self._start("scheduler", "dask_scheduler", "--port", str(port))

    def _start(self, name, module, *arguments, **environment):
        with open(self.folder / f"{name}.log", "w") as log:
            self._processes[name] = subprocess.Popen(
                [PYTHON, "-m", f"distributed.cli.{module}", *arguments, "--protocol", self._protocol, *_ON_LOOPBACK],
                cwd=self.folder, env=self._environment | environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                start_new_session=True)
        self._add_cleanup(self.kill, name)

    def _wait_for_log(self, name, text):
        def has_logged():
            log = (self.folder / f"{name}.log").read_text()
            assert self._processes[name].poll() is None, log
            return text in log
        wait_until(has_logged, f"{name} is ready")

    def wait_for_scheduler(self):
        self._wait_for_log("scheduler", "Scheduler at")

    def add_workers(self, *names, **environment):
        for name in names:
            self._start(name, "dask_worker", self.address, "--name", name, "--nthreads", "1", "--no-nanny",
                        "--local-directory", name, KILN_WORKER_COMMAND=str(self.folder / f"{name}.sh"), **environment)
        for name in names:
            self._wait_for_log(name, "Registered to")

    def set_command(self, name, script):
        path = self.folder / f"{name}.sh"
        path.unlink(missing_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def kill(self, name):
        """A worker or the "scheduler", with the jobs that it is running."""
        if process := self._processes.pop(name, None):
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
