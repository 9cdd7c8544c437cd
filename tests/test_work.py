"""On one thread, the search takes the same steps on every machine and kernel."""

import pytest
from conftest import make_game
from test_brute_force import PLAIN, score, varied

import treebuild
from treebuild.core import Core, kernels
from treebuild.report import Silent
from treebuild.tree.file import encode

# A count changes only when the search does. Update it then, and say why in the commit.
NODES = [
    ({}, "salet", 2237),
    ({"mode": "hard", "guesses": "nyt"}, "crane", 2810),
    ({"mode": "strict", "answers": "original"}, "salet", 3817),
    ({"weights": "daily-2026", "guesses": "nyt"}, "trace", 8890),
    ({"max_guesses": 5, "guesses": "nyt"}, "trace", 2449),
]


@pytest.mark.parametrize(
    "kernel", [pytest.param(k, marks=[pytest.mark.slow] * (k == "plain")) for k in kernels()]
)
@pytest.mark.parametrize(("options", "opener", "nodes"), NODES)
def test_node_counts(options, opener, nodes, kernel):
    resources = varied(PLAIN, table_bytes=32 << 20, memo_bytes=32 << 20, kernel=kernel)
    core = Core(make_game(options, Silent()), resources)
    for part in core.split(core.start(), core.numbers[opener]).values():
        score(core, part)
    assert core.ask("test nodes") == nodes


@pytest.mark.slow
def test_a_budget_stops_every_kernel_at_the_same_tree(monkeypatch):
    files = set()
    for kernel in kernels():
        monkeypatch.setenv("TREEBUILD_KERNEL", kernel)
        tree = treebuild.compile("mummy", guesses="nyt", budget=25)
        assert not tree.finished and tree.lower_bound < treebuild.verify(tree)["total"]
        files.add(encode(tree))
    assert len(files) == 1
