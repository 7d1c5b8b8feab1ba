"""Runs a bake's jobs on a Dask cluster. The baker embeds this file, and driver.cpp is the other end of the talk.

In come two lines of JSON: the Settings, and after "connected" the list of Jobs. Out go the lines:

    started                                  Dask can be imported
    connected                                the cluster has a worker
    alive                                    at least once a second
    done INDEX MICROSECONDS THREAD WORKER    that job's result is in the shared cache; the time is its batch's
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
from typing import Any, Iterator, NamedTuple, Optional, TypedDict

import dask
import distributed

# A busy cluster or a huge model may take long, so only this many times the patience without any result is too long.
PATIENCE_FOR_RESULTS = 60

# A Dask task and its process cost tens of milliseconds, so quick jobs share one.
BATCH_COST = 250_000_000
BATCH_JOBS = 100
BATCHES_FOR_EACH_THREAD = 4


class Settings(TypedDict):
    scheduler: str
    cache: str  # without secrets
    cache_patience_ms: int
    program: str
    patience_ms: int


class Job(TypedDict):
    ticket: str
    cost: int  # rough nanoseconds
    after: list[int]


class GiveUp(Exception):
    """Says why the farm is of no more use."""


def run_batch(tickets: list[str], settings: Settings) -> dict[str, Any]:
    """Runs on a worker, to which Dask sends its code. The state is "ran", "crashed" or "refused"."""
    worker: Any = distributed.get_worker()
    began = time.monotonic()
    answer = {"address": worker.address, "name": str(worker.name), "thread": threading.get_ident()}
    threads = max(1, len(os.sched_getaffinity(0)) // worker.state.nthreads)
    environment = {**os.environ, "KILN_REMOTE_CACHE": os.environ.get("KILN_REMOTE_CACHE") or settings["cache"]}
    arguments = ["work", *tickets, "-j", str(threads), "--remote-wait", str(settings["cache_patience_ms"] / 1000)]
    chosen = os.environ.get("KILN_WORKER_COMMAND")
    reason = "it has no kiln: put one on its PATH, or name one in its KILN_WORKER_COMMAND"
    for name in [chosen] if chosen else [settings["program"], "kiln"]:
        command = shutil.which(name)
        if not command:
            continue
        try:
            ended = subprocess.run([command, *arguments], env=environment, errors="replace", stdin=subprocess.DEVNULL,
                                   capture_output=True)
        except OSError as error:
            reason = str(error)
            continue
        # A wrapper that is a shell script turns a signal into a status above 128, and may print lines of its own.
        if not 0 <= ended.returncode <= 128:
            return {**answer, "state": "crashed", "reason": f"it died of signal {abs(ended.returncode) % 128}"}
        outcomes = [line for line in ended.stdout.splitlines() if line in ("done", "failed")]
        if len(outcomes) == len(tickets):
            return {**answer, "state": "ran", "outcomes": outcomes, "seconds": time.monotonic() - began}
        reason = ended.stderr.strip().split("error: ", 1)[-1][:500] or f"{command} gave no answer"
    return {**answer, "state": "refused", "reason": reason}


def say(*words: object) -> None:
    """Whatever the words hold, they make one line."""
    line = "".join(character if character.isprintable() else " " for character in " ".join(map(str, words)))
    try:
        os.write(sys.stdout.fileno(), line.encode() + b"\n")
    except OSError:
        os._exit(1)


def batches_of(ready: list[int], jobs: list[Job], threads: int) -> Iterator[list[int]]:
    """Costliest first, and enough of them to keep all threads busy."""
    most_jobs = min(BATCH_JOBS, len(ready) // (BATCHES_FOR_EACH_THREAD * threads))
    batch: list[int] = []
    cost = 0
    for index in sorted(ready, key=lambda index: -jobs[index]["cost"]):
        batch.append(index)
        cost += jobs[index]["cost"]
        if cost >= BATCH_COST or len(batch) >= most_jobs:
            yield batch
            batch, cost = [], 0
    if batch:
        yield batch


class Submission(NamedTuple):
    batch: list[int]
    future: Any  # Dask cancels one that nobody holds
    workers: Optional[list[str]]  # the only ones that may run it


class Farm:
    """Keeps the order of jobs itself: Dask would redo finished jobs whose worker has died, to get their answers."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.patience = settings["patience_ms"] / 1000
        self.jobs: list[Job] = []
        self.refusals: dict[str, str] = {}  # by address
        self.crashes: list[str] = []  # a reason for each job
        self.workers: list[str] = []  # that have not refused
        self.threads = 1  # of those
        self.lost_workers: set[str] = set()
        self.last_had_workers = time.monotonic()
        self.answers: "queue.Queue[str]" = queue.Queue()  # keys of futures
        self.running: dict[str, Submission] = {}  # by the same
        has_certificate = all(dask.config.get(f"distributed.comm.tls.{key}") for key in ("ca-file", "client.cert"))
        if settings["scheduler"].startswith("tls://") and not has_certificate:
            raise GiveUp("it needs DASK_DISTRIBUTED__COMM__TLS__CA_FILE, and likewise CLIENT__CERT and CLIENT__KEY")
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
            self.threads = sum(present[address] for address in self.workers)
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

    def submit(self, batch: list[int]) -> None:
        key = f"kiln-{uuid.uuid4().hex}"
        workers = self.workers if self.refusals else None
        future = self.client.submit(run_batch, [self.jobs[index]["ticket"] for index in batch], self.settings, key=key,
                                    priority=sum(self.jobs[index]["cost"] for index in batch), fifo_timeout="1 day",
                                    workers=workers or None)
        self.running[key] = Submission(batch, future, workers)
        future.add_done_callback(lambda _: self.answers.put(key))
        say("alive")

    def resubmit_stranded_jobs(self) -> None:
        """A worker that is started again has a new address, so Dask would wait for the old one for ever."""
        usable = set(self.workers)
        for key, (batch, future, workers) in list(self.running.items()):
            if workers and usable and usable.isdisjoint(workers):
                del self.running[key]
                future.cancel()
                self.submit(batch)

    def next_answer(self) -> tuple[list[int], dict[str, Any]]:
        deadline = time.monotonic() + PATIENCE_FOR_RESULTS * self.patience
        while time.monotonic() < deadline:
            try:
                key = self.answers.get(timeout=0.5)
            except queue.Empty:
                self.look_at_workers()
                self.resubmit_stranded_jobs()
                continue
            if key not in self.running:
                continue
            batch, future, _ = self.running.pop(key)
            try:
                return batch, future.result(timeout=self.patience)
            except Exception as error:  # Dask has given the job up, as when several workers die of it
                self.look_at_workers()
                return batch, {"state": "crashed", "reason": f"{type(error).__name__}: {error}"[:500]}
        raise GiveUp(f"no job has finished for {PATIENCE_FOR_RESULTS * self.patience:g} seconds")

    def take_answer(self) -> list[int]:
        """Returns the jobs that are over, however they went."""
        batch, answer = self.next_answer()
        say("alive")
        if answer["state"] == "refused":
            if answer["address"] not in self.refusals:
                self.refusals[answer["address"]] = f"worker {answer['name']} refused a job: {answer['reason']}"
                self.look_at_workers()
            self.submit(batch)
            return []
        if answer["state"] == "crashed":
            self.crashes += [answer["reason"]] * len(batch)
        for index, outcome in zip(batch, answer.get("outcomes", [])):
            if outcome == "done":
                say("done", index, round(answer["seconds"] * 1e6), answer["thread"], answer["name"])
        return batch

    def run(self, jobs: list[Job]) -> None:
        self.jobs = jobs
        awaited = [set(job["after"]) for job in jobs]
        followers: list[list[int]] = [[] for _ in jobs]
        for index, earlier_jobs in enumerate(awaited):
            for earlier in earlier_jobs:
                followers[earlier].append(index)

        ready = [index for index in range(len(jobs)) if not awaited[index]]
        while ready or self.running:
            # While the workers have enough to do, the jobs that become ready gather into larger batches.
            if len(self.running) < 2 * self.threads:
                for batch in batches_of(ready, jobs, self.threads):
                    self.submit(batch)
                ready = []
            for index in self.take_answer():
                for follower in followers[index]:
                    awaited[follower].remove(index)
                    if not awaited[follower]:
                        ready.append(follower)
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
