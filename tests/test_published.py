"""Totals that others have published, and the lists that they are for."""

import hashlib

import pytest
from conftest import FAMILY, make_game

import treebuild
from treebuild.core import Core, kernels
from treebuild.game import builtin
from treebuild.report import Silent
from treebuild.tree.file import encode

DIGESTS = {
    "original": "f40e47975cf360ff9febe7d49c8e285054d8fa3fb9644cea575922060951d6ee",
    "original-all": "feacc549249b5dcb43e2799fbbcda14ebc33d55904fb15d043779104e60c1579",
    "nyt": "c495f6cbc36475358a89e30ac16bd5c0c05073c8c7647bb6c35dd01f7bae6e32",
    "nyt-all": "ba86911aea83d038d53c0999fe6cbe310c8f59d2b79626c73bd0cd0773adc320",
}
ENDING_IN_ER = (
    "baker caper eager gamer gayer gazer maker paper parer payer racer rarer wafer wager waver"
)
ORIGINAL = {"answers": "original"}
HARD = {**ORIGINAL, "mode": "hard"}

# From Alex Selby's tables and solver. None means that no tree fits the cap.
TOTALS = [
    (ORIGINAL, {"salet": 7920, "reast": 7923, "crate": 7926, "trace": 7926}),
    (ORIGINAL, {"slate": 7928, "crane": 7930, "raise": 8014}),
    ({"guesses": "original-all"}, {"salet": 7897}),
    (
        {},
        {"tarse": 7883, "salet": 7894, "spice": 8069, "palsy": 8150, "micks": 8444, "qajaq": 9468},
    ),
    ({**ORIGINAL, "guesses": "original"}, {"slate": 7973}),
    ({**ORIGINAL, "max_guesses": 5}, {"rance": 7968}),
    ({**ORIGINAL, "max_guesses": 4}, {"salet": None}),
    (HARD, {"salet": 8122, "crane": 8155, "stare": 8208, "raise": None}),
    ({**HARD, "max_guesses": 5}, {"palet": 8206, "salet": None}),
    ({**HARD, "max_guesses": 7}, {"salet": 8116}),
    ({**ORIGINAL, "mode": "strict"}, {"salet": 8125}),
    ({"mode": "hard"}, {"salet": 8097}),
]


@pytest.mark.parametrize("name", DIGESTS)
def test_list_digests(name):
    text = "".join(f"{word}\n" for word in builtin.words(name))
    assert hashlib.sha256(text.encode()).hexdigest() == DIGESTS[name]


@pytest.mark.parametrize(
    ("options", "opener", "total"), [(o, *pair) for o, totals in TOTALS for pair in totals.items()]
)
def test_totals(options, opener, total):
    if total is None:
        with pytest.raises(treebuild.NoTreeError) as raised:
            treebuild.compile(opener, **options)
        assert raised.value.proven and len(raised.value.words) > 2
    else:
        tree = treebuild.compile(opener, fallback=False, **options)
        assert (tree.total, tree.lower_bound, tree.proven) == (total, total, True)
        assert treebuild.verify(tree)["total"] == total


@pytest.mark.slow
def test_best_opener():
    tree = treebuild.compile(fallback=False, **ORIGINAL)
    assert (tree.opener, tree.total, tree.best_opener_proven) == ("salet", 7920, True)


@pytest.mark.parametrize("every", [1, 4], ids=["full_size", "quarter"])
def test_same_bytes_whatever_the_threads_kernel_and_memory(monkeypatch, every):
    lists = {"answers": builtin.words("nyt")[::every], "guesses": builtin.words("nyt-all")[::every]}
    lists["guesses"] = sorted({"spice", *lists["answers"], *lists["guesses"]})
    # The plain loops are too slow for a full-size game. The brute-force tests run them.
    usable, files = [kernel for kernel in kernels() if kernel != "plain"], set()
    for kernel, threads, memory in zip(usable * 3, [1, 2, 5], [90, None, 300], strict=False):
        monkeypatch.setenv("TREEBUILD_KERNEL", kernel)
        files.add(encode(treebuild.compile("spice", threads=threads, memory=memory, **lists)))
    assert len(files) == 1


@pytest.mark.parametrize(
    ("words", "opener", "total", "worst"),
    [
        (" ".join(FAMILY), None, 11, 3),
        (" ".join(FAMILY), "baste", 13, 3),
        (ENDING_IN_ER, None, 37, 3),
        (ENDING_IN_ER, "pygmy", 38, 4),
        ("bumpy dumpy jumpy", None, 6, 2),
    ],
)
def test_small_positions(words, opener, total, worst):
    """An unpruned search finds no tree at all for any of these with a smaller worst case."""
    options = {"answers": words.split(), "guesses": "nyt-all", "fallback": False}
    tree = treebuild.compile(opener, **options)
    assert (tree.total, tree.worst) == (total, worst)
    with pytest.raises(treebuild.NoTreeError):
        treebuild.compile(opener, max_guesses=worst - 1, **options)


@pytest.mark.parametrize(
    "case",
    [
        "error elder GBBBG",
        "sease essay YYYYB",
        "speed abide BBYBY",
        "speed erase YBYYB",
        "geese those BBBGG",
        "pöytä potku GBBYB",
    ],
)
def test_feedback(case):
    guess, answer, expected = case.split()
    assert treebuild.feedback(guess, answer) == expected


def test_primel_and_mini_nerdle(script):
    games = script("make_games").GAMES
    primes, equations = games["primel"](), games["nerdle-mini"]()
    assert (len(primes), len(equations)) == (8363, 206)
    assert treebuild.compile("14683", answers=primes, max_guesses=0).total == 28985
    assert treebuild.compile(answers=equations).total == 544


WINS = {**ORIGINAL, "objective": "wins", "max_guesses": 0, "fallback": False}


# From independent counts of parts, and for four guesses from domsleee/wordle.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("within", "opener", "missed"),
    [(2, "trace", 2165), (3, "trace", 927), (4, "tenor", 17), (4, "rance", 18), (4, "ronte", 19)],
)
def test_most_wins(within, opener, missed):
    tree = treebuild.compile(opener, within=within, **WINS)
    assert (tree.missed, tree.missed_proven, tree.proven) == (missed, True, True)
    assert opener != "rance" or tree.total <= 8018  # A tree of Jonathan Olson's.


def test_the_least_worst_case():
    tree = treebuild.compile("palet", objective="worst", fallback=False, **HARD)
    assert (tree.worst, tree.total, tree.proven) == (5, 8206, True)


def test_a_cap_can_cost_wins():
    weights = {"sound": 9, "tight": 9, "match": 9, "found": 1, "light": 1, "round": 1}
    wins = {"weights": weights, "objective": "wins", "within": 2}
    assert [treebuild.compile(max_guesses=cap, **wins).missed for cap in (0, 3)] == [2, 11]


@pytest.mark.parametrize(
    ("opener", "fits"),
    [("crane", True), ("trace", True), ("palet", True), ("salet", False), ("tares", False)],
)
def test_openers_that_can_solve_every_word(opener, fits):
    core = Core(make_game({"answers": "original-all"}, Silent()))
    parts = core.split(core.start(), core.numbers[opener]).values()
    assert all(core.search("test fits", at=part._asdict()) for part in parts) == fits


@pytest.mark.slow
def test_never_losing():
    tree = treebuild.compile("trace", never_lose=True)
    assert (tree.total, tree.proven, tree.summary()["fallback"]["over_cap"]) == (7957, True, 0)
    assert treebuild.verify(tree)["answers"] == 2309
