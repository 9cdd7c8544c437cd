"""Slurs stay accepted words, but are kept out of the player's way."""

import random
from pathlib import Path

import pytest
from brute import Brute, examples, random_game
from conftest import make_game
from hypothesis import given, settings, strategies as st
from test_brute_force import EAGER, PLAIN, compiled, total_of

import treebuild
from treebuild.game import builtin
from treebuild.report import Silent
from treebuild.tree.file import encode, shipped
from treebuild.tree.replay import verify

SLURS = set(builtin.words("slurs"))
WORD = "spics"


def test_the_list_leaves_ordinary_words_alone():
    assert set(builtin.words("nyt-all")) > SLURS and SLURS.isdisjoint(builtin.words("original"))
    assert not make_game({"answers": ["negro", "pájar", "ñandú", "huevo"]}, Silent()).slurs


def test_the_daily_model():
    game = make_game({"weights": "daily"}, Silent())
    whole = make_game({"weights": "daily", "allow_offensive": True}, Silent())
    assert set(whole.answers) - set(game.answers) == SLURS & set(whole.answers) != set()
    assert len(whole.answers) == 3356 and set(game.words) == set(whole.words)
    assert (
        make_game({"weights": "daily", "answers": whole.answers, "guesses": "nyt-all"}, Silent())
        == whole
    )


@pytest.mark.parametrize("name", shipped())
def test_no_shipped_tree_plays_one_on_the_way_to_an_ordinary_word(name):
    games = [[guess for guess, _ in moves] for moves in treebuild.load(name).root.games()]
    assert [guesses for guesses in games if guesses[-1] not in SLURS and SLURS & set(guesses)] == []


@settings(max_examples=examples(80))
@given(st.integers(0, 2**32))
def test_one_is_played_only_where_it_is_strictly_best(seed):
    game = random_game(seed, most=12)
    game = game.changed(slurs=frozenset(game.words[seed % 3 :: 3]))
    brute, tree = Brute(game), compiled(game, EAGER, fallback=True)
    assert total_of(tree) == brute.total()

    def check(node, position):
        if position is None:
            assert node.guess not in game.slurs or node.solved().keys() <= game.slurs
        elif node.guess in game.slurs:
            rivals = set(brute.options(*position[:2])) - game.slurs
            assert all(brute.play(*position, g) > brute.best(*position) for g in rivals)
        following = brute.after(*position, node.guess) if position else {}
        for marks, child in node.children.items():
            check(child, following.get(marks))

    if tree:
        check(tree.root, brute.start)
        assert encode(tree) == encode(compiled(game, PLAIN, fallback=True))


@pytest.mark.parametrize("seed", [180, 370, 510, 681])
def test_a_beam_reaches_a_total_that_only_a_slur_gives(seed):
    game = random_game(seed)
    slurs = random.Random(seed).sample(game.answers, len(game.answers) // 3)
    game = game.changed(slurs=frozenset(slurs))
    tree = compiled(game, PLAIN, game.words[-1:], top_k=1)
    verify(tree)
    assert tree.bound <= Brute(game).total(game.words[-1:]) <= total_of(tree)


def test_advice_and_rankings(cli):
    Path("few.txt").write_text(f"{WORD} spies spins")
    assert WORD not in cli("advise --answers few.txt").out
    assert WORD not in cli("advise --answers few.txt --by entropy").out
    assert WORD in cli("advise --answers few.txt --json").json["candidates"]
    assert WORD in cli("advise --answers few.txt --allow-offensive").out
    assert cli("rank --answers few.txt --json").json[-1]["opener"] == WORD
    Path("weights.txt").write_text(f"{WORD} 9\nspies 1\nspins 1")
    for best in (
        cli("advise --weights weights.txt"),
        cli("advise spies=GGGBG spins=GGGBG --answers few.txt"),
    ):
        assert WORD in best.out and "offensive" in best.err


def test_the_player_says_so_when_nothing_else_is_left(treeplay):
    guesses = treebuild.load("salet").play(WORD)
    rows = "--tree salet " + " ".join(treebuild.feedback(guess, WORD) for guess in guesses[:-1])
    assert (treeplay(rows).out, "offensive" in treeplay(rows).err) == (f"{WORD}\n", True)
    assert "offensive" not in treeplay(f"{rows} --allow-offensive").err
