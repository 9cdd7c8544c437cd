"""Advice and strategies."""

import math
from pathlib import Path

import pytest
from brute import Brute, colours, random_game
from conftest import FAMILY, SMALL, options_of
from hypothesis import given, settings, strategies as st

import treebuild
from treebuild.report import Silent
from treebuild.strategies import STRATEGIES


def test_advice(cli):
    advice = cli("advise crane=BBYBB --answers nyt --json").json
    assert len(advice["candidates"]) == 133 and len(advice["guesses"]) == 10
    assert [(g["guess"], g["total"]) for g in advice["guesses"][:2]] == [
        ("silty", 355),
        ("toils", 356),
    ]
    for spelling in ("crane BBYBB", "CRANE --y--", "crane=⬛⬛🟨⬛⬛", "crane 0 0 1 0 0"):
        assert cli(f"advise {spelling} --answers nyt --json").json == advice
    assert "3=" in cli("advise crane=BBYBB --answers nyt").out
    best = treebuild.advise([("raise", "BGBYG")], answers="nyt")
    assert (len(best.candidates), best.guesses[0].total) == (9, 21)


@settings(max_examples=80)
@given(st.integers(0, 2**32))
def test_advice_against_brute_force(seed):
    game = random_game(seed, most=14, weighted=False)
    brute, guess, secret = Brute(game), game.words[-1], game.answers[0]
    if guess == secret:
        return
    words, legal, left = brute.after(*brute.start, guess)[colours(guess, secret)]
    fits = brute.best(words, legal, left) < math.inf
    position = (words, legal, left if fits else math.inf)
    expected = [(brute.play(*position, g), g) for g in brute.options(words, legal)]
    expected = sorted(
        (total, brute.worst(*position, g)) for total, g in expected if total < math.inf
    )
    advice = treebuild.advise(
        [(guess, colours(guess, secret))], top=4, reporter=Silent(), **options_of(game)
    )
    assert advice.within_cap == fits
    assert [(g.total, g.worst) for g in advice.guesses] == expected[:4]


def test_advice_when_things_have_gone_wrong(cli):
    trapped = cli("advise baste=BGGGG --mode hard --max-guesses 3 --json")
    assert "no guess can give a sure win" in trapped.err and trapped.json["guesses"][0]["worst"] > 2
    widened = cli("advise kazoo=GGGBB --json")
    assert "no likely word fits" in widened.err and widened.json["candidates"] == ["kazis"]
    assert cli("advise crane=GGGGY").failed(1, "tile 5")
    assert cli("advise crane=GGGGG crate=GGGBG").failed(2, "game is over")
    assert cli("advise crane").failed(2, "no feedback")
    assert cli("advise crane=GGGGG --json").json["guesses"] == []


def test_advice_at_the_start_is_the_ranking():
    totals = [row.total for row in treebuild.rank(3, answers=SMALL)]
    assert [guess.total for guess in treebuild.advise(top=3, answers=SMALL).guesses] == totals


def test_moves_in_games_of_equations():
    advice = treebuild.advise(["1+2=3=YGBGB"], answers=["1+2=3", "4+1=5", "2+2=4"])
    assert advice.candidates == ["4+1=5"]


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("distinct-letters", {"abc": 3, "aab": 2, "aaa": 1}),
        ("letter-frequency", {"aaa": 18, "aab": 14, "abc": 9}),
        ("letter-coverage", {"aab": 7, "aaa": 6, "abc": 6}),
        ("position-frequency", {"aaa": 6, "aab": 6, "abc": 5}),
        ("greedy-candidates", {"aaa": 2 / 3, "aab": 2 / 3, "abc": 2 / 3}),
        ("entropy", dict.fromkeys(["aaa", "aab", "abc"], math.log2(3))),
    ],
)
def test_scores(name, scores):
    rows = treebuild.rank(by=name, answers=["aaa", "aab", "abc"])
    assert [row.opener for row in rows] == list(scores)
    assert [row.score for row in rows] == pytest.approx(list(scores.values()))


def test_entropy_openers_and_advice_by_score(cli):
    assert cli("rank --by entropy --top 1 --answers original --json").json[0]["opener"] == "soare"
    scores = [
        guess["score"] for guess in cli("advise crane=BBYBB --by entropy --json").json["guesses"]
    ]
    assert scores == sorted(scores, reverse=True) and len(scores) == 10


def test_common_word_follows_the_weights():
    weights = {**dict.fromkeys(FAMILY, 1), "taste": 9}
    assert treebuild.compile(strategy="common-word", weights=weights).opener == "taste"


def test_greedy_switch_leaves_the_candidates_in_a_trap():
    options = {"answers": FAMILY, "guesses": ["twerp"]}
    assert treebuild.compile(strategy="greedy-switch", **options).opener == "twerp"
    assert treebuild.compile(strategy="greedy-candidates", **options).opener in FAMILY


@pytest.mark.parametrize("name", STRATEGIES)
@pytest.mark.parametrize("seed", range(8))
def test_each_strategy_makes_a_sound_tree(name, seed):
    game = random_game(seed)
    tree = treebuild.compile(
        game.words[: seed % 3] or None, strategy=name, reporter=Silent(), **options_of(game)
    )
    optimum = Brute(tree.game).total(tree.forced)
    assert tree.lower_bound <= optimum <= treebuild.verify(tree)["total"]
    assert not tree.proven or tree.total == optimum


@pytest.mark.slow
def test_compare(cli):
    rows = {row["strategy"]: row for row in cli("compare --json --plot p.png").json}
    assert len(rows) == 11 and Path("p.png").read_bytes().startswith(b"\x89PNG")
    assert (
        rows["random"]["mean"] == pytest.approx(4.1, abs=0.06)
        and 23 <= rows["random"]["failed"] <= 46
    )
    assert rows["greedy-candidates"]["mean"] == pytest.approx(3.6, abs=0.05)
    assert (rows["entropy"]["opener"], round(rows["entropy"]["mean"], 2)) == ("tarse", 3.43)
    assert rows["optimal"]["mean"] == 7883 / 2309 == min(row["mean"] for row in rows.values())


@pytest.mark.slow
def test_compare_with_an_opener_and_a_seed(cli):
    line = "compare --answers small.txt --opener shore --json --seed"
    assert {row["opener"] for row in cli(f"{line} 1").json} == {"shore"}
    assert cli(f"{line} 1").json == cli(f"{line} 1").json != cli(f"{line} 2").json
    Path("money.txt").write_text("$^$\n$_$\n")
    assert cli("compare --answers money.txt --plot p.svg").code == 0
