"""`rank --pairs`: against every pair of small games, and from its journal."""

import math
import shutil
from itertools import permutations
from pathlib import Path

import pytest
from brute import Aimed, Brute, aimed_game, examples, medium_game, random_game, spread_weights
from conftest import SAMPLES, SMALL
from hypothesis import given, settings
from test_brute_force import EAGER, PLAIN, seeds, varied, without
from test_ranking import searched  # noqa: F401

import treebuild
from treebuild.core import NONE, Core
from treebuild.ranking.standings import Ranking, Standings

# ruff: noqa: F811

PAIRS = "rank --pairs --answers small.txt --json"
VARIANTS = [PLAIN, varied(EAGER, threads=3), without("part-count-bound", "staged-cutoff")]


def ranked(game, resources, top, after=(), field=None):
    field = sorted(field or game.words)
    standings = Standings(Core(game, resources), Ranking(after, top, 0, NONE, field), field)
    standings.run()
    assert not standings.pending()
    return [((math.inf,) * 2 if s == NONE else tuple(s), name) for s, name in standings.table()]


@pytest.mark.slow
@settings(max_examples=examples(60))
@given(seeds)
def test_every_pair_of_a_small_game(seed):
    aimed = seed % 3 == 0
    game = (aimed_game(seed // 3) if aimed else random_game(seed, 9)).with_rules(mode="normal")
    after, field = game.words[:1] * (seed % 5 == 0), game.words[:12]
    brute = Aimed(game) if aimed else Brute(game)

    def score(pair):
        if aimed:
            return brute.score([*after, *pair])
        total = brute.total([*after, *pair])
        return (0 if total < math.inf else total), total

    expected = sorted((score(pair), " ".join(pair)) for pair in permutations(field, 2))
    for resources in VARIANTS:
        for top in (0, 1, 4, 30):
            assert ranked(game, resources, top, after, field) == expected[: top or None]


@pytest.mark.parametrize("seed", range(4))
def test_the_bound_drops_no_pair_of_a_larger_game(seed):
    game = medium_game(seed, 400 if seed % 4 == 1 else 90).with_rules(mode="normal")
    game = spread_weights(game, seed) if seed > 1 else game
    field = game.words[::9][:18]
    whole = ranked(game, without("part-count-bound"), 0, field=field)
    assert ranked(game, PLAIN, 40, field=field) == whole[:40]


@pytest.mark.slow
def test_rows_are_what_opener_plays(cli):
    Path("field").write_text("parse clint crane spilt slant price")
    line = "rank --pairs --guesses original-all --openers field"
    rows = cli(f"{line} --top 4 --json").json
    assert [(row["opener"], row["total"]) for row in rows] == [
        ("parse,clint", 8267),
        ("spilt,crane", 8275),
        ("crane,spilt", 8284),
        ("clint,parse", 8285),
    ]
    tree = treebuild.compile(rows[3]["opener"], guesses="original-all", fallback=False)
    assert (tree.total, tree.worst, True) == (8285, rows[3]["worst"], rows[3]["proven"])
    assert "clint,parse is in place 4 of 30: total 8285" in cli(f"{line} --place clint,parse").out
    assert cli(f"{line} --csv").out.splitlines()[1].startswith('"parse,clint",8267,')
    assert len(cli(f"{PAIRS} --all").json) == len(SMALL) * (len(SMALL) - 1)


def test_ties_without_end_are_not_all_kept():
    rows = treebuild.rank(3, pairs=True, answers=["crane", "moist"], guesses="nyt", journal="j")
    assert [row.opener for row in rows] == ["crane,aback", "crane,abase", "crane,abate"]
    assert Path("j").read_text().count("true") < 100


def test_refusals(cli):
    for mode in ("hard", "strict"):
        assert cli(f"{PAIRS} --mode {mode}").failed(2, "--pairs is for normal mode", mode)
    assert cli(f"{PAIRS} --by entropy").failed(2, "--pairs")
    for place in ("--pairs --place crane", "--pairs --place crane,crane", "--place crane,light"):
        assert cli(f"rank --answers small.txt {place}").failed(2, "with --pairs two")
    Path("one").write_text("crane")
    assert cli(f"{PAIRS} --openers one").failed(2, "at least two words")
    cli(f"{PAIRS} --journal j")
    Path("j").write_bytes(Path("j").read_bytes().replace(b"true", b"True", 1))
    assert cli(f"{PAIRS} --journal j").failed(2, "Delete that line and all after it")
    assert cli("rank --pairs --all").failed(2, "too many pairs")


@pytest.mark.slow
def test_resuming_from_any_line_and_for_a_longer_list(cli):
    every = [(row["opener"], row["total"]) for row in cli(f"{PAIRS} --all").json]
    cli(f"{PAIRS} --top 6 --journal j --threads 1")
    lines = Path("j").read_bytes().splitlines(keepends=True)
    for count in range(len(lines) + 1):
        for top in (2, 6, 20):
            Path("j").write_bytes(b"".join(lines[:count]))
            rows = treebuild.rank(
                top,
                pairs=True,
                answers="small.txt",
                journal="j",
                reporter=treebuild.report.Silent(),
            )
            assert [(row.opener, row.total) for row in rows] == every[:top]


def test_a_stored_journal_resumes_and_serves_no_other_question(cli, searched):
    shutil.copy(SAMPLES / "journal-v2-pairs.txt", "j")
    resumed = cli(f"{PAIRS} --top 3 --journal j").json
    assert not searched and resumed == cli(f"{PAIRS} --top 3").json
    Path("field").write_text("crane light")
    assert cli(f"{PAIRS} --journal j --openers field").failed(2, "another --openers")
    assert cli("rank --answers small.txt --journal j").failed(2, "another --after or --pairs")
    cli("rank --answers small.txt --journal single")
    assert cli(f"{PAIRS} --journal single").failed(2, "another --after or --pairs")


@pytest.mark.parametrize(("others", "count"), [([], 12), (["acd", "xxx"], 30)])
def test_a_longer_list_resumes_with_the_pairs_that_have_no_tree(others, count):
    words = ["bba", "bbc", "bbd", "bbe"]
    game = {"answers": words, "guesses": words + others, "max_guesses": 3}
    game |= {"pairs": True, "reporter": treebuild.report.Silent()}
    every = treebuild.rank(all=True, **game)
    assert len(every) == count and every[-1].total is None
    for top in (1, 2, 5):
        treebuild.rank(top, journal=f"j{top}", **game)
        for longer in (7, 99):
            rows = treebuild.rank(longer, journal=f"j{top}", **game)
            assert [row.opener for row in rows] == [row.opener for row in every[:longer]]
        treebuild.rank(top, journal=f"all{top}", **game)
        assert treebuild.rank(all=True, journal=f"all{top}", **game) == every
