"""The shipped totals of all openers: that they are right, and used only for their own games."""

import random
from dataclasses import asdict
from pathlib import Path

import pytest
from browser import chromium, enter, node, status, unfold, visit  # noqa: F401
from conftest import SMALL, make_game

import treebuild
from treebuild.core import Core
from treebuild.game import builtin
from treebuild.report import Silent

# ruff: noqa: F811

POPULAR = "slate crane stare raise train arise irate house adieu audio".split()  # noqa: SIM905
ADIEU = "adieu ranks 7,396 of 14,855, with 3.6146 guesses on average"
NYT, WORDS = builtin.words("nyt"), builtin.words("nyt-all")


def has_table(**options):
    game = make_game(options, Silent())
    return Core(game).ask("place", word="crane") is not None


@pytest.mark.slow
@pytest.mark.parametrize("name", builtin.TABLES)
def test_a_sample_is_recomputed(name, script):
    options = script("make_openers").RECIPES[name][0]
    leaders = treebuild.advise(top=3, reporter=Silent(), **options).guesses
    field = [*random.Random(name).sample(WORDS, 12), *(guess.guess for guess in leaders)]
    searched = treebuild.rank(all=True, search=True, openers=field, **options)
    for row in searched:
        placed = treebuild.rank(place=row.opener, openers=field, **options)
        assert (placed.total, placed.mean, placed.looked_up) == (row.total, row.mean, True)
        totals = [other.total for other in searched if other.total]
        assert placed.place == 1 + sum(total < (row.total or 1e18) for total in totals)
    for guess in leaders:
        tree = treebuild.compile(guess.guess, fallback=False, **options)
        assert (guess.total, guess.worst) == (tree.total, tree.worst)
    assert len(builtin.opener_tables()[builtin.TABLES.index(name)]) < 60_000


def test_a_table_is_only_for_its_own_game():
    weights = dict(treebuild.load("daily").game.weight_of)
    for same in ({}, {"answers": NYT[::-1], "guesses": WORDS}, {"weights": "daily"}):
        assert has_table(**same)
    for other in (
        {"mode": "strict"},
        {"max_guesses": 5},
        {"max_guesses": 0},
        {"guesses": "original-all"},
        {"answers": [*NYT[1:], "zills"], "guesses": WORDS},
        {"exclude": ["qajaq"]},
        {"objective": "worst"},
        {"objective": "wins", "within": 3},
        {"never_lose": True},
        {"weights": weights | {"crane": weights["crane"] + 1}, "guesses": WORDS},
        {"weights": "daily", "history": ["crane"]},
        {"weights": "daily", "never_lose": True, "give_up": ["zills"]},
        {"weights": "daily-2026"},
    ):
        assert not has_table(**other), other


def test_a_place_is_looked_up(cli):
    assert cli("rank --place adieu --time-limit 0.001 --json").json == {
        "opener": "adieu",
        "total": 8346,
        "mean": 8346 / 2309,
        "place": 7396,
        "proven": True,
        "place_at_least": 7396,
        "looked_up": True,
    }
    text = cli("rank --place qajaq").out
    assert "in place 14,855: total 9468" in text and "looked up" in text
    Path("field").write_text("salet crane adieu")
    for word, place in (("crane", "2 of 3"), ("qajaq", "4 of 4")):
        assert f"in place {place}:" in cli(f"rank --place {word} --openers field").out
    assert cli("rank --place crane --openers field --top-k 1 --json").json["among"] == 3


def test_other_questions_are_searched(cli, monkeypatch):
    Path("field").write_text("salet crane")
    for other in ("--after tarse", "--top-k 2"):
        assert not cli(f"rank --place crane --openers field {other} --json").json["looked_up"]
    name, _, totals, worst = builtin.opener_tables()[0].split()
    wrong = "\n".join([name, "1", "#" * len(totals), worst, ""])
    monkeypatch.setattr(builtin, "opener_tables", lambda: [wrong])
    assert treebuild.rank(place="salet").total == 1
    assert treebuild.compile("salet", fallback=False).total == 7894
    for how in ("--top 1", "--all --search"):
        assert cli(f"rank --openers field {how} --json").json[0]["total"] == 7894


@pytest.mark.slow
def test_an_unfinished_search_states_no_place(cli):
    """The journal makes two better words known, however little this machine does in the time."""
    treebuild.rank(all=True, answers="original", openers=["salet", "crane"], journal="j")
    line = "rank --answers original --place adieu --journal j --time-limit"
    for seconds, least in ((3, 3), (1e-6, 1)):
        found = cli(f"{line} {seconds} --json").json
        assert found["place"] is None and not found["proven"] and not found["looked_up"]
        assert (least if found["total"] else 1) <= found["place_at_least"] < 6000
    text = cli(f"{line} 1").out
    assert "at least" in text and "is in place" not in text and "no tree" not in text


def test_advice_with_no_moves(cli):
    outcome = cli("advise --answers nyt --top 300 --json")
    listed = [(guess["guess"], guess["total"], guess["worst"]) for guess in outcome.json["guesses"]]
    assert listed[:2] == [("tarse", 7883, 6), ("salet", 7894, 5)] and len(listed) == 300
    assert outcome.json["looked_up"] and "looked up" in outcome.err
    assert "over the cap" not in cli("advise --answers nyt --top 300").out
    default = cli("advise --json")
    assert "the suggestion is salet, which ranks 2" in default.err
    assert default.json["finished"] and not default.json["never_lose"]
    assert not cli("advise salet=GGBBB --json").json["looked_up"]


def test_a_review_of_the_opener():
    first, *later = treebuild.review("adieu crane", answers="nyt").moves
    assert (first.place, first.best, first.estimated) == (7396, "tarse", False)
    assert first.loss == (8346 - 7883) / 2309 and later[0].place is None
    assert "tarse would have saved 0.20" in first.sentence and "7,396" not in first.sentence

    unlisted = treebuild.review("adieu crane zzzzq", answers="nyt", reporter=Silent())
    assert unlisted.moves[0].place == 7396

    daily = {word: treebuild.rank(place=word, weights="daily") for word in ("adieu", "salet")}
    first = treebuild.review("adieu crane").moves[0]
    assert first.loss == pytest.approx(daily["adieu"].mean - daily["salet"].mean)
    assert first.place == daily["adieu"].place and "tarse" not in first.sentence
    own = treebuild.review("salet crane").moves[0]
    assert own.verdict == "best" and own.sentence.startswith("The suggested opener.")
    assert treebuild.review("adieu crane", answers="original").moves[0].place is None


@pytest.mark.slow
def test_the_module_has_pythons_figures():
    script = "return [await game.advise(), await game.review('adieu crane')]"
    advice, review = node(script, treebuild.export("salet-daily", "js"))
    ours = treebuild.advise(reporter=Silent())
    assert advice["looked_up"] and advice["guesses"] == list(map(asdict, ours.guesses))
    assert review["moves"][0] == asdict(treebuild.review("adieu crane").moves[0])
    assert '\\"tables\\":[]' in treebuild.export("salet-original", "js")


def test_the_page_says_where_an_opener_stands(visit):
    page = visit("salet")
    enter(page, "adieu")
    page.locator("#status").get_by_text(ADIEU).wait_for()

    page, placed = visit(), treebuild.rank(place="crane", weights="daily")
    unfold(page, "Best guesses")
    best = treebuild.advise(top=1, reporter=Silent()).guesses[0]
    page.locator("#best td").get_by_text(best.guess).wait_for()
    assert "looked up" in page.inner_text("#best")
    unfold(page, "Settings")
    page.fill("#opener", "crane")
    page.press("#opener", "Enter")
    page.locator("#opener-note").get_by_text(f"crane ranks {placed.place} of").wait_for()


def test_all_openers_are_looked_up_unless_a_search_is_asked_for(cli):
    Path("few").write_text("tarse\nadieu\nsalet\n")
    whole = cli("rank --all --json").json
    assert len(whole) == len(WORDS) and all(row["looked_up"] for row in whole)
    assert "looked up" in cli("rank --all --openers few").out
    own = [row | {"looked_up": False} for row in whole if row["opener"] in Path("few").read_text()]
    for flag in ("--search", "--journal j"):
        assert cli(f"rank --all --openers few --json {flag}").json == own


@pytest.mark.parametrize("line", ["--openers small.txt", "--answers small.txt"])
def test_several_places_and_their_plot(cli, line):
    each = [cli(f"rank {line} --place {word} --json").json for word in ("night", "crane")]
    both = f"rank {line} --place night --place crane"
    assert cli(f"{both} --json").json == each == cli(f"{both} --json --plot p.svg").json
    assert cli(both).out.count("is in place") == 2
    assert f"crane: {each[1]['mean']:.4f}, place {each[1]['place']}" in Path("p.svg").read_text()
    assert cli(f"rank {line} --plot p.svg").failed(2, "goes with --all or --place")


@pytest.mark.parametrize(("options", "count"), [({}, 4), ({"weights": "daily"}, 8)])
def test_popular_openers_with_no_tree_in_hard_mode(options, count):
    placed = treebuild.rank(place=POPULAR, mode="hard", **options)
    none = [row for row in placed if row.total is None]
    assert len(none) == count and all(row.proven and row.looked_up for row in placed)
    free = treebuild.compile(none[0].opener, mode="hard", max_guesses=0, fallback=False, **options)
    assert none[0].mean_without_cap == free.mean


def test_no_tree_is_said_wherever_an_opener_is_asked_about(cli, treeplay, visit):
    mean = treebuild.rank(place="crane", mode="hard", weights="daily").mean_without_cap
    page = visit()
    page.select_option("#way", "salet-daily-hard")
    enter(page, "crane")
    for said in (
        cli("rank --place crane --mode hard --weights daily").out,
        cli("rank --place crane --mode hard --weights daily --openers small.txt --search").out,
        cli("compile --opener crane --mode hard --weights daily").err,
        cli("review crane moist --mode hard").out,
        treeplay("--mode hard --opener crane new").err,
        status(page),
    ):
        assert f"{mean:.4f}" in said


def test_a_mean_without_a_cap_is_searched_where_no_table_has_it():
    options = {"answers": SMALL, "mode": "hard"}
    placed = treebuild.rank(place="baste", max_guesses=3, **options)
    assert placed.total is None and not placed.looked_up
    assert placed.mean_without_cap == treebuild.compile("baste", max_guesses=0, **options).mean


def test_openers_with_no_tree_go_by_their_means_without_the_cap():
    rows = treebuild.rank(all=True, mode="hard", openers=["raise", "slate", "salet"])
    assert [row.opener for row in rows] == ["salet", "slate", "raise"]
    assert rows[1].mean_without_cap < rows[2].mean_without_cap
