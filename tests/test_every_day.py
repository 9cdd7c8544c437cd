"""`treeplay` from day to day: the answers so far, and the wins that join them."""

import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path

import pytest
from conftest import SMALL, at_a_terminal
from test_history import game_from

import treebuild
from treebuild import InputError
from treebuild.commands import saving
from treebuild.commands.appending import add_answer
from treebuild.game.model import Game

TODAY = date.today()
EARLIER = TODAY - timedelta(3)
GAME = Game(SMALL, [])


@pytest.mark.parametrize(
    ("name", "before", "more"),
    [
        ("past", None, f"{TODAY} taste\n"),
        ("past.csv", None, f"date,word\n{TODAY},taste\n"),
        ("past", "", f"{TODAY} taste\n"),
        ("past", "\ufeff# mine\r\nABOUT", "\r\ntaste\r\n"),
        ("past.csv", f"date,word\n{EARLIER},about\n", f"{TODAY},taste\n"),
        ("past.csv", f'word;note;date\nabout;"a; b";{EARLIER}\n', f"taste;;{TODAY}\n"),
        ("past", f"{EARLIER} about\n", f"{TODAY} taste\n"),
    ],
)
def test_an_answer_is_added_once(name, before, more):
    if before is not None:
        Path(name).write_bytes(before.encode())
    add_answer(name, GAME, "taste", str(TODAY))
    with pytest.raises(InputError, match="already"):
        add_answer(name, GAME, "taste", str(TODAY))
    assert Path(name).read_bytes().decode() == (before or "") + more


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (f"{TODAY},about\n".encode(), f"about for {TODAY}"),
        (b'["about"]', "not a plain list"),
        ("about\n".encode("utf-16"), "not a plain list"),
    ],
)
def test_a_file_that_would_be_spoiled_is_left_alone(data, cause):
    Path("past").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        add_answer("past", GAME, "taste", str(TODAY))
    assert Path("past").read_bytes() == data


def test_no_win_is_offered_to_a_file_that_cannot_take_it():
    treebuild.compile("baste", answers=SMALL).save("t")
    Path("past.json").write_text('["taste"]')
    _, screens = at_a_terminal(["GGGGG\n", "quit\n"], "--tree", "t", "--history", "past.json")
    assert "treebuild history" in screens[1] and "[y/N]" not in screens[1]
    assert not Path("past.json.lock").exists()


def test_the_first_win_makes_the_file_and_another_process_loses_nothing():
    treebuild.compile("baste", answers=SMALL).save("t")
    options = "--tree", "t", "--history", "past"

    def another_game():
        at_a_terminal(["crane GGGGG\n", f"{EARLIER}\n", "quit\n"], *options)
        return "y\n"

    _, screens = at_a_terminal(["GGGGG\n", another_game, "quit\n"], *options)
    assert "does not exist yet" in screens[0] and f"the puzzle of {TODAY}" in screens[1]
    assert Path("past").read_text() == f"{EARLIER} crane\n{TODAY} baste\n"
    with ThreadPoolExecutor(4) as pool:
        days = (str(TODAY - timedelta(n)) for n in range(len(SMALL)))
        list(pool.map(lambda word, day: add_answer("crowded", GAME, word, day), SMALL, days))
    assert sorted(Path("crowded").read_text().split()[1::2]) == SMALL


def test_a_win_is_stored_under_the_day_of_its_game_and_may_be_a_repeat():
    treebuild.compile("baste", answers=SMALL).save("t")
    Path("past").write_text("baste\nabout\n")
    options = "--tree", "t", "--history", "past", "--date", str(EARLIER)
    at_a_terminal(["baste GGGGG\n", "y\n", "quit\n"], *options)
    keys = ["crane GGGGG\n", "y\n", "2999-01-01\n", f"{TODAY}\n", "new\n", "GGGGG\n", "review\n"]
    screens = at_a_terminal([*keys, "quit\n"], *options)[1]
    assert "has baste for" in screens[2] and "future" in screens[3] and "Won in 1" in screens[7]
    assert Path("past").read_text() == f"baste\nabout\n{EARLIER} baste\n{TODAY} crane\n"


@pytest.mark.parametrize(
    ("ages", "missing"), [([7], None), ([8], 7), ([20, 1], 18), (range(1, 12), None)]
)
def test_the_note_on_stale_answers_counts_the_missing_days(ages, missing):
    notes = game_from([(TODAY - timedelta(n), w) for n, w in zip(ages, SMALL, strict=False)])[1]
    assert ("out of date" in notes) == (f"{missing} days are missing" in notes) == bool(missing)


def test_words_lists_the_likeliest_first_and_stops_at_a_screenful():
    Path("past").write_text("cigar\n")
    keys = ["words\n", "crane GYYBB\n", "words all\n", "quit\n"]
    _, screens = at_a_terminal(keys, "--history", "past", COLUMNS="80", LINES="24")
    assert len(screens[1].splitlines()) <= 24 and "more. Type words all" in screens[1]
    shares = [float(share) for share in re.findall(r"([\d.]+)%", screens[3])]
    assert shares == sorted(shares, reverse=True) and 95 < sum(shares) < 105
    assert re.findall(r"\w+\*", screens[3]) == ["cigar*"] and "answer before" in screens[3]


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
