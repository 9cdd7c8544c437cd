"""The search against an unpruned one, in every mode, with caps, weights and all word lengths."""

import math

import pytest
from brute import Brute, medium_game, random_game, trap_game
from hypothesis import given, settings
from hypothesis import strategies as st

from treebuild import NoTreeError
from treebuild.game.model import Game
from treebuild.report import Silent
from treebuild.search import _core
from treebuild.search.compiler import Compiler
from treebuild.search.draft import FIRST_FIT, Draft
from treebuild.search.engine import NO_TREE, Engine
from treebuild.search.ranking import Question, Standings, worst_cases
from treebuild.search.resources import RULES, Resources
from treebuild.tree.file import encode
from treebuild.tree.model import Tree
from treebuild.tree.replay import verify

PLAIN = Resources(1, 1 << 20, 1 << 20, _core.kernels()[0])


def without(*rules, base=PLAIN):
    return base._replace(rules=base.rules & ~sum(1 << RULES.index(rule) for rule in rules))


# Without thrift, games this small meet the tables, cells and killers that large ones do.
EAGER = without("thrift")
VARIANTS = [
    PLAIN,
    EAGER,
    *(without(rule, base=EAGER) for rule in RULES if rule != "thrift"),
    without(*RULES),
    *(EAGER._replace(kernel=kernel) for kernel in _core.kernels()[1:]),
    EAGER._replace(threads=2),
    EAGER._replace(threads=5, memo_bytes=1),
    EAGER._replace(table_bytes=4096),
]
seeds = st.integers(0, 2**32)


def compiled(game, resources, forced=(), top_k=0, fallback=False):
    try:
        compiler = Compiler(Engine(game, resources), forced, top_k, Silent())
        return compiler.compile(None, game.others if fallback else ())
    except NoTreeError as error:
        assert error.proven or top_k
        return None


def total_of(tree):
    return tree.tally.units if tree else math.inf


@settings(max_examples=120)
@given(seeds, st.integers(0, 3))
def test_every_variant_finds_the_optimum_and_the_same_bytes(seed, forced_count):
    game = random_game(seed)
    forced = [game.words[(seed + 7 * i) % len(game.words)] for i in range(forced_count)]
    expected = Brute(game).total(forced)
    trees = [compiled(game, resources, forced, fallback=True) for resources in VARIANTS]
    assert [total_of(tree) for tree in trees] == [expected] * len(VARIANTS)
    if expected < math.inf:
        assert len({encode(tree) for tree in trees}) == 1
        assert trees[0].proven and trees[0].best_opener_proven == (not forced)
        assert set(trees[0].root.solved()) == set(game.words)
        verify(trees[0])


@settings(max_examples=50)
@given(seeds)
def test_every_cap_up_to_the_tightest_that_fits(seed):
    expected, cap = math.inf, 1
    while expected == math.inf:
        game = trap_game(seed).changed(max_guesses=(cap := cap + 1))
        expected = Brute(game).total()
        assert total_of(compiled(game, EAGER)) == expected
        for resources in VARIANTS:
            engine = Engine(game, resources)
            assert engine.total(engine.start) == min(expected, NO_TREE)


@settings(max_examples=100)
@given(seeds)
def test_ties_go_to_the_smaller_worst_case_then_to_familiar_words(seed):
    game = random_game(seed, most=12)
    brute, order = Brute(game), Engine(game, EAGER).words

    def check(node, position):
        words, legal, _ = position
        ties = [
            g
            for g in brute.options(words, legal)
            if brute.play(*position, g) == brute.best(*position)
        ]
        assert node.guess == min(
            ties, key=lambda g: (brute.worst(*position, g), g not in words, order.index(g))
        )
        for marks, following in brute.after(*position, node.guess).items():
            check(node.children[marks], following)

    tree = compiled(game, EAGER)
    assert total_of(tree) == brute.total()
    if tree:
        check(tree.root, brute.start)


@settings(max_examples=100)
@given(seeds, st.integers(1, 4))
def test_top_k_is_the_best_tree_among_the_k_of_highest_entropy(seed, k):
    game = random_game(seed, weighted=False)
    expected = Brute(game, k, Engine(game, PLAIN).words).total(game.words[:1])
    optimum = Brute(game).total(game.words[:1])
    for resources in (PLAIN, EAGER._replace(threads=3)):
        tree = compiled(game, resources, game.words[:1], k)
        assert total_of(tree) == expected
        assert not tree or (tree.bound <= optimum and tree.proven == (tree.bound == expected))


@settings(max_examples=60)
@given(seeds)
def test_a_top_k_search_leaves_the_exact_one_exact(seed):
    game = random_game(seed, weighted=True).changed(max_guesses=0)
    engine, optimum = Engine(game, EAGER), Brute(game).total()
    rough = Compiler(engine, (), 1, Silent()).compile(None, ())
    assert rough.bound <= optimum <= rough.tally.units
    assert not rough.best_opener_proven or rough.tally.units == optimum
    assert Compiler(engine, (), 0, Silent()).compile(None, ()).tally.units == optimum


@settings(max_examples=100)
@given(seeds)
def test_stand_in_trees_are_sound_and_leave_the_result_alone(seed):
    game = random_game(seed)
    forced = game.words[:1]
    optimum = min(Brute(game).total(forced), NO_TREE)
    draft = Draft(Engine(game, EAGER._replace(threads=2)), forced)
    draft.improve(draft.branches, FIRST_FIT, last=False)
    assert (draft.total < NO_TREE) == (optimum < NO_TREE) and draft.bound <= optimum
    if optimum < NO_TREE:
        verify(Tree(game, draft.root, method="stand-in"))
        with draft.engine.within(4):  # So near a deadline, every stand-in comes first.
            draft.complete()
        assert draft.total == draft.bound == optimum
        assert list(draft.root.games()) == list(compiled(game, PLAIN, forced).root.games())


@settings(max_examples=100)
@given(seeds, st.integers(0, 3), st.booleans())
def test_rankings(seed, top, second):
    game = random_game(seed, most=14)
    brute, before = Brute(game), game.words[-1:] * second
    expected = sorted((min(brute.total([*before, word]), NO_TREE), word) for word in game.words)
    engine = Engine(game, EAGER._replace(threads=2))
    standings = Standings(engine, Question(*before or [None], top), game.words, Silent())
    standings.run()
    assert standings.table() == expected[: top or None]
    assert all(standings.bounds.get(word, 0) <= total for total, word in expected)
    feasible = [word for total, word in expected if total < NO_TREE and not second]
    assert worst_cases(engine, feasible) == {
        word: brute.worst(*brute.start, word) for word in feasible
    }


@settings(max_examples=60)
@given(seeds)
def test_the_words_shown_for_no_tree_have_none(seed):
    game = random_game(seed, weighted=False).changed(max_guesses=2 + seed % 2)
    if Brute(game).total() < math.inf:
        return
    with pytest.raises(NoTreeError) as raised:
        Compiler(Engine(game, PLAIN), (), 0, Silent()).compile(None, ())
    group = raised.value.words
    others = sorted(set(game.words) - set(group))
    assert Brute(Game(group, others, game.mode, game.max_guesses)).total() == math.inf


@pytest.mark.parametrize("seed", range(6))
def test_larger_games_agree_across_variants(seed):
    """Too large for brute force. Only the part-count bound stays on in every variant."""
    game = medium_game(seed)
    variants = [v for v in VARIANTS if v.rules & 1 and v.rules >> RULES.index("staged-cutoff") & 1]
    trees = [compiled(game, resources, fallback=True) for resources in variants]
    assert len({tree and encode(tree) for tree in trees}) == 1


@pytest.mark.parametrize("kernel", _core.kernels())
@pytest.mark.parametrize("seed", range(12))
def test_the_scan_of_a_large_set_is_the_part_count_bound(seed, kernel):
    game = medium_game(seed, size=[70, 140, 300][seed // 4]).changed(max_guesses=0)
    engine = Engine(game, PLAIN._replace(kernel=kernel))

    def bound(guess):
        parts = engine.split(engine.start, engine.numbers[guess]).values()
        return game.weight + sum(
            2 * engine.weight(p) - engine.weights[p.candidates[0]] for p in parts
        )

    assert engine.native.bound(engine.start) == min(map(bound, game.words))
