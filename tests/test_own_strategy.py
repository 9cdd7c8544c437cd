"""A Python function as a strategy."""

import pytest
from brute import allowed, colours
from conftest import SMALL

import treebuild
from treebuild.report import Silent

GAME = {"answers": "small.txt", "guesses": [*SMALL, "fuzzy"], "reporter": Silent()}


def first(candidates, legal, rows):
    return candidates[0]


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_it_sees_the_position_and_its_words_are_played(mode):
    seen = {}

    def last(candidates, legal, rows):
        fits = [w for w in SMALL if all(colours(guess, w) == marks for guess, marks in rows)]
        assert candidates == fits and len(fits) > 1
        assert sorted(legal) == sorted(
            w for w in GAME["guesses"] if all(allowed(mode, w, *row) for row in rows)
        )
        word = seen[tuple(marks for _, marks in rows)] = candidates.pop()
        legal.clear(), rows.clear()
        return word.upper()

    tree = treebuild.compile("crane", strategy=last, mode=mode, **GAME)
    assert tree.opener == "crane" and tree.summary()["method"] == "strategy last"
    assert len(seen) > 3 and all(tree.guess(marks) == word for marks, word in seen.items())
    treebuild.verify(tree)
    mine, optimal = treebuild.compare([last, "optimal"], opener="crane", mode=mode, **GAME)
    assert (mine.strategy, mine.histogram) == ("last", tree.histogram)
    assert mine.gap == pytest.approx(tree.mean - optimal.mean)


def test_a_function_is_not_taken_for_its_namesake():
    def optimal(candidates, legal, rows):
        return candidates[0]

    rows = treebuild.compare([optimal, first, lambda c, *_: c[-1], lambda c, *_: c[0]], **GAME)
    assert [row.opener for row in rows] == ["about", "about", "waste", "about"]
    assert treebuild.compare(first, **GAME) == rows[1:2]


@pytest.mark.parametrize(
    ("word", "mode", "cause"),
    [
        ("crane", "normal", "crane gets nowhere"),
        ("fuzzy", "hard", "fuzzy is illegal in hard mode: after crane, letter 5 must be 'e'"),
        ("zzzzz", "normal", "not an accepted word"),
        ("ab", "normal", "not a word of 5 letters"),
        (None, "normal", "must be text, not None"),
    ],
)
def test_an_error_names_the_position(word, mode, cause):
    def mine(candidates, legal, rows):
        return word

    where = (
        "the strategy mine failed after crane=BBYBG, with baste, haste, paste, taste, waste left"
    )
    for run in (treebuild.compile, lambda strategy, **rest: treebuild.compare([strategy], **rest)):
        with pytest.raises(treebuild.InputError, match=f"{where}: .*{cause}"):
            run(strategy=mine, opener="crane", mode=mode, **GAME)


def test_its_own_errors_pass_and_other_uses_are_refused():
    with pytest.raises(ZeroDivisionError):
        treebuild.compile(strategy=lambda *_: 1 / 0, **GAME)
    with pytest.raises(treebuild.InputError, match="failed at the start"):
        treebuild.compile(strategy=lambda *_: "zzzzz", **GAME)
    with pytest.raises(treebuild.InputError, match="several boards"):
        treebuild.compare([first], boards=2, **GAME)
    with pytest.raises(treebuild.InputError, match="top_k"):
        treebuild.compile(strategy=first, top_k=2, **GAME)
