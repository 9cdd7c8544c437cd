"""The search against an unpruned one, in every mode, with caps, weights and all word lengths."""

import math
import random
import re

import pytest
from brute import (
    Aimed,
    Brute,
    examples,
    family_game,
    medium_game,
    random_game,
    spread_weights,
    trap_game,
)
from conftest import ROOT, make_game
from hypothesis import given, settings, strategies as st

from treebuild import NoTreeError
from treebuild.commands.compile import compile_tree
from treebuild.core import NO_TREE, NONE, Core, Score, kernels
from treebuild.game import builtin
from treebuild.game.model import Game, Rules
from treebuild.ranking.standings import Ranking, Standings
from treebuild.report import Silent
from treebuild.tree.file import encode
from treebuild.tree.replay import verify

# Every bit of the core's `Pruning`, by a name such as part-count-bound.
_ENUM = re.search(r"enum Pruning.*?}", (ROOT / "csrc/base/types.hpp").read_text(), re.S)[0]
PRUNINGS = {
    "-".join(re.findall("[A-Z][a-z]+", name)).lower(): int(bit)
    for name, bit in re.findall(r"k(\w+) = (\d+)", _ENUM)
}
PLAIN = {"threads": 1, "memory": 999, "table_bytes": 1 << 20, "memo_bytes": 1 << 20}
PLAIN |= {"kernel": kernels()[0], "prunings": sum(PRUNINGS.values())}


def varied(base, **changes):
    return base | changes


def without(*prunings, base=PLAIN):
    return varied(base, prunings=base["prunings"] & ~sum(map(PRUNINGS.__getitem__, prunings)))


def score(core, at=None):
    return Score(*core.ask("test score", at=at and at._asdict()))


# Without thrift, games this small meet the tables, cells and killers that large ones do.
EAGER = without("thrift")
VARIANTS = [
    PLAIN,
    EAGER,
    *(without(pruning, base=EAGER) for pruning in PRUNINGS if pruning != "thrift"),
    without(*PRUNINGS),
    *(varied(EAGER, kernel=kernel) for kernel in kernels()[1:]),
    varied(EAGER, threads=2),
    varied(EAGER, threads=5, memo_bytes=1),
    varied(EAGER, table_bytes=4096),
]
seeds = st.integers(0, 2**32)


def compiled(game, resources, forced=(), top_k=0, fallback=False):
    try:
        return compile_tree(Core(game, resources), forced, top_k, fallback)
    except NoTreeError as error:
        assert error.proven or top_k
        return None


def order_of(game):
    return [game.words[number] for number in Core(game, PLAIN).ask("legal")]


def total_of(tree):
    return tree.tally.units if tree else math.inf


@settings(max_examples=examples(120))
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


@pytest.mark.slow
@settings(max_examples=examples(50))
@given(seeds)
def test_every_cap_up_to_the_tightest_that_fits(seed):
    expected, cap = math.inf, 1
    while expected == math.inf:
        game = trap_game(seed).with_rules(max_guesses=(cap := cap + 1))
        expected = Brute(game).total()
        assert total_of(compiled(game, EAGER)) == expected
        for resources in VARIANTS:
            core = Core(game, resources)
            assert score(core).total == min(expected, NO_TREE)


@pytest.mark.slow
@settings(max_examples=examples(25))
@given(seeds, st.integers(3, 5))
def test_families_by_every_measure(seed, guesses):
    free = family_game(seed)
    capped, late = (
        free.with_rules(max_guesses=guesses),
        free.with_rules(objective="wins", within=guesses),
    )
    expected = [(0, Brute(free).total()), (0, Brute(capped).total()), Aimed(late).score()]
    for game, best in zip((free, capped, late), expected, strict=True):
        for resources in VARIANTS:
            core = Core(game, resources)
            assert score(core) == (NONE if best[1] == math.inf else best)


def test_peeling_solves_a_chain_without_trying_its_subsets():
    game = Game([first + "ills" for first in "bcdfghjkmnp"], [], Rules("hard", 0))
    nodes = []
    for resources in (PLAIN, without("peeling")):
        core = Core(game, resources)
        assert score(core).total == sum(range(12))
        nodes.append(core.ask("test nodes"))
    assert nodes[0] <= 11 < 2**10 < nodes[1]


@pytest.mark.slow
@settings(max_examples=examples(100))
@given(seeds)
def test_ties_go_to_the_smaller_worst_case_then_to_familiar_words(seed):
    game = random_game(seed, most=12)
    brute, order = Brute(game), order_of(game)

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


@pytest.mark.slow
@settings(max_examples=examples(100))
@given(seeds, st.integers(1, 4))
def test_top_k_is_the_best_tree_among_the_k_of_highest_entropy(seed, k):
    game = random_game(seed, weighted=False)
    expected = Brute(game, k, order_of(game)).total(game.words[:1])
    optimum = Brute(game).total(game.words[:1])
    for resources in (PLAIN, varied(EAGER, threads=3)):
        tree = compiled(game, resources, game.words[:1], k)
        assert total_of(tree) == expected
        assert not tree or (tree.bound <= optimum and tree.proven == (tree.bound == expected))


@pytest.mark.slow
@settings(max_examples=examples(60))
@given(seeds)
def test_a_top_k_search_leaves_the_exact_one_exact(seed):
    game = random_game(seed, weighted=True).with_rules(max_guesses=0)
    core, optimum = Core(game, EAGER), Brute(game).total()
    rough = compile_tree(core, top_k=1)
    assert rough.bound <= optimum <= rough.tally.units
    assert not rough.best_opener_proven or rough.tally.units == optimum
    assert compile_tree(core).tally.units == optimum


@pytest.mark.slow
@settings(max_examples=examples(100))
@given(seeds)
def test_the_first_fit_is_found_if_any_tree_fits(seed):
    game = random_game(seed)
    core = Core(game, varied(EAGER, threads=2))
    assert core.ask("test fits") == (Brute(game).total() < math.inf)


@pytest.mark.parametrize(
    ("seed", "forced_count"), [(n % 6, n // 6) for n in (0, 7, 4, 9, 5, 1, 3, 2)[: examples(8)]]
)
@pytest.mark.slow
def test_a_search_that_is_stopped_anywhere_claims_nothing_false(seed, forced_count):
    game = medium_game(seed, size=300)
    forced, stopped = game.words[:forced_count], 0
    best = compiled(game, PLAIN, forced)
    for budget in (int(1.5**n) for n in range(24, 42, 2)):
        core = Core(game, EAGER)
        try:
            tree = compile_tree(core, forced, budget=budget)
            verify(tree)
            stopped += not tree.finished
            assert tree.bound <= total_of(best) <= total_of(tree)
            assert not tree.proven or total_of(tree) == total_of(best)
        except NoTreeError as error:
            stopped += not error.proven
            assert not (error.proven and best)
    assert stopped


@pytest.mark.slow
@settings(max_examples=examples(100))
@given(seeds, st.integers(0, 3), st.booleans())
def test_rankings(seed, top, second):
    game = random_game(seed, most=14)
    brute, before = Brute(game), game.words[-1:] * second
    expected = sorted((min(brute.total([*before, word]), NO_TREE), word) for word in game.words)
    core = Core(game, varied(EAGER, threads=2))
    standings = Standings(core, Ranking(before, top), game.words)
    standings.run()
    assert [(own.total, word) for own, word in standings.table()] == expected[: top or None]
    assert all(standings.bounds.get(word, (0, 0))[1] <= total for total, word in expected)
    feasible = [word for total, word in expected if total < NO_TREE and not second]
    listed = {"field": " ".join(feasible), "scores": [0] * len(feasible), "top": len(feasible)}
    ranked = core.ask("advise", **core.rows(()), **listed)["guesses"] if feasible else []
    assert {row["guess"]: row["worst"] for row in ranked} == {
        word: brute.worst(*brute.start, word) for word in feasible
    }


@pytest.mark.slow
@settings(max_examples=examples(60))
@given(seeds)
def test_the_words_shown_for_no_tree_have_none(seed):
    game = random_game(seed, weighted=False).with_rules(max_guesses=2 + seed % 2)
    if Brute(game).total() < math.inf:
        return
    with pytest.raises(NoTreeError) as raised:
        compile_tree(Core(game, PLAIN))
    group = raised.value.words
    others = sorted(set(game.words) - set(group))
    assert Brute(Game(group, others, game.rules)).total() == math.inf


@pytest.mark.parametrize("seed", range(9))
def test_larger_games_agree_across_variants(seed):
    """Too large for brute force. Only the part-count bound stays on in every variant."""
    game = medium_game(seed) if seed < 6 else spread_weights(medium_game(seed), seed)
    needed = PRUNINGS["part-count-bound"] | PRUNINGS["staged-cutoff"]
    variants = [variant for variant in VARIANTS if variant["prunings"] & needed == needed]
    trees = [compiled(game, resources, fallback=True) for resources in variants]
    assert len({tree and encode(tree) for tree in trees}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_real_positions_agree_with_a_search_that_has_no_tables(mode):
    """Real weights differ a little, which tight caps turn into slightly different totals."""
    game = make_game({"weights": "daily", "guesses": "nyt", "mode": mode}, Silent())
    roomy = varied(PLAIN, table_bytes=32 << 20, memo_bytes=32 << 20)
    bare = without("node-tables", "killers", "large-parts", "peeling", "fit-first", base=roomy)
    cores = [Core(game, resources) for resources in (roomy, without("thrift", base=roomy), bare)]
    parts = cores[0].split(cores[0].start(), cores[0].numbers["trace"]).values()
    parts = [part for part in parts if 8 < len(part.candidates) < 90]
    assert len(parts) > 50
    for part in parts:
        for at in part._replace(left=3), part._replace(left=4):
            assert len({score(core, at) for core in cores}) == 1


@pytest.mark.parametrize("kernel", kernels())
@pytest.mark.parametrize("seed", range(18))
def test_the_scan_of_a_large_set_is_the_part_count_bound(seed, kernel):
    game = medium_game(seed, size=[70, 140, 300][seed // 4 % 3]).with_rules(max_guesses=0)
    game = game if seed < 12 else spread_weights(game, seed)
    core = Core(game, varied(PLAIN, kernel=kernel))

    def bound(guess):
        parts = core.split(core.start(), core.numbers[guess]).values()
        weights = [[game.weight_of[game.words[n]] for n in part.candidates] for part in parts]
        return game.weight + sum(2 * sum(part) - max(part) for part in weights)

    assert core.ask("bound", forced="") == min(map(bound, game.words))


def test_conflicts_tell_what_the_plain_search_tells_of_larger_sets():
    accepted, outcomes = builtin.words("nyt-all"), []
    crowded = [word for word in accepted if re.fullmatch(".[aiu](lls|cks|sts|ngs|[pt]e[ds])", word)]
    for seed in range(count := examples(40)):
        rng = random.Random(seed)
        answers = rng.sample(crowded, rng.randint(30, 130))
        others = set(rng.sample(accepted, rng.randint(5, 40))).difference(answers)
        game = Game(sorted(answers), sorted(others), Rules("normal", 4 + seed % 2))
        found = {total_of(compiled(game, base)) for base in (EAGER, without("conflicts"))}
        assert len(found) == 1
        outcomes.append(math.inf in found)
    assert count < 40 or 8 < sum(outcomes) < 32
