"""`treebuild sheet`: its figures against brute force, and its page on paper."""

import math
import random
import re
from functools import cache
from itertools import combinations, combinations_with_replacement
from operator import le
from pathlib import Path

import pytest
from browser import chromium  # noqa: F401
from brute import Brute, examples, random_game, split
from hypothesis import assume, given, settings
from test_brute_force import EAGER, PLAIN, compiled, seeds, varied, without

import treebuild
from treebuild.commands.sheet import of_few_words, play_of
from treebuild.core import Core
from treebuild.game import builtin
from treebuild.report import Silent

# ruff: noqa: F811

VARIANTS = [PLAIN, varied(EAGER, threads=3), without("part-count-bound", "staged-cutoff")]


def brute_totals(game, opener):
    """The total if each feedback takes the best of some words, or the one that `second` names."""
    brute = Brute(game)
    branches = brute.after(*brute.start, opener)
    cost = cache(lambda marks, word: brute.play(*branches[marks], word))

    def total(words, second=None):
        return game.weight + sum(
            min(cost(marks, word) for word in ([second[marks]] if second else words))
            if len(position[0]) > 1
            else brute.best(*position)
            for marks, position in branches.items()
        )

    return total


def chosen(tree, resources, count):
    try:
        return of_few_words(
            play_of(tree.game, tree, tree.opener, Silent()), Core(tree.game, resources), count
        )
    except treebuild.NoTreeError as error:
        assert error.proven
        return None


@pytest.mark.slow
@settings(max_examples=examples(150))
@given(seeds)
def test_every_choice_of_words_in_a_small_game(seed):
    game = random_game(seed).with_rules(mode="normal")
    tree = compiled(game, PLAIN, [game.words[seed % len(game.words)]])
    assume(tree)
    total, before = brute_totals(game, tree.opener), math.inf
    for count in (1, 2, 3):
        sheet, *others = (chosen(tree, resources, count) for resources in VARIANTS)
        best = min(map(total, combinations(game.words, min(count, len(game.words)))))
        assert others == [sheet] * len(others)
        assert (sheet.total if sheet else math.inf) == best <= before
        before = best
        if sheet:
            assert sheet.total == total(sheet.words, sheet.second) >= sheet.tree_total
            assert set(sheet.second.values()) == set(sheet.words) and len(sheet.words) <= count
            assert sheet.proven


@pytest.mark.slow
@pytest.mark.parametrize("weights", [None, "daily"])
def test_real_words_with_many_branches(weights):
    words = builtin.words("nyt")[::60]
    options = {"answers": words, "weights": weights and {w: len(set(w)) ** 3 for w in words}}
    tree = treebuild.compile(words[0], **options)
    total = brute_totals(tree.game, tree.opener)
    one, two, all_needed = (treebuild.sheet(tree, words=count) for count in (1, 2, 99))
    assert one.total == treebuild.rank(1, after=words[0], **options)[0].total
    assert two.total == min(map(total, combinations(words, 2))) < one.total
    assert all_needed.proven and all_needed.total == tree.total
    assert all_needed.means[:2] == [one.mean, two.mean]
    assert all_needed.means == sorted(set(all_needed.means), reverse=True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_local_search_against_brute_force(seed):
    """There are too many guesses to try every three, but few that no other guess dominates."""
    words = random.Random(seed).sample(builtin.words("nyt"), 400)
    tree = treebuild.compile(words[0], answers=words[:50], guesses=words, fallback=False)
    brute, sheet = Brute(tree.game), treebuild.sheet(tree, words=3)
    parts = [part for part in split(tree.opener, words[:50]).values() if len(part) > 1]
    cost = cache(lambda part: treebuild.compile(answers=part, guesses=words, fallback=False).total)

    def costs(word):
        after = [brute.after(part, (), 5, word).values() for part in parts]
        return tuple(sum(cost(p) if p[2:] else 2 * len(p) - 1 for p, *_ in each) for each in after)

    rows = set(map(costs, words))
    rows = [a for a in rows if not any(a != b and all(map(le, b, a)) for b in rows)]
    best = min(sum(map(min, *three)) for three in combinations_with_replacement(rows, 3))
    own = sum(map(min, *map(costs, sheet.words * 2)))
    assert best == own == sheet.total - 50 - 49
    assert sheet.proven == (sheet.total == tree.total)


@pytest.mark.slow
def test_the_trees_own_second_guesses(cli):
    for name in ("", "salet-hard"):
        tree, sheet = treebuild.load(name or "salet-daily"), cli(f"sheet {name} --json").json
        parts = {m: part for m, part in split("salet", tree.answers).items() if len(part) > 1}
        assert sheet["second"] == {marks: tree.guess([marks]) for marks in parts}
        assert (sheet["opener"], sheet["total"], sheet["mean"]) == ("salet", tree.total, tree.mean)
        assert sorted(sheet["words"]) == sorted(set(sheet["second"].values()))
        weights = [sum(map(tree.game.weight_of.get, parts[marks])) for marks in sheet["second"]]
        assert weights == sorted(weights, reverse=True)
    treebuild.compile("salet", weights="daily-2026", never_lose=True, give_up=["zills"]).save("t")
    assert "salet YBGBB  began" in cli("sheet t").out
    assert cli("sheet --json").json["proven"] and not cli("sheet safe --json").json["proven"]
    first = cli("sheet salet").out.splitlines()[0]
    assert first.split() == [
        "salet",
        "BBBBB",
        treebuild.load("salet").guess(["BBBBB"]),
        "9.6%",
        "221",
        "words",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("opener", ["salet", "crane"])
def test_every_pattern_that_can_occur_has_the_players_word(opener):
    sheet, player = treebuild.sheet(opener=opener), treebuild.play(opener=opener, reporter=Silent())
    words = sheet.second | sheet.rest
    assert words.keys() == split(opener, player.game.words).keys() - {"GGGGG"}
    for marks in sheet.rest:
        player.restart()
        player.enter(marks)
        assert words[marks] == player.guess


@pytest.mark.slow
def test_it_says_what_is_proven_and_what_is_left_aside(cli):
    one, two = (cli(f"sheet --words {count}").out for count in (1, 2))
    best = treebuild.rank(1, after="salet", weights="daily")[0]
    assert f"remember: {best.opener}." in one and f"{best.mean:.4f}" in one and "3.5215" in one
    assert "proven" in one and "heuristic" not in one and "aims only" not in one
    assert "aims only" in cli("sheet safe --words 1").out
    assert "heuristic" in two and "proven" not in two


def test_refusals(cli):
    assert cli("sheet salet-hard --words 2").failed(2, "--words is for normal mode")
    assert cli("sheet --words 0").failed(2, "--words must be")
    assert cli("sheet -o nowhere/s.html").failed(2, "folder does not exist")
    treebuild.compile("crane", answers="small.txt").save("t.msgpack")
    assert cli("sheet t -o t.msgpack").failed(2, "would overwrite")
    with pytest.raises(treebuild.InputError, match="would overwrite"):
        treebuild.sheet("t", output="t.msgpack")
    assert treebuild.load("t").opener == "crane"


def test_the_page_prints_on_two_sheets_and_needs_no_colour(cli, chromium):
    digits = [f"<b>{n * 7919 % 10**6:06}" for n in range(1500)]
    treebuild.compile(digits[77], answers=digits, max_guesses=0, top_k=1).save("wide.msgpack")
    page = chromium.new_page()
    for line in ("", "salet --words 2", "never-lose", "wide"):
        sheet = cli(f"sheet {line} -o s.html --json").json
        page.goto(Path("s.html").resolve().as_uri())
        for paper in ("A4", "Letter") * (line != "wide"):
            assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) <= 2
        shown = dict(row.split("\n")[1:3] for row in page.locator("li").all_inner_texts())
        assert shown == sheet["second"] | sheet["rest"]
        assert list(shown) == sorted(shown, key=lambda marks: marks.replace("Y", "C"))
    shape = "c => { const s = getComputedStyle(document.querySelector(c)); "
    shape += "return [s.borderRadius, s.borderColor].join() }"
    assert len({page.evaluate(shape, f".{colour}") for colour in "BYG"}) == 3
    page.close()
