"""Ranking on a real Dask scheduler with two worker processes, all on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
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
        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        workers = [
            start("worker", "--scheduler-file", "scheduler.json", "--nthreads", "1", "--no-nanny")
            for _ in range(2)
        ]
        with distributed.Client(
            scheduler_file=os.fspath(elsewhere / "scheduler.json"), timeout=60, set_as_default=False
        ) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, workers


def test_a_killed_worker_changes_nothing_and_a_mismatch_is_refused(cluster, cli):
    client, workers = cluster
    address = client.scheduler.address
    Path("field.txt").write_text("\n".join(builtin.words("nyt")[::12]))
    Path("answers.txt").write_text("\n".join(builtin.words("nyt")[::2]))
    options = {"openers": "field.txt", "answers": "answers.txt", "guesses": "nyt"}
    assert treebuild.rank(5, scheduler=address, **options) == treebuild.rank(5, **options)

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


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr("treebuild.search.cluster.CONNECT_SECONDS", 0.5)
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
