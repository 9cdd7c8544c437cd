"""Never losing, most wins and the least worst case, against an unpruned search."""

import numpy as np
import pytest
from brute import NONE, Aimed, after, aimed_game, colours, examples, medium_game
from conftest import options_of
from hypothesis import given, settings, strategies as st
from test_brute_force import EAGER, PLAIN, VARIANTS, compiled, score, varied
from test_certificates import edited, prove, rejected

import treebuild
from treebuild import NoTreeError, core as native
from treebuild.commands.compile import compile_tree
from treebuild.core import Core
from treebuild.game import builtin
from treebuild.game.model import Game, Rules
from treebuild.ranking.standings import Ranking, Standings
from treebuild.report import Silent
from treebuild.tree.file import encode
from treebuild.tree.replay import verify

seeds = st.integers(0, 2**32)


def score_of(tree):
    return (tree.primary, tree.tally.units) if tree else NONE


def plainly(found):
    return NONE if found == native.NONE else tuple(found)


def forced_in(game, seed, count):
    return [game.words[(seed + 7 * i) % len(game.words)] for i in range(count)]


@settings(max_examples=examples(100))
@given(seeds, st.integers(0, 2))
def test_every_variant_finds_the_best_score_and_the_same_bytes(seed, forced_count):
    game = aimed_game(seed)
    forced = forced_in(game, seed, forced_count)
    expected = Aimed(game).score(forced)
    trees = [compiled(game, resources, forced, fallback=True) for resources in VARIANTS]
    assert [score_of(tree) for tree in trees] == [expected] * len(VARIANTS)
    if expected != NONE:
        assert len({encode(tree) for tree in trees}) == 1
        assert trees[0].proven and trees[0].best_opener_proven == (not forced)
        verify(trees[0])
    if not forced:
        core = Core(game, EAGER)
        assert plainly(score(core)) == expected


@settings(max_examples=examples(80))
@given(seeds, st.integers(0, 3), st.booleans())
def test_rankings_by_score(seed, top, second):
    game = aimed_game(seed)
    brute, before = Aimed(game), game.words[-1:] * second
    expected = sorted((brute.score([*before, word]), word) for word in game.words)
    core = Core(game, varied(EAGER, threads=2))
    standings = Standings(core, Ranking(before, top), game.words)
    standings.run()
    assert [(plainly(own), word) for own, word in standings.table()] == expected[: top or None]
    assert all(standings.bounds.get(word, (0, 0)) <= own for own, word in expected)


@settings(max_examples=examples(40))
@given(seeds)
def test_a_top_ranking_describes_the_tree_of_each_row(seed):
    game = aimed_game(seed)
    rows = [row for row in treebuild.rank(2, **options_of(game)) if row.total]
    assert bool(rows) == (Aimed(game).score() != NONE)
    for row in rows:
        tree = treebuild.compile(row.opener, **options_of(game))
        assert (row.total, sum(row.histogram.values())) == (tree.total, len(game.answers))


@pytest.mark.slow
@settings(max_examples=examples(80))
@given(seeds, st.integers(1, 3), st.integers(0, 1))
def test_top_k_claims_nothing_false(seed, k, forced_count):
    game = aimed_game(seed)
    forced = forced_in(game, seed, forced_count)
    best, tree = Aimed(game).score(forced), compiled(game, EAGER, forced, k, fallback=True)
    assert best <= score_of(tree)
    if tree:
        verify(tree)
        assert tree.primary_bound <= best[0] and tree.bound <= best[1]
        assert not (tree.best_opener_proven or (tree.proven and forced)) or score_of(tree) == best
    # Under a promise, a beam tries only guesses that tell something about the answers.
    free = game.with_rules(never_lose=False)
    assert score_of(compiled(free, PLAIN, forced, 999, fallback=True)) == Aimed(free).score(forced)


@settings(max_examples=examples(100))
@given(seeds, st.integers(0, 2))
def test_true_scores_are_certified_and_better_ones_are_not(seed, forced_count):
    game = aimed_game(seed)
    forced = forced_in(game, seed, forced_count)
    tree, certificate = prove(game, forced)
    assert score_of(tree) == Aimed(game).score(forced)
    assert treebuild.verify(tree, certificate="c")["certified"]
    if not tree:
        rejected(certificate._replace(game=game.with_rules(max_guesses=40)))
        return
    rng = np.random.default_rng(seed)

    def inflate(name):
        def change(columns):
            columns[name] += rng.integers(0, 2, len(columns[name])) * (columns["bounds"] < 2**60)
            columns[name][columns["roots"]] += columns["bounds"][columns["roots"]] < 2**60
            for other in rng.choice(list(columns), rng.integers(0, 2)):
                if len(columns[other]):
                    columns[other][rng.integers(len(columns[other]))] = rng.integers(0, 6)

        return change

    for change in (lambda _: None, inflate("bounds"), inflate("misses")):
        rejected(edited(certificate, change, bound=certificate.bound + 1))
        rejected(edited(certificate, change, first=certificate.first + 1))


AIMS = [
    {"never_lose": True, "max_guesses": 4},
    {"never_lose": True, "max_guesses": 5},
    {"objective": "worst", "max_guesses": 6},
    {"objective": "worst", "never_lose": True, "max_guesses": 5},
    {"objective": "wins", "within": 3, "max_guesses": 0},
    {"objective": "wins", "within": 2, "max_guesses": 5},
    {"objective": "wins", "within": 3, "never_lose": True, "max_guesses": 5},
]


@pytest.mark.parametrize("aim", AIMS, ids=lambda aim: "-".join(map(str, aim.values())))
@pytest.mark.parametrize("seed", range(examples(3)))
def test_larger_games_by_certificate(seed, aim):
    game = medium_game(seed, size=80).with_rules(**aim)
    best, _ = prove(game, game.words[:1])
    assert treebuild.verify(best, certificate="c")["certified"]


@pytest.mark.parametrize("aim", AIMS, ids=lambda aim: "-".join(map(str, aim.values())))
def test_larger_games_stopped_anywhere_claim_nothing_false(aim):
    words = sorted({*builtin.words("nyt")[::3], "mummy"})
    game = Game(words[::2], words[1::2], Rules(**aim | {"max_guesses": aim["max_guesses"] and 6}))
    best, stopped = compiled(game, PLAIN, ["mummy"], fallback=True), 0
    for budget in (1, 70_000, 150_000, 300_000, 600_000, 10**12):
        try:
            tree = compile_tree(Core(game, EAGER), ["mummy"], 0, True, budget=budget)
        except NoTreeError as error:
            assert not error.proven
            continue
        verify(tree)
        stopped += not tree.finished
        assert tree.primary_bound <= best.primary and tree.bound <= best.tally.units
        assert score_of(best) == score_of(tree) if tree.proven else score_of(best) <= score_of(tree)
    assert stopped and encode(tree) == encode(best)


def test_advice_by_score():
    checked = 0
    for game in map(aimed_game, range(count := examples(120))):
        guess, secret = game.words[-1], game.answers[0]
        if guess == secret:
            continue
        rows = [(guess, colours(guess, secret))]
        brute = Aimed(rest := after(game, rows))
        promised = tuple(word for word in rest.promised if colours(guess, word) == rows[0][1])
        if len(rest.answers + promised) == 1 or brute.score((), promised) == NONE:
            continue
        options = brute.options(rest.answers + promised, rest.words)
        expected = sorted(brute.score([word], promised) for word in options)
        advice = treebuild.advise(rows, top=3, reporter=Silent(), **options_of(game))
        first = {"wins": lambda g: g.missed, "worst": lambda g: g.worst, "mean": lambda g: 0}
        listed = [(first[rest.rules.objective](g), g.total) for g in advice.guesses]
        assert listed == [best for best in expected[:3] if best != NONE]
        checked += 1
    assert checked > count / 5
