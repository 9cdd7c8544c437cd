"""What analysts and game makers ask: places, rows, differences and audits."""

import csv
import dataclasses
import io
import itertools
import random
import statistics
import typing
from pathlib import Path

import pytest
from conftest import FAMILY, SMALL

import treebuild
from treebuild.cli.progress import ConsoleReporter
from treebuild.game import builtin
from treebuild.report import Silent

WORDS = random.Random(3).sample(builtin.words("nyt"), 60)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"mode": "hard", "max_guesses": 3},
        {"objective": "wins", "within": 2},
        {"objective": "worst"},
        {"after": WORDS[:2]},
    ],
    ids=str,
)
def test_a_place_is_that_in_the_whole_ranking(options):
    options = {"answers": WORDS, "reporter": Silent(), **options}
    rows = treebuild.rank(all=True, **options)

    def score(row):
        return (row.total is None, row.missed or row.worst or 0, row.total or 0)

    for row in rows[::7] + rows[-1:]:
        placed = treebuild.rank(place=row.opener, **options)
        ahead = sum(score(other) < score(row) for other in rows)
        assert (placed.place, placed.total, placed.proven) == (1 + ahead, row.total, True)


def test_a_journal_serves_places_and_rankings_alike(cli):
    line = "rank --answers small.txt --after about,night --json"
    for question in ("--place crane", "--place shore", "--top 3", "--all"):
        assert cli(f"{line} {question} --journal j").json == cli(f"{line} {question}").json
    assert cli("rank --answers small.txt --after about --journal j").failed(2, "--after")


def test_top_rows_have_their_trees_shapes():
    for row in treebuild.rank(3, answers=WORDS, after=WORDS[:2]):
        tree = treebuild.compile([*WORDS[:2], row.opener], answers=WORDS)
        assert (row.total, row.worst, row.histogram) == (tree.total, tree.worst, tree.histogram)


def test_rows_and_hardest_words(cli):
    weights = dict.fromkeys(SMALL, 0.5) | {"false": 2}
    tree = treebuild.compile("false", weights=weights, guesses=["twerp"])
    tree.save("t")
    rows = tree.rows()
    assert [row["word"] for row in rows] == tree.answers == sorted(weights)
    assert all(row["path"].split() == tree.play(row["word"]) for row in rows)
    assert sum(row["weight"] * row["guesses"] for row in rows) == tree.total
    hardest = [row["word"] for row in rows if row["guesses"] == tree.worst]
    assert cli("info t --json").json["hardest"] == hardest
    table = cli("info t --csv").out
    assert "'false,2.0,1,'false" in table and len(list(csv.reader(io.StringIO(table)))) == 15
    Path("rows.csv").write_text(table)
    again = treebuild.compile("false", weights="rows.csv", guesses=["twerp"], reporter=Silent())
    assert again.game == tree.game


def test_words_stay_text_in_a_notebook_and_in_plots():
    tree = treebuild.compile("<b>$", answers=["<b>$", "$a_$", "$^^$"])
    assert "&lt;b&gt;$" in tree._repr_html_() and "<b>$" not in tree._repr_html_()
    treebuild.info(tree, plot="one.svg")
    treebuild.diff(tree, treebuild.compile("$^^$", answers=tree.answers), plot="two.svg")
    assert "first: &lt;b&gt;" in Path("two.svg").read_text()
    assert "of the opener" in Path("one.svg").read_text()


def test_a_plot_finds_a_font_or_says_that_it_has_none(cli):
    # Only matplotlib's STIX fonts have the first, and no font has the second.
    for letter, notes in (("\U0001d41a", 0), ("\U00031350", 1)):
        treebuild.compile(f"{letter}a", answers=[f"{letter}a", "bb"]).save("t")
        said = cli("info t --plot t.png").err
        assert said.count(f"no font here has {letter}") == notes and "Glyph" not in said


def test_diff(cli):
    first = treebuild.compile("crane", answers=SMALL)
    second = treebuild.compile("night", answers=[*SMALL[1:], "twerp"])
    first.save("a"), second.save("b")
    gaps = {word: len(second.play(word)) - len(first.play(word)) for word in SMALL[1:]}
    result = cli("diff a b --json").json
    assert result["better"] == sum(gap > 0 for gap in gaps.values()) > 0
    assert result["worse"] == sum(gap < 0 for gap in gaps.values()) > 0
    assert result["same"] + len(result["words"]) == 12 and result["unshared"] == [1, 1]
    assert all(row["second"] - row["first"] == gaps[row["word"]] for row in result["words"])
    assert "Only a has 1 answer" in cli("diff a b").out
    assert cli("diff a b --plot b").failed(2, "would overwrite")
    with pytest.raises(treebuild.InputError, match="no answer in common"):
        treebuild.diff(first, treebuild.compile(answers=["abcd"]))


def test_scores_do_not_wait_for_totals_on_a_long_list(cli):
    Path("long.txt").write_text("\n".join(f"{n:06}" for n in range(0, 10**6, 283)))
    line = "advise --answers long.txt --by entropy --top 1 --json"
    quick, patient = cli(line).json["guesses"], cli(f"{line} --time-limit 99").json["guesses"]
    assert [row["score"] for row in quick] == [row["score"] for row in patient]
    assert not any(row["total"] for row in quick) and all(row["total"] for row in patient)


def test_progress_promises_no_time_left(capsys):
    reporter = ConsoleReporter()
    for done in (1, 2):
        reporter._next_line = 0
        reporter.progress("openers", done, 1000)
    shown = capsys.readouterr().err
    assert "2/1,000" in shown and "left" not in shown


def test_every_returned_type_is_exported():
    exported = [getattr(treebuild, name) for name in treebuild.__all__]

    def ours(hint):
        if getattr(hint, "__module__", "").startswith("treebuild"):
            yield hint
        for inner in typing.get_args(hint):
            yield from ours(inner)

    names = {**vars(typing), **dict(zip(treebuild.__all__, exported, strict=True))}
    hints = [f.__annotations__["return"] for f in exported if hasattr(f, "__code__")]
    hints = [eval(hint, names) if isinstance(hint, str) else hint for hint in hints]
    for record in filter(dataclasses.is_dataclass, exported):
        hints += typing.get_type_hints(record).values()
    found = {kind for hint in hints for kind in ours(hint)}
    assert len(found) > 10 and found <= set(exported)
    assert typing.get_args(treebuild.Mode) == ("normal", "hard", "strict")


def has_tree(answers, opener=None, **options):
    try:
        return bool(treebuild.compile(opener, answers=answers, fallback=False, **options))
    except treebuild.NoTreeError:
        return False


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("opener", [None, "baste", "light"])
@pytest.mark.parametrize("cap", [2, 3, 5])
def test_the_verdict_and_the_words_to_drop(mode, opener, cap):
    words = [*FAMILY, "caste", "light", "might", "night"]
    rules = {"guesses": words, "mode": mode, "max_guesses": cap}
    report = treebuild.audit(opener, answers=words, **rules)
    assert report.winnable == has_tree(words, opener, **rules) == (not report.drop)
    rest = [word for word in words if word not in report.drop]
    assert has_tree(rest, report.opener_after_drop or report.opener, **rules)
    assert report.drop_proven
    for more in itertools.islice(itertools.combinations(words, len(rest) + 1), 12):
        assert not has_tree(more, opener, **rules)
    assert report.traps == [sorted([*FAMILY, "caste"]), ["light", "might", "night"]]


@pytest.mark.slow
@pytest.mark.parametrize(("opener", "winnable"), [("crate", True), ("salet", False)])
def test_published_openers_for_all_words(opener, winnable):
    assert treebuild.audit(opener, answers="original-all").winnable == winnable


def test_difficulty_is_that_of_the_stated_player(cli):
    words, rng = [*FAMILY, "geese", "sheet", "these"], random.Random(0)

    def play(secret):
        left = words
        for turn in itertools.count(1):
            (guess,) = rng.choices(left, [3.0 ** len(set(word)) for word in left])
            if guess == secret:
                return turn
            colours = treebuild.feedback(guess, secret)
            left = [word for word in left if treebuild.feedback(guess, word) == colours]

    report = treebuild.audit(answers=words, max_guesses=3)
    for row in report.difficulty:
        games = [play(row.word) for _ in range(1000)]
        assert row.mean == pytest.approx(statistics.mean(games), abs=0.25)
        assert row.lost == pytest.approx(sum(n > 3 for n in games) / 1000, abs=0.1)
    assert report == treebuild.audit(answers=words, max_guesses=3)
    assert report != treebuild.audit(answers=words, max_guesses=3, seed=1)
    assert cli("audit --answers small.txt --max-guesses 2 --csv").out.startswith("word,mean,lost\n")


def test_compile_points_to_the_audit(cli):
    assert cli("compile --answers small.txt --max-guesses 2").failed(1, "treebuild audit")


def test_audit_says_how_often_each_cap_loses(cli):
    """Tried in turn, the five words of a family take one to five guesses alike."""
    family = ["baste", "haste", "paste", "taste", "waste"]
    shares = treebuild.audit(answers=family).lost_by_cap
    assert shares == pytest.approx({cap: max(5 - cap, 0) / 5 for cap in range(1, 11)})
    weights = dict.fromkeys(family, 1) | {"baste": 96}
    for cap in (1, 3):
        result = treebuild.audit(weights=weights, max_guesses=cap)
        lost = sum(row.lost * weights[row.word] for row in result.difficulty) / 100
        assert result.lost_by_cap[cap] == pytest.approx(lost) and lost < 0.2
    assert list(cli("audit --answers small.txt --json").json["lost_by_cap"])[-1] == "10"
    assert "\nlost  " in cli("audit --answers small.txt").out


def test_audit_claims_nothing_that_its_time_did_not_settle(cli):
    outcome = cli("audit --max-guesses 4 --time-limit 1e-6 --json")
    found = outcome.json
    assert found["winnable"] is None and not found["finished"] and "unfinished" in outcome.err
    assert not found["drop"] and not found["drop_proven"] and 0 < found["games"] < 500
    assert len(found["difficulty"]) == 2309 and 0.005 < found["lost_by_cap"]["6"] < 0.03
    assert "Not settled" in cli("audit --time-limit 1e-6").out
    endless = cli("audit --mode hard --never-lose --time-limit 0.5 --json").json
    assert endless["winnable"] is None and not endless["finished"]
    line = "audit --answers small.txt --mode hard --max-guesses 3 --json"
    assert cli(f"{line} --time-limit 100").json == cli(line).json
    assert cli("audit --time-limit 0").failed(2, "--time-limit")


@pytest.mark.slow
@pytest.mark.parametrize("cap", [0, 2, 5, 9])
def test_audit_names_the_least_cap_that_is_winnable(cap, cli):
    family = ["baste", "haste", "paste", "taste", "waste"]
    alone = treebuild.audit(answers=family, max_guesses=cap)
    assert (alone.least_cap, alone.least_cap_proven) == (5, True)
    helped = treebuild.audit(answers=family, guesses="nyt-all", max_guesses=cap)
    assert (
        helped.least_cap
        == treebuild.compile(answers=family, guesses="nyt-all", objective="worst").worst
    )
    assert (
        "A cap of 3 guesses is winnable. No smaller"
        in cli("audit --answers small.txt --guesses nyt-all").out
    )


def test_the_bound_on_the_worst_case_is_never_0(cli):
    for limit in (0.2, 1):
        found = cli(f"compile --objective worst --no-fallback --time-limit {limit} --json")
        assert found.code == 1 or 2 <= found.json["worst_lower_bound"] <= 5, found
