"""True proofs pass the checker, and false ones do not."""

import math
from pathlib import Path

import numpy as np
import pytest
from brute import Brute, colours, examples, large_game, medium_game, random_game
from conftest import options_of
from hypothesis import given, settings, strategies as st

import treebuild
from treebuild import VerificationError
from treebuild.game import builtin
from treebuild.proof.arrays import GameArrays
from treebuild.proof.checker import BATCH, Checker, check
from treebuild.report import Silent
from treebuild.tree import certificate as stored
from treebuild.tree.node import Node

seeds = st.integers(0, 2**32)
WORDS = [word for word in builtin.words("nyt") if word.endswith(("er", "ght", "ch"))][::3]


def prove(game, forced=()):
    try:
        tree = treebuild.compile(
            forced or None, certificate="c", reporter=Silent(), **options_of(game)
        )
    except treebuild.NoTreeError:
        tree = None
    return tree, stored.load("c")


def edited(certificate, change, **fields):
    columns = {
        name: np.frombuffer(data, stored.COLUMNS[name]).copy()
        for name, data in certificate.columns.items()
    }
    change(columns)
    packed = {
        name: np.asarray(values, stored.COLUMNS[name]).tobytes() for name, values in columns.items()
    }
    return certificate._replace(columns=packed, **fields)


def rejected(certificate, message=None):
    with pytest.raises(VerificationError, match=message):
        check(certificate, Silent())


@pytest.fixture(params=["normal", "hard"])
def proof(request):
    tree = treebuild.compile(answers=WORDS, mode=request.param, max_guesses=0, certificate="c")
    return tree, stored.load("c")


@pytest.mark.slow
@settings(max_examples=examples(150))
@given(seeds, st.integers(0, 2))
def test_true_bounds_pass_and_raised_ones_fail(seed, forced_count):
    game = random_game(seed)
    forced = [game.words[(seed + 5 * i) % len(game.words)] for i in range(forced_count)]
    tree, certificate = prove(game, forced)
    expected = Brute(game).total(forced)
    assert treebuild.verify(tree, certificate="c")["total"] == (
        expected if expected < math.inf else None
    )
    if tree:
        rejected(certificate._replace(bound=expected + 1))

        def raise_roots(columns):
            columns["bounds"][columns["roots"]] += 1

        rejected(edited(certificate, raise_roots, bound=expected + 1))
    else:
        rejected(certificate._replace(game=game.with_rules(max_guesses=0)))


@settings(max_examples=examples(150))
@given(seeds)
def test_no_edit_makes_a_false_bound_pass(seed):
    """Raises every claim on a path down from the root, and scrambles a few entries besides."""
    rng, game = np.random.default_rng(seed), random_game(seed).with_rules(max_guesses=0)
    tree, certificate = prove(game)

    def scramble(columns):
        columns["bounds"] += rng.integers(0, 2, len(columns["bounds"]))
        columns["bounds"][columns["roots"]] += 1
        for name in rng.choice(list(columns), rng.integers(0, 3)):
            if len(columns[name]):
                columns[name][rng.integers(len(columns[name]))] = rng.integers(0, 8)

    rejected(edited(certificate, scramble, bound=tree.tally.units + 1))


@pytest.mark.parametrize("seed", range(6))
def test_larger_games(seed):
    tree, _ = prove(medium_game(seed, size=90))
    assert treebuild.verify(tree, certificate="c")["best_opener_proven"]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize(("seed", "weighted"), [(0, True), (1, False)])
def test_hundreds_of_words_under_every_cap_that_binds(seed, weighted, mode):
    """Too large for brute force, so the checker is the judge, down to a cap that no tree fits."""
    game, totals = large_game(seed, mode, weighted), []
    while tree := prove(game)[0]:
        assert treebuild.verify(tree, certificate="c")["best_opener_proven"]
        totals.append(tree.total)
        game = game.with_rules(max_guesses=tree.worst - 1)
    assert treebuild.verify(certificate="c")["max_guesses"] == game.rules.max_guesses
    # Ties go to the smaller worst case, so each tighter cap must cost something.
    assert len(totals) > 1 and totals == sorted(set(totals))


@pytest.mark.slow
def test_a_full_size_weighted_tree():
    tree = treebuild.compile("tarse", weights="daily", fallback=False, certificate="c")
    assert treebuild.verify(tree, certificate="c")["lower_bound"] == tree.total == 1124845


@given(seeds)
def test_the_checkers_own_feedback(seed):
    game = random_game(seed)
    table = GameArrays(list(game.words), len(game.answers), "normal").table
    digits = str.maketrans("BYG", "012")
    assert table.tolist() == [
        [int(colours(g, a).translate(digits), 3) for a in game.answers] for g in game.words
    ]


@settings(max_examples=examples(60))
@given(seeds)
def test_counting_parts_spares_only_guesses_that_reach_the_bound(seed):
    rng, game = np.random.default_rng(seed), random_game(seed).with_rules(max_guesses=0)

    def shift(columns):
        columns["bounds"] += rng.integers(-3, 4, len(columns["bounds"])) * (columns["bounds"] > 3)

    checker, doubted = Checker(edited(prove(game)[1], shift)), {}
    checker.check_claim = doubted.__setitem__
    for batch in checker.batches():
        checker.check_claims(batch)
    for claim, bound in enumerate(checker.bounds):
        words = {checker.words[m]: checker.weights[m] for m in checker.set_of(claim)[::-1]}
        for number, guess in enumerate(checker.words):
            heaviest = {colours(guess, word): weight for word, weight in words.items()}
            floor = 3 * sum(words.values()) - sum(heaviest.values()) - words.get(guess, 0)
            assert floor >= bound or number in doubted[claim]


def test_a_raised_bound_in_any_batch_of_claims():
    treebuild.compile(answers=builtin.words("nyt")[::3], fallback=False, certificate="c")
    certificate = stored.load("c")
    uncited = np.flatnonzero(np.frombuffer(certificate.columns["citation_counts"], "<u4") == 0)
    batches = Checker(certificate).batches()
    assert len(batches) > 2 and len(batches[0]) == BATCH
    assert sorted(np.concatenate(batches)) == list(range(len(certificate.columns["lefts"])))
    first, second, *_, last = (batch[np.isin(batch, uncited)] for batch in batches)
    for claim in [first[-1], second[0], last[-1]]:

        def inflate(columns, claim=claim):
            columns["bounds"][claim] += 1

        rejected(edited(certificate, inflate), f"claim {claim} does not rule out")


def test_a_raised_bound(proof):
    def inflate(columns):
        columns["bounds"][0] += 1

    rejected(edited(proof[1], inflate), "claim 0 does not rule out")


def test_a_missing_claim(proof):
    def drop_citations(columns):
        count = columns["citation_counts"][-1]
        columns["citation_counts"][-1] = 0
        for name in ("cited", "citing_guesses"):
            columns[name] = columns[name][: -int(count)]

    rejected(edited(proof[1], drop_citations), "does not rule out")
    rejected(edited(proof[1], lambda columns: columns.update(roots=[])), "do not add up")
    rejected(
        edited(proof[1], lambda columns: columns.update(bounds=columns["bounds"][1:])), "missing"
    )


def test_a_circular_claim(proof):
    def cite_itself(columns):
        columns["cited"][-1] = len(columns["sizes"]) - 1

    rejected(edited(proof[1], cite_itself), "cites itself")


def test_a_part_counted_twice(proof):
    def repeat(columns):
        columns["citation_counts"][-1] += 1
        for name in ("cited", "citing_guesses"):
            columns[name] = np.append(columns[name], columns[name][-1])

    rejected(edited(proof[1], repeat), "twice")


def test_a_claim_about_other_words_or_a_tighter_cap(proof):
    def swap(columns):
        end = int(columns["sizes"][: columns["cited"][-1] + 1].sum())
        columns["members"][end - 1] += 1

    def tighten(columns):
        columns["lefts"][columns["cited"][-1]] = 2

    rejected(edited(proof[1], swap))
    rejected(edited(proof[1], tighten), "tighter cap")


def test_another_game_or_mode(cli):
    hard = treebuild.compile(answers=WORDS, mode="hard", max_guesses=0, certificate="c")
    normal = treebuild.compile(answers=WORDS, max_guesses=0)
    assert normal.total < hard.total
    normal.save("t")
    assert cli("verify t --certificate c").failed(1, "another game: mode")
    rejected(stored.load("c")._replace(game=normal.game))


def test_a_proof_made_without_a_needed_guess():
    answers = ["baste", "haste", "paste", "taste", "waste"]
    treebuild.compile(answers=answers, certificate="c")
    certificate = stored.load("c")
    wider = certificate.game.changed(others=["twerp"])
    forged = edited(certificate, lambda columns: columns.update(order=range(6)), game=wider)
    rejected(forged, "does not rule out the guess twerp")


def test_a_tree_one_guess_worse(cli):
    tree = treebuild.compile(
        "ab", answers=["ab", "cd", "ef"], guesses=["gh"], fallback=False, certificate="c"
    )
    last = tree.root.children["BB"].children
    last["BB"] = Node("gh", False, {"BB": last["BB"]})
    treebuild.Tree(tree.game, tree.root, method="exact", forced=["ab"]).save("t")
    assert cli("verify t").code == 0
    assert cli("verify t --certificate c").failed(1, "bound of 6", "total is 7")


def test_another_opener(cli):
    cli("compile --answers small.txt --opener night --certificate c")
    cli("compile --answers small.txt --opener might")
    assert cli("verify might --certificate c").failed(1, "start with night")
    assert not cli("verify night --certificate c --json").json["best_opener_proven"]


def test_damaged_files(cli, proof):
    proof[0].save("t")
    data = Path("c").read_bytes()
    for damaged in (data[:-9], data[:999] + b"!" + data[1000:], Path("t").read_bytes()):
        Path("c").write_bytes(damaged)
        assert cli("verify t --certificate c").failed(2, "c is")


def test_salet_and_a_proof_of_no_tree(cli):
    cli("compile --opener salet --answers original --no-fallback --certificate c")
    assert Path("c").stat().st_size < 1e6
    assert "The certificate holds" in cli("verify salet-original --certificate c").out
    assert cli("verify --certificate c").failed(2, "Name the tree")
    assert cli("compile --answers small.txt --max-guesses 2 --certificate c").code == 1
    assert "no tree" in cli("verify --certificate c").out
