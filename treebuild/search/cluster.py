"""Spreads a ranking over the workers of a Dask cluster."""

from __future__ import annotations

import logging
import threading
import time
import uuid
from contextlib import suppress
from typing import Any

import treebuild
from treebuild.errors import InputError, TreebuildError
from treebuild.game.model import Game
from treebuild.search.engine import Engine, OutOfTime
from treebuild.search.journal import game_digest
from treebuild.search.ranking import Question, Result, Standings, evaluate
from treebuild.search.resources import MB, allot

try:
    import distributed
except ImportError:
    raise InputError(
        "--scheduler needs Dask. Install treebuild with its `cluster` extra: "
        "pip install '.[cluster]' in the checkout, or pip install 'dask[distributed]'"
    ) from None

CONNECT_SECONDS = 5
NO_WORKER_SECONDS = 30
JOB_SECONDS = 2.0  # Long enough to hide the round trip, short enough to share cut-offs.

# A worker's process keeps one engine, with its tables and memo, and runs one job at a time on it.
_engines: dict[str, Engine] = {}
_turn = threading.Lock()


def run_job(
    version: str, run: str, game: Game, question: Question, words: list[str], known: list[int]
) -> tuple[list[Result], float]:
    """On a worker: the results for `words`, and the seconds that they took."""
    if version != treebuild.__version__:
        raise InputError(
            f"version mismatch: a worker has treebuild {treebuild.__version__}, not {version}"
        )
    worker = distributed.get_worker()
    results: list[Result] = []
    with _turn:
        started = checked = time.monotonic()
        if (digest := game_digest(game)) not in _engines:
            _engines.clear()
            # Dask pauses a worker at 80% of its limit.
            limit = worker.memory_manager.memory_limit
            _engines[digest] = Engine(
                game, allot(game, worker.state.nthreads, (limit and limit // 2 // MB) or None)
            )

        def receive(fresh: list[Result]) -> None:
            nonlocal checked
            results.extend(fresh)
            # Dask does not stop a job that has started, so it asks whether it is still wanted.
            if time.monotonic() > checked + 1:
                checked = time.monotonic()
                if distributed.Event(run).is_set():
                    raise OutOfTime

        with suppress(OutOfTime):
            evaluate(_engines[digest], question, words, known, receive)
    return results, time.monotonic() - started


def _connect(address: str) -> distributed.Client:
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None


def _check_versions(client: distributed.Client) -> None:
    names = ["python", "distributed", "treebuild"]
    versions: Any = client.get_versions(packages=["treebuild"])
    for place, report in {"the scheduler": versions["scheduler"], **versions["workers"]}.items():
        for name in names:
            ours, theirs = (str(r["packages"].get(name)) for r in (versions["client"], report))
            if name == "python":  # Only the minor version matters to pickles.
                ours, theirs = (".".join(version.split(".")[:2]) for version in (ours, theirs))
            if ours != theirs:
                found = f"no {name}" if theirs == "None" else f"{name} {theirs}"
                raise InputError(
                    f"version mismatch: {place} has {found}, and this machine has {name} {ours}"
                )


def run(standings: Standings, address: str) -> None:
    """Like Standings.run, on the cluster."""
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    with _connect(address) as client:
        name = f"treebuild-{uuid.uuid4().hex}"
        try:
            _check_versions(client)
            _feed(client, standings, name)
        except (TreebuildError, OutOfTime):
            raise
        except distributed.KilledWorker as error:
            raise InputError(f"workers keep dying on one job: {error}") from None
        except Exception as error:
            raise InputError(f"the cluster at {address} failed: {error!r}") from None
        finally:
            if client.status == "running":
                with suppress(Exception):
                    distributed.Event(name, client).set()


def _feed(client: distributed.Client, standings: Standings, name: str) -> None:
    waiting = standings.pending()
    jobs: set[Any] = set()
    batch, staffed = 1, time.monotonic()
    while waiting or jobs:
        standings.engine.check_time()
        if client.status != "running":
            raise ConnectionError("the scheduler is gone")
        if workers := len(client.nthreads()):
            staffed = time.monotonic()
        elif time.monotonic() > staffed + NO_WORKER_SECONDS:
            raise InputError(
                f"the cluster has had no workers for {NO_WORKER_SECONDS} seconds. "
                "Start some with `dask worker`"
            )
        # Jobs are made only as workers come free, so that each gets the latest cut-off.
        while waiting and len(jobs) < workers:
            size = max(1, min(batch, len(waiting) // workers))
            words, waiting = waiting[:size], waiting[size:]
            arguments = (
                standings.engine.game,
                standings.question,
                words,
                standings.leading_totals(),
            )
            jobs.add(client.submit(run_job, treebuild.__version__, name, *arguments, pure=False))
        time.sleep(0.02)
        standings.receive([])
        for job in [job for job in jobs if job.done()]:
            try:
                results, seconds = job.result(timeout=1)
            except TimeoutError:
                continue  # Its worker died with the result, and Dask is running it again.
            jobs.remove(job)
            standings.receive(results)
            batch = max(
                1, min(4 * len(results), int(len(results) * JOB_SECONDS / max(seconds, 1e-3)))
            )
