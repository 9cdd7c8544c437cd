"""Ranking on a real Dask scheduler with two worker processes, all on loopback."""

import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from conftest import spawn

import treebuild
from treebuild.game import builtin

distributed = pytest.importorskip("distributed")
DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(folder):
    with ExitStack() as stack:

        def start(*arguments):
            # In another folder, so that nothing can reach the workers by a relative path.
            process = subprocess.Popen(
                [*DASK, *arguments, *LOOPBACK], cwd=elsewhere, stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        (elsewhere := folder / "cluster").mkdir()
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        workers = [
            start("worker", "--scheduler-file", "scheduler.json", "--nthreads", "1", "--no-nanny")
            for _ in range(2)
        ]
        with distributed.Client(
            scheduler_file=os.fspath(elsewhere / "scheduler.json"), timeout=60, set_as_default=False
        ) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, workers, scheduler


@pytest.mark.slow
def test_a_killed_worker_changes_nothing_and_a_mismatch_is_refused(cluster, cli):
    client, workers, _ = cluster
    address = client.scheduler.address
    Path("field.txt").write_text("\n".join(builtin.words("nyt")[::12]))
    Path("answers.txt").write_text("\n".join(builtin.words("nyt")[::2]))
    options = {"openers": "field.txt", "answers": "answers.txt", "guesses": "nyt"}
    assert treebuild.rank(5, scheduler=address, **options) == treebuild.rank(5, **options)

    wins = {**options, "objective": "wins", "within": 3, "openers": builtin.words("nyt")[::99]}
    remote, here = treebuild.rank(3, scheduler=address, **wins), treebuild.rank(3, **wins)
    assert [(row, row.missed) for row in remote] == [(row, row.missed) for row in here]

    pairs = {**options, "pairs": True}
    assert treebuild.rank(7, scheduler=address, **pairs) == treebuild.rank(7, **pairs)

    class Killer(treebuild.Reporter):
        def progress(self, task, done, total, status=""):
            if 10 < done < total:
                workers[0].kill()

    remote = treebuild.rank(all=True, scheduler=address, reporter=Killer(), **options)
    assert workers[0].wait(10) and remote == treebuild.rank(all=True, **options)

    client.run(exec, "import treebuild; treebuild.__version__ = '0.0'")
    assert cli(f"rank --answers small.txt --scheduler {address}").failed(
        2, "version mismatch", "0.0"
    )


@pytest.mark.slow
def test_a_frozen_scheduler_is_not_waited_for(cluster):
    client, _, scheduler = cluster
    code = f"""
import os, signal, sys
from treebuild.ranking import cluster

def freeze(*_):
    os.kill({scheduler.pid}, signal.SIGSTOP)

cluster._Feeder.collect, cluster.REPLY_SECONDS = freeze, float(sys.argv.pop(1))
import treebuild.__main__
"""
    rank = ["rank", "--answers", "small.txt", "--scheduler", client.scheduler.address]
    for patience, limit, phrase in [
        ("inf", ["--time-limit", "3"], "unfinished"),
        ("2", [], "has not answered"),
    ]:
        try:
            outcome = spawn([sys.executable, "-c", code, patience, *rank, *limit])
        finally:
            scheduler.send_signal(signal.SIGCONT)
        assert phrase in outcome.out + outcome.err and "Traceback" not in outcome.err, outcome


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "phrase"),
    [
        ("worker.memory_manager.memory_limit = 1 << 24", "it can spare 8 MB"),
        ("import treebuild; treebuild.__version__ = '0.0'", "treebuild 0.0"),
        ("worker.status = type(worker.status).paused", "paused"),
    ],
)
def test_an_unfit_worker_is_named_and_the_rest_carry_on(cluster, cli, fault, phrase):
    client, _, _ = cluster
    unfit = min(client.nthreads())
    code = "from distributed import Worker; (worker,) = Worker._instances\n"
    code += "worker.periodic_callbacks['memory_monitor'].stop()\n"
    client.run(exec, code + fault, {}, workers=[unfit])
    rank = "rank --all --json --answers small.txt"
    outcome = cli(f"{rank} --scheduler {client.scheduler.address}")
    assert outcome.json == cli(rank).json
    assert outcome.err.count(unfit) == 1 and phrase in outcome.err and "--memory" not in outcome.err


@pytest.mark.slow
def test_every_idle_worker_gets_a_job(monkeypatch):
    count = 24
    together = threading.Barrier(count, timeout=60)

    def evaluate(engine, question, words, known, receive):
        together.wait()
        seen.append(distributed.get_worker().address)

    # The workers share this process, and so would share one turn.
    seen = []
    monkeypatch.setattr("treebuild.ranking.cluster._turn", ExitStack())
    monkeypatch.setattr("treebuild.ranking.cluster._cores", {})
    monkeypatch.setattr("treebuild.ranking.cluster.Core", lambda *_: None)
    monkeypatch.setattr("treebuild.ranking.cluster.evaluate", evaluate)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(
        n_workers=count, threads_per_worker=4, processes=False, memory_limit=0, **loopback
    ) as local:
        words = builtin.words("nyt")[:count]
        with suppress(treebuild.NoTreeError):  # These workers report nothing.
            treebuild.rank(
                all=True, answers=words, guesses=words, scheduler=local.scheduler_address
            )
    assert len(set(seen)) == count


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr("treebuild.ranking.cluster.CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert cli(f"rank --answers small.txt --scheduler {address}").failed(
            2, "cannot reach", address
        )


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [
        ("distributed", "rank --scheduler 127.0.0.1:1", "[cluster]"),
        ("matplotlib", "compare --plot p.png", "[plot]"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(module, arguments, extra):
    code = f"import sys; sys.modules['{module}'] = None; import treebuild.__main__"
    assert spawn([sys.executable, "-c", code, *arguments.split(), "--answers", "small.txt"]).failed(
        2, extra
    )
