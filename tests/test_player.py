"""`treeplay` in each of its forms."""

import os
import subprocess
import sys

import pytest
from conftest import SMALL, TREEPLAY, spawn

import treebuild
from treebuild.analysis.replan import replan
from treebuild.game.rules import violation
from treebuild.tree.walk import Walk

SALET = treebuild.load("salet")


@pytest.mark.parametrize(
    "spelling",
    ["BYBBB", "bybbb", "01000", "-Y---", ".y_..", "⬛🟨⬛⬛⬛", "⬜️🟦⬜️⬜️⬜️", "B Y B B B"],
)
def test_feedback_spellings(treeplay, spelling):
    expected = SALET.guess(["BYBBB"]) + "\n"
    assert treeplay("", spelling).out == treeplay(spelling).out == expected


def test_feedback_that_looks_like_an_option(treeplay):
    assert treeplay("----- --y-- --tree salet").out.strip() == SALET.guess(["BBBBB", "BBYBB"])


def test_answer_and_list(treeplay):
    lines = [f"{guess} {treebuild.feedback(guess, 'kazoo')}" for guess in SALET.play("kazoo")]
    outcome = treeplay("--answer KAZOO")
    assert outcome.out.splitlines() == lines and "not on the answer list" in outcome.err
    assert {"salet", "daily", "never-lose"} <= set(treeplay("--list").out.split())


def test_errors(treeplay):
    assert treeplay("BYB").failed(2, "5 tiles")
    assert treeplay("BYBBZ").failed(2, "'Z' is no colour")
    assert treeplay("GGGGY").failed(1, "no word fits", "tile 5")
    assert treeplay("GGGGG BBBBB").failed(2, "game is over")
    assert treeplay("--answer zzzzz").failed(2, "not an accepted word")
    assert treeplay("--tee salet").failed(2, "unknown option")
    with pytest.raises(treebuild.NoWordFitsError):
        SALET.guess(["GGGGY"])


def test_a_tree_without_fallback_says_what_is_missing(treeplay):
    treebuild.compile("crane", answers=SMALL, guesses=["crank"], fallback=False).save("t")
    assert treeplay("--tree t GGGGB").failed(1, "only crank", "fallback")
    assert treeplay("--tree t --answer crank").failed(1, "fallback")


def test_bot_plays_line_by_line():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(TREEPLAY, text=True, **pipes) as bot:
        for expected in SALET.play("balsa"):
            assert bot.stdout.readline() == f"{expected}\n"
            print(treebuild.feedback(expected, "balsa"), file=bot.stdin, flush=True)
        assert bot.stdout.read() == "" and "not on the answer list" in bot.stderr.read()
    assert bot.returncode == 0
    assert spawn(TREEPLAY, b"oops\n").code == 2


@pytest.mark.parametrize("name", ["salet", "daily-hard"])
@pytest.mark.parametrize("secret", ["waste", "kazoo", "fuffs"])
def test_leaving_the_tree_keeps_to_the_rules(name, secret, monkeypatch):
    monkeypatch.setattr("treebuild.analysis.replan.SECONDS", 60)  # However busy the machine is.
    walk = Walk(treebuild.load(name), replan)
    walk.play("crane", treebuild.feedback("crane", secret))
    if (refused := walk.node.guess) != secret:
        walk.skip()
    while not walk.won:
        guess = walk.node.guess
        assert guess == secret or guess != refused
        assert not violation(walk.game.mode, guess, walk.moves)
        walk.play(guess, treebuild.feedback(guess, secret))
    assert len(walk.moves) <= 6 or secret not in walk.game.weight_of


def test_digits_are_words_or_feedback_by_their_length(treeplay):
    treebuild.compile("102", answers=["102", "120", "201", "210"]).save("t")
    assert treeplay("--tree t 211").out == "120\n"
    assert treeplay("--tree t 120=211").out == "102\n"


def at_a_terminal(keys, **environment):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with subprocess.Popen(
        TREEPLAY, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        screens = []
        for key in keys:
            screens.append(b"")
            while not screens[-1].endswith(b"> "):
                screens[-1] += os.read(ours, 4096)
            os.write(ours, key.encode())
        code = process.wait(60)
    os.close(ours)
    return code, [screen.decode() for screen in screens]


def test_terminal_game():
    keys = [
        "bybbb\n",
        "bybb\n",
        "GGGGY\n",
        "undo\n",
        "help\n",
        "crane BBYBB\n",
        "xxxxx\n",
        "new\n",
        "ggggg\n",
        "quit\n",
    ]
    code, screens = at_a_terminal(keys)
    expected = [
        "2,309 words left",
        "\x1b[1;30;103m A ",
        "needs 5 tiles",
        "no word fits",
        "Guess 1",
        "skip",
        "133 words left",
        "leaves the tree",
        "3.42 guesses to go",
        "Solved in 1",
    ]
    assert code == 0
    for phrase, screen in zip(expected, screens, strict=True):
        assert phrase in screen


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_no_colour_and_end_of_input():
    code, screens = at_a_terminal(["bybbb\n", "\x04"], NO_COLOR="1")
    assert code == 0 and "salet BYBBB" in screens[1] and "\x1b[1" not in "".join(screens)
