"""Spreads a ranking over the workers of a Dask cluster."""

import logging
import sys
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import treebuild
from treebuild.core import Core, OutOfTime, Score, allowance
from treebuild.errors import InputError, TreebuildError
from treebuild.game.model import Game
from treebuild.machine import MB
from treebuild.ranking.journal import game_digest
from treebuild.ranking.standings import Ranking, ScoredGuess, Standings, evaluate

try:
    import distributed
except ImportError:
    raise InputError(
        "`scheduler` needs Dask. Install treebuild with its cluster extra: "
        "pip install '.[cluster]' in the checkout, or pip install 'dask[distributed]'"
    ) from None

T = TypeVar("T")

CONNECT_SECONDS = 5
REPLY_SECONDS = 60
LEAVE_SECONDS = 2
MOST_DEATHS = 3  # Of workers that held one word.
NO_WORKER_SECONDS = 30
JOB_SECONDS = 2.0  # Long enough to hide the round trip, short enough to share cut-offs.

# A worker's process keeps one core, with its tables and memo, and runs one job at a time on it.
_cores: dict[str, Core] = {}
_turn = threading.Lock()


def _versions() -> str:
    """What must be the same on every machine. Only Python's minor version matters to pickles."""
    dask = vars(distributed)["__version__"]
    python = ".".join(map(str, sys.version_info[:2]))
    return f"treebuild {treebuild.__version__}, Dask {dask} and Python {python}"


def run_job(
    versions: str, run: str, game: Game, ranking: Ranking, words: list[str], known: list[Score]
) -> tuple[list[ScoredGuess], float]:
    """On a worker: the results for `words`, and the seconds that they took."""
    if versions != _versions():
        raise InputError(f"version mismatch: it has {_versions()}, not {versions}")
    worker = distributed.get_worker()
    results: list[ScoredGuess] = []
    with _turn:
        started = checked = time.monotonic()
        if (digest := game_digest(game)) not in _cores:
            _cores.clear()
            # Dask pauses a worker at 80% of its limit.
            limit = worker.memory_manager.memory_limit
            _cores[digest] = Core(
                game, allowance(worker.state.nthreads, (limit and limit // 2 // MB) or None)
            )

        def receive(fresh: list[ScoredGuess]) -> None:
            nonlocal checked
            results.extend(fresh)
            # Dask does not stop a job that has started, so it asks whether it is still wanted.
            if time.monotonic() > checked + 1:
                checked = time.monotonic()
                if distributed.Event(run).is_set():
                    raise OutOfTime

        with suppress(OutOfTime):
            evaluate(_cores[digest], ranking, words, known, receive)
    return results, time.monotonic() - started


def _start(call: Callable[[], T]) -> Future[T]:
    """Dask's calls can block for ever, so each gets a thread that nothing has to wait for."""
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, name="treebuild cluster", daemon=True).start()
    return outcome


def _ask(core: Core, call: Callable[[], T]) -> T:
    """What `call` returns, unless the time limit or our patience ends first."""
    outcome, end = _start(call), time.monotonic() + REPLY_SECONDS
    while not wait([outcome], 0.1).done:
        core.check_time()
        if time.monotonic() > end:
            raise ConnectionError(f"the scheduler has not answered for {REPLY_SECONDS} seconds")
    return outcome.result()


def _connect(address: str) -> distributed.Client:
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None


def _check_scheduler(client: Any) -> None:
    reports = (
        distributed.versions.get_versions(packages=["treebuild"]),
        client.sync(client.scheduler.versions, packages=["treebuild"]),
    )
    for name in ("python", "distributed", "treebuild"):
        ours, theirs = (str(report["packages"].get(name)) for report in reports)
        if name == "python":
            ours, theirs = (".".join(version.split(".")[:2]) for version in (ours, theirs))
        if ours != theirs:
            found = f"no {name}" if theirs == "None" else f"{name} {theirs}"
            raise InputError(
                f"version mismatch: the scheduler has {found}, and this machine has {name} {ours}"
            )


def run(standings: Standings, address: str) -> None:
    """Like Standings.run, on the cluster."""
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    client = _ask(standings.core, lambda: _connect(address))
    name = f"treebuild-{uuid.uuid4().hex}"

    def leave() -> None:
        with client:
            if client.status == "running":
                distributed.Event(name, client).set()

    try:
        _ask(standings.core, lambda: _check_scheduler(client))
        _Feeder(client, standings, name).run()
    except (TreebuildError, OutOfTime):
        raise
    except Exception as error:
        raise InputError(f"the cluster at {address} failed: {error!r}") from None
    finally:
        wait([_start(leave)], LEAVE_SECONDS)


class _Job(NamedTuple):
    words: list[str]
    task: Any
    outcome: Future[tuple[list[ScoredGuess], float]]


class _Feeder:
    """Pins one job to each worker. Dask would count a busy worker's other threads as free."""

    def __init__(self, client: Any, standings: Standings, name: str) -> None:
        self.client, self.standings, self.name = client, standings, name
        self.waiting = standings.pending()
        self.jobs: dict[str, _Job] = {}  # By the worker's address.
        self.unfit: set[str] = set()
        self.problems: dict[str, str] = {}
        self.deaths: Counter[str] = Counter()
        self.batch = 0  # Words for each job, once there has been a result to go by.

    def run(self) -> None:
        core, staffed = self.standings.core, time.monotonic()
        while self.waiting or self.jobs:
            core.check_time()
            present, running = _ask(core, self.workers)
            if fit := running - self.unfit:
                staffed = time.monotonic()
            # A cluster that has done some work may get its good workers back.
            hopeless = present and present <= self.unfit and not self.batch
            if hopeless or time.monotonic() > staffed + NO_WORKER_SECONDS:
                raise self.unstaffed(present)
            self.collect(present, running)
            # Jobs are made only as workers come free, so that each gets the latest cut-off.
            for worker in sorted(fit - self.unfit - self.jobs.keys()):
                if self.waiting:
                    self.submit(worker, max(1, min(self.batch, len(self.waiting) // len(fit))))
            time.sleep(0.02)
            self.standings.receive([])

    def workers(self) -> tuple[set[str], set[str]]:
        """Those that are present, and those of them that Dask has not paused."""
        if self.client.status != "running":
            raise ConnectionError("the scheduler is gone")
        running = set(self.client.sync(self.client.scheduler.ncores_running))
        present = set(self.client.nthreads())
        return present, running & present

    def submit(self, worker: str, size: int) -> None:
        words, self.waiting = self.waiting[:size], self.waiting[size:]
        standings = self.standings
        work = standings.core.game, standings.ranking, words, standings.known(words)
        task = self.client.submit(
            run_job, _versions(), self.name, *work, workers=[worker], pure=False
        )
        self.jobs[worker] = _Job(words, task, _start(task.result))

    def collect(self, present: set[str], running: set[str]) -> None:
        """Take in finished jobs, and take back the words of those that will not finish."""
        for worker, (words, task, outcome) in list(self.jobs.items()):
            done = outcome.done()
            if not done and worker in running:
                continue
            del self.jobs[worker]
            error = outcome.exception() if done else None
            if done and error is None:
                results, seconds = outcome.result()
                self.standings.receive(results)
                pace = int(len(words) * JOB_SECONDS / max(seconds, 1e-3))
                self.batch = max(1, min(4 * len(words), pace))
                continue
            self.waiting[:0] = words
            _ask(self.standings.core, task.cancel)
            if worker not in present or isinstance(error, distributed.KilledWorker):
                self.deaths.update(words)
                if self.deaths[word := max(words, key=self.deaths.__getitem__)] > MOST_DEATHS:
                    raise InputError(f"workers keep dying on one job, which has {word}")
            elif error is not None:
                self.unfit.add(worker)
                reason = str(error) if isinstance(error, TreebuildError) else repr(error)
                self.note(worker, reason.replace("`memory` allows", "it can spare"))
        for worker in present - running - self.problems.keys():
            self.note(worker, "Dask has paused it, as it does one that is short of memory")

    def note(self, worker: str, reason: str) -> None:
        self.problems[worker] = f"worker {worker}: {reason}"
        self.standings.reporter.note(f"not using {self.problems[worker]}")

    def unstaffed(self, present: set[str]) -> InputError:
        if named := sorted(present & self.problems.keys()):
            return InputError(f"no worker can do the work, such as {self.problems[named[0]]}")
        return InputError(
            f"the cluster has had no workers for {NO_WORKER_SECONDS} seconds. "
            "Start some with `dask worker`"
        )
