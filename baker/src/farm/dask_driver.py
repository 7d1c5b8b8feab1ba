"""Runs a bake's jobs on a Dask cluster. The baker embeds this file, and driver.cpp is the other end of the talk.

In come two lines of JSON: the Settings, and after "connected" the list of Jobs. Out go the lines:

    started                                  Dask can be imported
    connected                                the cluster has a worker
    alive                                    at least once a second
    done INDEX MICROSECONDS THREAD WORKER    that job's result is in the shared cache
    end [WARNING]

The baker kills the driver when it has heard enough. If the baker dies first, the next line ends the driver.
"""

import contextlib
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
import uuid
from typing import Any, NamedTuple, Optional, TypedDict

import dask  # type: ignore
import distributed  # type: ignore

# A busy cluster or a huge model may take long, so only this many times the patience without any result is too long.
PATIENCE_FOR_RESULTS = 60


class Settings(TypedDict):
    scheduler: str
    cache: str  # without secrets
    cache_patience_ms: int
    program: str
    patience_ms: int


class Job(TypedDict):
    ticket: str
    cost: int
    after: list[int]


class GiveUp(Exception):
    """Says why the farm is of no more use."""


def run_job(ticket: str, settings: Settings) -> dict[str, Any]:
    """Runs on a worker, to which Dask sends its code. The state is "done", "failed", "crashed" or "refused"."""
    worker: Any = distributed.get_worker()
    began = time.monotonic()
    answer = {"address": worker.address, "name": str(worker.name), "thread": threading.get_ident()}
    threads = max(1, len(os.sched_getaffinity(0)) // worker.state.nthreads)
    environment = {**os.environ, "KILN_REMOTE_CACHE": os.environ.get("KILN_REMOTE_CACHE") or settings["cache"]}
    arguments = ["work", ticket, "-j", str(threads), "--remote-wait", str(settings["cache_patience_ms"] / 1000)]
    chosen = os.environ.get("KILN_WORKER_COMMAND")
    reason = "it has no kiln: put one on its PATH, or name one in its KILN_WORKER_COMMAND"
    for command in filter(None, map(shutil.which, [chosen] if chosen else [settings["program"], "kiln"])):
        try:
            ended = subprocess.run([command, *arguments], env=environment, errors="replace", stdin=subprocess.DEVNULL,
                                   capture_output=True)
        except OSError as error:
            reason = str(error)
            continue
        # A wrapper that is a shell script turns a signal into a status above 128, and may print lines of its own.
        if not 0 <= ended.returncode <= 128:
            return {**answer, "state": "crashed", "reason": f"it died of signal {abs(ended.returncode) % 128}"}
        state = ended.stdout.strip().rpartition("\n")[2]
        if state in ("done", "failed"):
            return {**answer, "state": state, "seconds": time.monotonic() - began}
        reason = ended.stderr.strip().split("error: ", 1)[-1][:500] or f"{command} gave no answer"
    return {**answer, "state": "refused", "reason": reason}


def say(*words: object) -> None:
    """Whatever the words hold, they make one line."""
    line = "".join(character if character.isprintable() else " " for character in " ".join(map(str, words)))
    try:
        os.write(sys.stdout.fileno(), line.encode() + b"\n")
    except OSError:
        os._exit(1)


class Submission(NamedTuple):
    future: Any  # Dask cancels one that nobody holds
    workers: Optional[list[str]]  # the only ones that may run it


class Farm:
    """Keeps the order of jobs itself: Dask would redo finished jobs whose worker has died, to get their answers back."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.patience = settings["patience_ms"] / 1000
        self.jobs: list[Job] = []
        self.refusals: dict[str, str] = {}  # by address
        self.crashes: list[str] = []
        self.workers: list[str] = []  # that have not refused
        self.lost_workers: set[str] = set()
        self.last_had_workers = time.monotonic()
        self.answers: "queue.Queue[tuple[int, Any]]" = queue.Queue()
        self.running: dict[int, Submission] = {}
        dask.config.set({"distributed.comm.timeouts.connect": self.patience})
        try:
            self.client: Any = distributed.Client(settings["scheduler"], timeout=self.patience, set_as_default=False)
        except OSError as error:
            cause = str(error.__cause__ or error) or "it does not answer"
            raise GiveUp(f"cannot connect to its scheduler: {cause}") from error

    def look_at_workers(self) -> None:
        say("alive")
        try:
            present = self.client.nthreads(callback_timeout=self.patience)
        except Exception as error:
            raise GiveUp("its scheduler has gone, or does not answer") from error
        self.lost_workers.update(address for address in self.workers if address not in present)
        self.workers = [address for address in present if address not in self.refusals]
        if self.workers:
            self.last_had_workers = time.monotonic()
        elif self.refusals:
            raise GiveUp(next(iter(self.refusals.values())))
        elif time.monotonic() - self.last_had_workers > self.patience:
            raise GiveUp("it has no workers")

    def wait_for_a_worker(self) -> None:
        self.last_had_workers = time.monotonic()
        self.look_at_workers()
        while not self.workers:
            time.sleep(0.1)
            self.look_at_workers()

    def submit(self, index: int) -> None:
        job = self.jobs[index]
        workers = self.workers if self.refusals else None
        future = self.client.submit(run_job, job["ticket"], self.settings, key=f"kiln-{uuid.uuid4().hex}",
                                    priority=job["cost"], fifo_timeout="1 day", workers=workers or None)
        self.running[index] = Submission(future, workers)
        future.add_done_callback(lambda _: self.answers.put((index, future)))
        say("alive")

    def resubmit_stranded_jobs(self) -> None:
        """A worker that is started again has a new address, so Dask would wait for the old one for ever."""
        usable = set(self.workers)
        for index, (future, workers) in list(self.running.items()):
            if workers and usable and usable.isdisjoint(workers):
                future.cancel()
                self.submit(index)

    def next_answer(self) -> tuple[int, dict[str, Any]]:
        deadline = time.monotonic() + PATIENCE_FOR_RESULTS * self.patience
        while time.monotonic() < deadline:
            try:
                index, future = self.answers.get(timeout=0.5)
            except queue.Empty:
                self.look_at_workers()
                self.resubmit_stranded_jobs()
                continue
            if index not in self.running or self.running[index].future is not future:
                continue
            del self.running[index]
            try:
                return index, future.result(timeout=self.patience)
            except Exception as error:  # Dask has given the job up, as when several workers die of it
                self.look_at_workers()
                return index, {"state": "crashed", "reason": f"{type(error).__name__}: {error}"[:500]}
        raise GiveUp(f"no job has finished for {PATIENCE_FOR_RESULTS * self.patience:g} seconds")

    def run(self, jobs: list[Job]) -> None:
        self.jobs = jobs
        awaited = [set(job["after"]) for job in jobs]
        followers: list[list[int]] = [[] for _ in jobs]
        for index, earlier_jobs in enumerate(awaited):
            for earlier in earlier_jobs:
                followers[earlier].append(index)
        for index in sorted(range(len(jobs)), key=lambda index: -jobs[index]["cost"]):
            if not awaited[index]:
                self.submit(index)

        while self.running:
            index, answer = self.next_answer()
            if answer["state"] == "refused":
                if answer["address"] not in self.refusals:
                    self.refusals[answer["address"]] = f"worker {answer['name']} refused a job: {answer['reason']}"
                    self.look_at_workers()
                self.submit(index)
                continue
            if answer["state"] == "done":
                say("done", index, round(answer["seconds"] * 1e6), answer["thread"], answer["name"])
            else:
                say("alive")
            if answer["state"] == "crashed":
                self.crashes.append(answer["reason"])
            for follower in followers[index]:
                awaited[follower].remove(index)
                if not awaited[follower]:
                    self.submit(follower)
        with contextlib.suppress(GiveUp):
            self.look_at_workers()

    def shortfall(self) -> Optional[str]:
        """The worst thing that has happened."""
        if self.refusals:
            return next(iter(self.refusals.values()))
        if self.crashes:
            return f"{len(self.crashes)} of its jobs crashed; the first: {self.crashes[0]}"
        return f"it lost {len(self.lost_workers)} of its workers" if self.lost_workers else None


def main() -> None:
    say("started")
    settings: Settings = json.loads(sys.stdin.buffer.readline())
    name = f"the farm at {settings['scheduler']}"
    try:
        farm = Farm(settings)
        farm.wait_for_a_worker()
        say("connected")
        farm.run(json.loads(sys.stdin.buffer.readline()))
    except Exception as error:
        say("end", f"went on without {name}: {error}")
    else:
        shortfall = farm.shortfall()
        say("end", f"could not make full use of {name}: {shortfall}" if shortfall else "")


if __name__ == "__main__":
    main()
