"""What `treeplay` keeps from day to day: its settings, and the answers so far."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path

import pytest
from conftest import SMALL, TREEPLAY, at_a_terminal, spawn
from test_history import game_from

import treebuild
from treebuild import InputError
from treebuild.cli.appending import add_answer
from treebuild.commands import saving
from treebuild.game.model import Game

TODAY = date.today()
EARLIER = TODAY - timedelta(3)
GAME = Game(SMALL, [])


def test_remembered_options_are_for_a_terminal_only(treeplay, monkeypatch):
    treebuild.compile("baste", answers=SMALL).save("t.msgpack")
    Path("past").write_text("about\n")
    assert treeplay("--tree t --opener night --mode hard --history past --remember").code == 0
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    _, (screen,) = at_a_terminal(["quit\n"], NO_COLOR="1")
    (line,) = (line for line in screen.splitlines() if line.startswith("Playing"))
    assert all(part in line for part in ("t.msgpack", "hard mode", "night", "past", "remembered"))
    assert "Guess 1: crane" in at_a_terminal(["quit\n"], "--opener", "crane", NO_COLOR="1")[1][0]
    assert spawn(TREEPLAY).out == "salet\n" and treeplay("BYBBB").out == "corny\n"
    assert treeplay("--forget").code == treeplay("--forget").code == 0
    assert "Playing salet-daily, in normal mode." in at_a_terminal(["quit\n"])[1][0]


def test_bad_options_leave_the_remembered_ones(treeplay):
    treeplay("--tree safe --remember")
    assert treeplay("--opener zzzzz --remember").failed(2, "zzzzz")
    assert treeplay("--remember").failed(2, "--forget")
    assert treeplay("--mode hard --remember BYBBB").failed(2, "nothing else")
    assert json.loads(Path("settings/treebuild/treeplay.json").read_text()) == {"tree": "safe"}


@pytest.mark.parametrize(
    ("name", "before", "more"),
    [
        ("past", None, "taste\n"),
        ("past.csv", None, f"date,word\n{TODAY},taste\n"),
        ("past", "", "taste\n"),
        ("past", "\ufeff# mine\r\nABOUT", "\r\ntaste\r\n"),
        ("past.csv", f"date,word\n{EARLIER},about\n", f"{TODAY},taste\n"),
        ("past.csv", f'word;note;date\nabout;"a; b";{EARLIER}\n', f"taste;;{TODAY}\n"),
        ("past", f"{EARLIER} about\n", f"{TODAY} taste\n"),
    ],
)
def test_an_answer_is_added_once(name, before, more):
    if before is not None:
        Path(name).write_bytes(before.encode())
    add_answer(name, GAME, "taste")
    with pytest.raises(InputError, match="already"):
        add_answer(name, GAME, "taste")
    assert Path(name).read_bytes().decode() == (before or "") + more


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (f"{TODAY},about\n".encode(), "an answer for today"),
        (b'["about"]', "add it yourself"),
        ("about\n".encode("utf-16"), "add it yourself"),
    ],
)
def test_a_file_that_would_be_spoiled_is_left_alone(data, cause):
    Path("past").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        add_answer("past", GAME, "taste")
    assert Path("past").read_bytes() == data


def test_the_first_win_makes_the_file_and_another_process_loses_nothing():
    treebuild.compile("baste", answers=SMALL).save("t")
    options = "--tree", "t", "--history", "past"

    def another_game():
        at_a_terminal(["crane GGGGG\n", "y\n", "quit\n"], *options)
        return "y\n"

    _, screens = at_a_terminal(["GGGGG\n", another_game, "quit\n"], *options)
    assert "does not exist yet" in screens[0] and Path("past").read_text() == "crane\nbaste\n"
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: add_answer("crowded", GAME, word), SMALL))
    assert sorted(Path("crowded").read_text().split()) == SMALL


@pytest.mark.parametrize(("days", "stale"), [(7, False), (8, True)])
def test_an_old_history_is_noted(days, stale):
    Path("past").write_text(f"{TODAY - timedelta(days)},crane\n")
    assert (
        ("8 days old" in game_from("past")[1]) == ("out of date" in game_from("past")[1]) == stale
    )


def test_a_tree_in_this_folder_wins_over_a_shipped_one(cli, treeplay):
    assert cli("compile --answers small.txt --guesses nyt-all --opener salet --mode hard").code == 0
    checked, played = cli("verify salet --json"), treeplay("--tree salet --json YGBYY")
    assert (checked.json["answers"], played.json["left"]) == (len(SMALL), 5)
    assert all("salet.msgpack from this folder" in outcome.err for outcome in (checked, played))
    Path("salet.msgpack").rename("salet-daily.msgpack")
    assert len(treebuild.play().candidates) == 3349


def test_ctrl_c_while_saving_keeps_the_tree(cli, monkeypatch):
    def save(*arguments, real=saving.save):
        os.kill(os.getpid(), signal.SIGINT)
        return real(*arguments)

    monkeypatch.setattr(saving, "save", save)
    assert cli("compile --answers small.txt -o t").code == 130
    assert treebuild.load("t").proven
