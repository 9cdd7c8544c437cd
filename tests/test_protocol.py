"""The table of requests: what it refuses, and how few requests a move takes."""

import re
from pathlib import Path

import pytest
from browser import node
from conftest import ROOT

import treebuild
from treebuild import core
from treebuild.core import Core

TABLE = (ROOT / "csrc/protocol/requests.cpp").read_text().split("kRequests[] =")[1]
NAMES = re.findall(r'(?m)^    \{"([a-z ]+)",', TABLE)
ROWS = [("crane", "BBYBB")]


@pytest.fixture(scope="module")
def opened():
    return Core(treebuild.load("salet-daily").game)


def test_a_misspelt_field_is_an_error_and_not_an_empty_one(opened):
    fitting = [w for w in opened.game.answers if treebuild.feedback("crane", w) == "BBYBB"]
    assert opened.ask("look", rows=ROWS, refused="")["candidates"] == fitting
    with pytest.raises(RuntimeError, match=r"'look' has no field row\. Its fields are ask, rows"):
        opened.ask("look", row=ROWS, refused="")


@pytest.mark.parametrize("name", NAMES)
def test_every_request_refuses_an_unknown_field(opened, name):
    with pytest.raises(RuntimeError, match=f"'{name}' has no field extra"):
        opened.ask(name, extra=None)


@pytest.mark.parametrize(
    ("name", "fields", "problem"),
    [
        ("looks", {}, "no request named 'looks'"),
        ("look", {"refused": ""}, "lacks the fields rows"),
        ("look", {"rows": None, "refused": ""}, "lacks the fields rows"),
        ("look", {"rows": "crane=BBYBB", "refused": ""}, r"\[pair\] for its field rows"),
        ("look", {"rows": [("crane",)], "refused": ""}, r"\[pair\] for its field rows"),
        ("look", {"rows": ROWS, "refused": ["moist"]}, "words for its field refused"),
        ("look", {"rows": ROWS, "refused": "", "legal": 1}, "flag for its field legal"),
        ("look", {"rows": [("crane", "BBYB")], "refused": ""}, "'BBYB' is not a row of colours"),
        ("look", {"rows": [("crane", "bbybb")], "refused": ""}, "'bbybb' is not a row of colours"),
        ("advise", {"rows": ROWS, "refused": "", "top": 1.5}, "whole for its field top"),
        ("legal", {"at": {"candidate": [1]}}, "'position' has no field candidate"),
        ("next", {"rows": [], "refused": ""}, "opened without a tree"),
    ],
)
def test_what_else_is_refused(opened, name, fields, problem):
    with pytest.raises(RuntimeError, match=problem):
        opened.ask(name, **fields)


def test_what_python_takes_for_a_flag_or_a_number_reaches_the_core_as_one():
    tree = treebuild.compile(answers="small.txt", fallback=0, fallback_price=False, time_limit=True)
    assert tree.proven


def test_a_mode_that_the_core_lacks_is_not_taken_for_another():
    game = treebuild.Game(["crane", "slate"])
    game.rules.mode = "harder"
    with pytest.raises(RuntimeError, match="no mode or objective 'harder'"):
        Core(game)


def test_the_core_in_javascript_is_as_strict():
    module = (
        treebuild.export("salet", "js") + "globalThis.Core = Core; globalThis.DATA = TREE_DATA;"
    )
    found = node(
        """const core = await Core.load(JSON.parse(DATA).core);
        try { core.ask({ ask: "look", row: [] }); } catch (error) { return error.message; }""",
        module,
    )
    assert "'look' has no field row" in found


def test_only_the_marked_requests_are_for_tests_alone():
    files = [*ROOT.glob("treebuild/**/*.py"), *ROOT.glob("treebuild/web/**/*.js")]
    source = "".join(p.read_text(encoding="utf-8") for p in files if "dist" not in p.parts)
    unused = {name for name in NAMES if f'"{name}"' not in source}
    assert len(NAMES) > 30 and unused == {name for name in NAMES if name.startswith("test ")}


@pytest.mark.parametrize(
    ("options", "expected"),
    [("", "open check next"), ("--history past", "open past today check next")],
)
def test_a_move_off_the_tree_takes_a_few_requests_on_one_solver(
    options, expected, treeplay, monkeypatch
):
    solvers, native = [], core.Solver

    class Counted:
        def __init__(self):
            self.solver, self.asked = native(), []
            solvers.append(self)

        def ask(self, request):
            self.asked += [request["ask"]] * (request["ask"] != "news")  # Those follow the clock.
            return self.solver.ask(request)

    monkeypatch.setattr(core, "Solver", Counted)
    monkeypatch.setattr("treebuild.sharing._games", {})
    monkeypatch.delenv("TREEBUILD_KERNEL", raising=False)
    Path("past").write_text("moist\nslimy\n")
    assert treeplay(f"crane=BBYBB {options}").code == 0
    assert [solver.asked for solver in solvers] == [expected.split()]
