"""What `treeplay --remember` keeps holds for a person at a terminal, and for nobody else."""

import json
from pathlib import Path

import platformdirs
import pytest
from conftest import SMALL, TREEBUILD, TREEPLAY, at_a_terminal, once_at_a_terminal, spawn

import treebuild
from treebuild.cli import settings


def shown(line):
    program, *arguments = line.split()
    done = once_at_a_terminal(*{"treeplay": TREEPLAY, "treebuild": TREEBUILD}[program], *arguments)
    assert done.code == 0, done
    return done.out


def kept():
    return json.loads(Path(settings.path()).read_text())


def test_the_prompt_takes_them_in_any_folder(treeplay, monkeypatch):
    treebuild.compile("baste", answers=SMALL).save("t.msgpack")
    Path("past").write_text("about\n")
    assert treeplay("--tree t --opener night --mode hard --history past --remember").code == 0
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    _, (screen,) = at_a_terminal(["quit\n"], NO_COLOR="1")
    (line,) = (line for line in screen.splitlines() if line.startswith("Playing"))
    assert all(part in line for part in ("t.msgpack", "hard mode", "night", "past", "remembered"))
    assert "Guess 1: crane" in at_a_terminal(["quit\n"], "--opener", "crane", NO_COLOR="1")[1][0]
    assert "Playing salet-daily" in at_a_terminal(["quit\n"], "--no-settings")[1][0]
    assert treeplay("--forget").code == treeplay("--forget").code == 0
    assert "Playing salet-daily, in normal mode." in at_a_terminal(["quit\n"])[1][0]


def test_every_form_of_treeplay_takes_them_at_a_terminal_only(treeplay):
    own, default = treeplay("--opener crane BBBBB").out, treeplay("BBBBB").out
    treeplay("--opener crane --remember")
    assert (
        shown("treeplay BBBBB") == f"Using the remembered --opener crane.\n{own}" and own != default
    )
    assert shown("treeplay --answer crane").endswith("crane.\ncrane GGGGG\n")
    assert shown("treeplay BBBBB --no-settings") == spawn([*TREEPLAY, "BBBBB"]).out == default
    assert json.loads(shown("treeplay BBBBB --json"))["guess"] == default.strip()
    assert spawn(TREEPLAY).out == "salet\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "used", "left_out"),
    [
        ("advise salet=BYBBB --top 3", "--mode hard", "--opener crane"),
        ("review raise caste paste baste", "--mode hard", "--opener crane"),
        ("sheet", "--mode hard --opener salet", ""),
    ],
)
def test_other_commands_take_what_fits(treeplay, line, used, left_out):
    treeplay(f"{used} {left_out} --remember")
    first, rest = shown(f"treebuild {line}").split("\n", 1)
    assert first.startswith(f"Using the remembered {used}.") and first.endswith(f"{left_out}.")
    assert (
        rest.splitlines()[-9:] == shown(f"treebuild {line} {used} --no-settings").splitlines()[-9:]
    )
    assert "hard mode" in rest and "hard mode" not in spawn([*TREEBUILD, *line.split()]).out


@pytest.mark.parametrize(
    "line",
    [
        "treeplay --boards 2 BYBBB,BBBBB",
        "treeplay --tree t BGGGG",
        "treebuild advise --answers small.txt --top 1",
        "treebuild review --answers original crane",
    ],
)
def test_past_answers_are_for_their_own_lists_on_one_board(treeplay, line):
    treebuild.compile("baste", answers=SMALL).save("t.msgpack")
    Path("past").write_text("about\n")
    treeplay("--history past --remember")
    first, rest = shown(line).split("\n", 1)
    assert "Left out, as it does not fit here: --history" in first and "past answer" not in rest


def test_remembering_adds_and_prints_the_whole_but_keeps_no_day(treeplay):
    Path("past").write_text("about\n")
    treeplay("--opener crane --mode hard --remember")
    printed = treeplay("--opener slate --history past --date 2026-01-01 --remember").out
    assert all(part in printed for part in ("--opener slate", "--mode hard", "--history"))
    assert kept().keys() == {"opener", "mode", "history", "history-for"}


def test_bad_options_leave_the_remembered_ones(treeplay):
    treeplay("--tree safe --remember")
    assert treeplay("--opener zzzzz --remember").failed(2, "zzzzz")
    assert treeplay("--remember").failed(2, "--forget")
    assert treeplay("--mode hard --remember BYBBB").failed(2, "nothing else")
    assert kept() == {"tree": "safe"}


def test_a_folder_that_cannot_be_read_holds_nothing(treeplay):
    Path("settings").write_text("a file in its place")
    assert shown("treeplay BYBBB") == "corny\n"
    assert at_a_terminal(["quit\n"])[0] == 0
    assert treeplay("--mode hard --remember").failed(2, "cannot make", "settings")


@pytest.mark.parametrize("variable", ["", "/some/where"])
def test_the_file_is_in_the_platforms_folder(monkeypatch, variable):
    monkeypatch.setenv("XDG_CONFIG_HOME", variable)
    folder = platformdirs.user_config_path("treebuild", appauthor=False)
    assert Path(settings.path()) == folder / "treeplay.json"
