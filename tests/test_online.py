"""Past answers from a web address, and `treebuild history`."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from conftest import SMALL, TREEPLAY, at_a_terminal, spawn
from source import FAULTS, GOOD, PAST, TODAY, source  # noqa: F401
from test_history import game_from

import treebuild
from treebuild.game import builtin
from treebuild.reading import online
from treebuild.report import Silent

# ruff: noqa: F811

DAYS = [str(TODAY - timedelta(age)) for age in range(60)]


def copies():
    return list(Path("cache/treebuild").iterdir())


def next_day():
    for copy in copies():
        os.utime(copy, (time.time() - 25 * 3600,) * 2)


def test_it_is_fetched_once_a_day_and_todays_answer_is_not_past(source):
    assert game_from(source.url)[0] == game_from(source.url)[0] == game_from(PAST[:-1])[0]
    assert len(source.requests) == 1
    next_day()
    assert game_from(source.url)[0].odds.history == {"answers": 10, "last": DAYS[1]}
    assert len(source.requests) == 2


def test_online_is_the_public_source_and_only_asking_for_it_fetches(source, monkeypatch, treeplay):
    monkeypatch.setattr(builtin, "ONLINE", source.url)
    assert treeplay("--history online --remember").code == 0 and len(source.requests) == 1
    next_day()
    assert treeplay("BYBBB").out == "corny\n" and len(source.requests) == 1
    assert treebuild.play(history="online", reporter=Silent()).used == set(SMALL[1:11])


def test_a_redirect_is_followed_but_not_to_a_file(source):
    assert game_from(f"{source.origin}/moved")[0] == game_from(PAST)[0]
    source.reply = 302, {"Location": Path("small.txt").resolve().as_uri()}, b""
    game, notes = game_from(source.url)
    assert game.odds.history["answers"] == 0 and "could not fetch" in notes


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_reply_never_replaces_a_good_copy(source, monkeypatch, fault):
    monkeypatch.setattr(online, "SECONDS", 0.3 if fault == "slow" else 60)
    good = game_from(PAST)[0]
    Path("cache/treebuild").mkdir(parents=True)
    online._path(online.user_cache_path, source.url, "past").write_bytes(GOOD)
    next_day()
    source.reply = FAULTS[fault]
    game, notes = game_from(source.url)
    assert game == good and "the last good copy" in notes
    assert FAULTS[fault][3] in notes.split(": ", 1)[1].split("Going on")[0]
    assert [copy.read_bytes() for copy in copies()] == [GOOD]
    assert game_from(source.url)[0] == good and len(source.requests) == 1


@pytest.mark.parametrize("fault", ["404", "html", "cut off", "error as text"])
def test_with_no_copy_play_goes_on_without(source, treeplay, cli, fault):
    source.reply = FAULTS[fault]
    played = treeplay(f"--history {source.url} BYBBB")
    assert played.out == "corny\n" and "no past answers from there" in played.err
    assert cli(f"history {source.url} -o past.csv").failed(2, "no earlier copy")
    source.reply = 200, {}, GOOD
    assert game_from(source.url)[0] == game_from(PAST)[0]


def test_several_processes_may_fetch_at_once(source):
    command = [*TREEPLAY, "--history", source.url, "--json", "BYBBB"]
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(spawn, [command] * 4))
    assert all(each.json == outcomes[0].json and "could not" not in each.err for each in outcomes)
    assert [copy.read_bytes() for copy in copies()] == [GOOD]


def test_own_wins_fill_only_the_gaps(source):
    source.reply = 200, {}, f"{DAYS[4]},about\n{DAYS[3]},crane\n".encode()
    for day, word in ((DAYS[2], "shore"), (DAYS[1], "light")):
        keys = [f"{word} GGGGG\n", "y\n", "quit\n"]
        assert "Added" in at_a_terminal(keys, "--history", source.url, "--date", day)[1][2]
    assert game_from(source.url)[0].odds.history == {"answers": 4, "last": DAYS[1]}
    next_day()
    source.reply = 200, {}, source.reply[2] + f"{DAYS[2]},night\n".encode()
    used = treebuild.play(history=source.url, reporter=Silent()).used
    assert used == {"about", "crane", "night", "light"}


def test_history_merges_and_names_gaps_and_disagreements(cli, source):
    Path("mine").write_text(f"{DAYS[14]} slate\n{DAYS[1]} waste\n{DAYS[13]} zzzzz\ntaste\nabout\n")
    merged = cli(f"history {source.url} mine -o past.csv")
    assert f"disagree on {DAYS[1]}: baste or waste" in merged.err and "zzzzz" in merged.err
    assert f"2 days missing: {DAYS[12]} to {DAYS[11]}." in merged.out
    more = [(DAYS[14], "slate"), (DAYS[1], "waste"), (DAYS[13], "zzzzz"), (None, "taste")]
    assert set(treebuild.history("past.csv", reporter=Silent()).entries) == {
        *PAST,
        *more,
    }
    figures = {"answers": 15, "first": DAYS[14], "last": DAYS[0], "missing": 2}
    assert cli("history past.csv --json").json == figures
    assert cli(f"history past.csv --add crane --date {DAYS[12]} --json").json["missing"] == 1
    assert cli(f"history past.csv --add light --date {DAYS[12]}").failed(2, "crane", "already")


def test_history_loses_nothing_that_its_output_had(cli):
    Path("a").write_text(f"{DAYS[2]} false\n")
    Path("b").write_text(f"{DAYS[1]} crane\n")
    assert cli("history a -o past.csv").code == cli("history b past.csv -o past.csv").code == 0
    assert cli("history b -o past.csv --add about").code == 0
    saved = f"date,answer\n{DAYS[2]},'false\n{DAYS[1]},crane\n{DAYS[0]},about\n"
    assert Path("past.csv").read_text() == saved
    assert game_from("past.csv")[0] == game_from([(DAYS[2], "false"), (DAYS[1], "crane")])[0]
    Path("b").write_text(f"{DAYS[50]} crane\ncrane\n")
    assert (
        cli("history b -o b --json").json["answers"]
        == game_from("b")[0].odds.history["answers"]
        == 2
    )
    Path("b").write_text(noted := f"date,word,note\n{DAYS[1]},crane,my best day\n")
    assert cli("history a -o b").failed(2, "more than dates") and Path("b").read_text() == noted


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("small.txt --date 2026-01-01", "--date goes with --add"),
        ("small.txt --add zzzzz", "zzzzz"),
        ("small.txt --add crane --date 2999-01-01", "in the future"),
        ("small.txt small.txt --add crane", "needs a file"),
        ("missing", "cannot read missing"),
    ],
)
def test_history_refuses(cli, line, cause):
    assert cli(f"history {line}").failed(2, cause)
