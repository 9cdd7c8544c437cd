"""Players of one game share its work, and a word still depends on the position alone."""

import copy
import os
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import SMALL, spawn

import treebuild
from treebuild import feedback, sharing
from treebuild.core import Core
from treebuild.game import builtin
from treebuild.report import Reporter, Silent

WORDS = builtin.words("nyt")


@pytest.fixture(autouse=True)
def afresh(monkeypatch):
    monkeypatch.setattr(sharing, "_games", {})


@pytest.fixture
def asked(monkeypatch):
    """The name of each request to any core."""
    names = []

    def spy_on(real):
        def spy(core, question, /, **fields):
            names.append(question)
            return real(core, question, **fields)

        monkeypatch.setattr(Core, real.__name__, spy)

    spy_on(Core.ask)
    spy_on(Core.search)
    return names


def whole_game(secrets, **options):
    """Each move's figures."""
    player, seen = treebuild.play(**options, reporter=Silent()), []
    while not player.won:
        marks = (
            "" if done else feedback(player.guess, secret)
            for secret, done in zip(secrets, player.solved, strict=True)
        )
        player.enter(",".join(marks))
        seen.append(player.figures())
    return seen


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"opener": "crane"},
        {"opener": "trace", "mode": "hard"},
        {"history": WORDS[::2]},
        pytest.param({"boards": 2}, marks=pytest.mark.slow),
    ],
)
def test_threads_and_order_change_no_word(options, monkeypatch):
    rng = random.Random(0)
    pool = [*rng.sample(WORDS, 6), "cakes", "bakes", "waste", "taste", "paste"]
    games = [rng.sample(pool, options.get("boards", 1)) for _ in range(12)]
    alone = []
    for secrets in games:
        sharing._games.clear()
        alone.append(whole_game(secrets, **options))
    for most in (sharing.MOST_ANSWERS, 7):
        sharing._games.clear()
        monkeypatch.setattr(sharing, "MOST_ANSWERS", most)
        with ThreadPoolExecutor(6) as threads:
            shared = list(threads.map(lambda own: whole_game(own, **options), games[::-1]))
        assert shared[::-1] == alone
        assert [len(game._answers) <= most for game in sharing._games.values()] == [True]


def test_a_position_is_planned_once(asked):
    Path("past").write_text("about\nlight\n")
    first = whole_game(["shore"], opener="crane", history="past")
    assert asked.count("open") == 1 and "next" in asked
    asked.clear()
    assert whole_game(["shore"], opener="crane", history="past") == first and not asked


def test_a_players_result_is_its_own():
    one, two = (treebuild.play(boards=2, rows=["salet=BYBBG,GGBBB"]) for _ in range(2))
    one.figures()["left"].clear()
    one.candidates[0].clear()
    assert two.figures()["left"] == list(map(len, two.candidates)) != []


def test_changed_files_are_read_again_and_every_player_hears_the_notes():
    notes = []

    class Listener(Reporter):
        def note(self, text):
            notes.append(text)

    for past, opener in (("about", "crane"), ("light", "slate"), ("light", "slate")):
        Path("past").write_text(past)
        treebuild.compile(opener, answers=SMALL).save("t")
        player = treebuild.play("t", history="past", reporter=Listener())
        assert (player.guess, player.used) == (opener, {past})
    assert sum("today's odds" in note for note in notes) == 3 and len(sharing._games) == 2


def test_few_games_are_kept():
    players = [treebuild.play(treebuild.compile(word, answers=SMALL)) for word in SMALL]
    assert len(sharing._games) == sharing.MOST_GAMES < len(players)
    assert [player.guess for player in players] == SMALL


RESUME = """
import pickle, sys
player = pickle.loads(sys.stdin.buffer.read())
seen = [player.figures(), player.rows, sorted(player.used)]
while player.undo():
    seen.append(player.guess)
print(ascii(seen))
"""


@pytest.mark.parametrize("kind", ["shipped", "loaded", "own", "past", "boards"])
def test_a_player_can_be_pickled_anywhere_in_a_game(kind):
    Path("past").write_text("2020-01-01 about\n2020-01-02 light\nnight\n")
    options = {
        "shipped": {"mode": "hard"},
        "loaded": {"tree": treebuild.load("salet")},
        "own": {"tree": treebuild.compile("about", answers=SMALL, guesses=WORDS)},
        "past": {"history": "past"},
        "boards": {"boards": 2},
    }[kind]
    player = treebuild.play(**options, reporter=Silent())
    player.enter(
        ",".join(feedback("crane", s) for s in ["waste", "night"][: player.boards]), "crane"
    )
    player.skip()
    data, twin = pickle.dumps(player), copy.deepcopy(player)
    assert len(data) < 600 or kind == "own"
    os.remove("past")
    seen = [twin.figures(), twin.rows, sorted(twin.used)]
    while twin.undo():
        seen.append(twin.guess)
    assert spawn([sys.executable, "-c", RESUME], data).out.strip() == ascii(seen)
    assert player.rows and not twin.rows and copy.copy(player).guess == player.guess
    assert pickle.loads(data)._shared is pickle.loads(data)._shared


def test_rows_resume_a_game():
    player = treebuild.play(opener="crane")
    player.enter("BBYBB")
    player.enter("BYBBB", "moist")
    for rows in (player.rows, ["BBYBB", "moist=BYBBB"], "crane=00100 moist=01000"):
        resumed = treebuild.play(opener="crane", rows=rows)
        assert (resumed.rows, resumed.guess) == (player.rows, player.guess) and resumed.undo()
    several = treebuild.play(boards=2, rows=[("salet", ["BYBBG", "GGGGG"])])
    assert treebuild.play(boards=2, rows=several.rows).solved == [None, "salet"]
    with pytest.raises(treebuild.NoWordFitsError):
        treebuild.play(rows=[("crane", "GGGGY")])
    with pytest.raises(treebuild.InputError, match="rows"):
        treebuild.play(rows=5)


@pytest.mark.parametrize("rows", [{"crane": "BBYBB"}, [("crane", b"BBYBB")]])
def test_rows_of_the_wrong_type_are_named(rows):
    assert treebuild.play(rows=None).rows == []
    with pytest.raises(treebuild.InputError, match="must be"):
        treebuild.play(opener="crane", rows=rows)
