"""The search under counts against an unpruned one, on whole sets of codes and lopsided ones."""

import math
import random
from itertools import permutations

import pytest
from brute import Aimed, Brute, code_game, examples, random_game
from conftest import make_game
from hypothesis import given, settings
from test_brute_force import (
    EAGER,
    PLAIN,
    VARIANTS,
    compiled,
    order_of,
    score,
    seeds,
    total_of,
    varied,
    without,
)

from treebuild import NoTreeError
from treebuild.commands.compile import compile_tree
from treebuild.core import NO_TREE, NONE, Core
from treebuild.game.model import Game, Odds, Rules
from treebuild.ranking.standings import Ranking, Standings
from treebuild.report import Silent
from treebuild.tree.file import encode
from treebuild.tree.replay import verify

COUNTS = Rules("normal", 0, feedback="counts")


def codes(name, **options):
    return make_game({"answers": name, **options}, Silent())


def nodes(game, resources):
    core = Core(game, resources)
    return score(core).total, core.ask("test nodes")


@settings(max_examples=examples(70))
@given(seeds)
def test_every_variant_finds_the_optimum_and_the_same_bytes(seed):
    game = code_game(seed)
    if seed % 5 == 0:  # Words, of any length, with no symmetry to speak of.
        game = random_game(seed, most=12).with_rules(mode="normal", feedback="counts")
    forced = random.Random(seed).choices(game.words, k=seed % 3)
    expected = Brute(game).total(forced)
    trees = [compiled(game, resources, forced, fallback=True) for resources in VARIANTS]
    assert [total_of(tree) for tree in trees] == [expected] * len(VARIANTS)
    if expected < math.inf:
        assert len({encode(tree) for tree in trees}) == 1
        assert trees[0].proven and set(trees[0].root.solved()) == set(game.words)
        verify(trees[0])


@settings(max_examples=examples(60))
@given(seeds)
def test_every_objective_and_promise(seed):
    rng, game = random.Random(~seed), code_game(seed, most=9)
    objective = rng.choice(["mean", "worst", "wins"])
    promising = len(game.words) <= 16 and (objective == "mean" or rng.random() < 0.5)
    cap, within = rng.choice([3, 4, 5]), rng.randint(1, 3) * (objective == "wins")
    game = game.with_rules(
        objective=objective,
        within=within,
        never_lose=promising,
        max_guesses=cap * (promising or cap > within),
        given_up=[word for word in game.others if seed % 2 and rng.random() < 0.3],
    )
    expected = Aimed(game).score()
    variants = PLAIN, EAGER, without("symmetry", base=EAGER), without("crowding", base=EAGER)
    trees = [compiled(game, resources, fallback=True) for resources in variants]
    if expected[1] == math.inf:
        assert trees == [None] * len(variants)
    else:
        assert {(tree.primary, tree.tally.units) for tree in trees} == {expected}
        assert len({encode(tree) for tree in trees}) == 1
        verify(trees[1])


@pytest.mark.parametrize("seed", range(examples(40)))
def test_an_answer_that_weighs_nothing_is_not_like_a_promised_word(seed):
    rng = random.Random(seed)
    words = codes(rng.choice(["mastermind-2x3", "mastermind-2x4", "mastermind-3x2"])).words
    answers = sorted(rng.sample(words, rng.randint(3, 6)))
    weights = Odds(int(word == answers[seed % 3]) for word in answers)
    rules = Rules("normal", 5, "worst", never_lose=True, feedback="counts")
    game = Game(answers, sorted(set(words) - set(answers)), rules, weights)
    assert score(Core(game, EAGER)) == Aimed(game).score()


@settings(max_examples=examples(60))
@given(seeds)
def test_top_k_counts_guesses_that_are_alike_one_by_one(seed):
    game, k = code_game(seed, most=27).changed(odds=Odds()), seed % 4 + 1
    expected = Brute(game, k, order_of(game)).total(game.words[:1])
    assert total_of(compiled(game, EAGER, game.words[:1], k)) == expected


@settings(max_examples=examples(50))
@given(seeds)
def test_rankings_give_each_of_the_guesses_that_are_alike_its_total(seed):
    game, top = code_game(seed, most=12), seed % 4
    brute, before = Brute(game), game.words[seed % len(game.words) :][: seed % 3]
    expected = sorted((min(brute.total([*before, word]), NO_TREE), word) for word in game.words)
    standings = Standings(Core(game, varied(EAGER, threads=2)), Ranking(before, top), game.words)
    standings.run()
    assert [(own.total, word) for own, word in standings.table()] == expected[: top or None]


@pytest.mark.parametrize("name", ["2x4", "2x5", "3x3", "4x2"])
@pytest.mark.parametrize("cap", [0, 3, 4])
def test_whole_sets_of_codes(name, cap):
    game = codes(f"mastermind-{name}", max_guesses=cap)
    total = Brute(game).total()
    for resources in VARIANTS:
        assert score(Core(game, resources)) == ((0, total) if total < math.inf else NONE)


@pytest.mark.parametrize("seed", range(examples(12)))
def test_larger_games_with_one_flaw_in_their_symmetry(seed):
    """They are beyond brute force, so the search without the two prunings is the judge."""
    rng = random.Random(seed)
    words = list(codes(f"mastermind-{rng.choice(['3x5', '4x3', '5x2'])}").words)
    words = sorted(map("".join, permutations("123456", 3))) if seed % 4 == 3 else words
    odd, rest = (word := rng.choice(words)), [other for other in words if other != word]
    game = [
        Game(words, [], COUNTS, Odds(1 + 40 * (word == odd) for word in words)),
        Game(rest, [odd], COUNTS),
        Game(rest, [], COUNTS),
        Game(words, [], COUNTS, slurs=frozenset([odd, words[1]])),
    ][seed // 3]
    plain = encode(compiled(game, without("symmetry", "crowding"), fallback=True))
    for resources in (PLAIN, EAGER):
        assert encode(compiled(game, resources, fallback=True)) == plain


def test_a_guess_is_not_taken_for_one_that_the_game_lacks():
    """The answers are the same with 1 and 2 swapped, but only one of two like guesses exists."""
    for best in ("13", "23", "31", "32"):
        game = Game(["11", "22", "33", "44"], [best], COUNTS)
        assert total_of(compiled(game, EAGER)) == Brute(game).total()


def test_five_of_masterminds_openers_are_searched(monkeypatch):
    """None fits this cap, so the last progress is that of the openers."""
    core = Core(codes("mastermind", max_guesses=4), without("any-opener"))
    monkeypatch.setattr(core, "show", lambda _: None)
    with pytest.raises(NoTreeError):
        compile_tree(core)
    assert [(news := core.ask("news"))["done"], news["total"]] == [5, 5]


@pytest.mark.parametrize("pruning", ["symmetry", "crowding"])
def test_each_pruning_saves_work_under_counts_and_none_under_colours(pruning):
    game = codes("mastermind-3x6" if pruning == "symmetry" else "mastermind-4x6")
    (total, fewer), (same, more) = nodes(game, PLAIN), nodes(game, without(pruning))
    assert total == same and fewer < more
    coloured = game.with_rules(feedback="colours")
    assert nodes(coloured, PLAIN) == nodes(coloured, without(pruning))
