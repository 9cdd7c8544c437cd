"""One question has one answer, wherever it is asked, and each result names its game."""

import random
from pathlib import Path

import pytest
from browser import chromium, enter, node, visit  # noqa: F401
from conftest import at_a_terminal

import treebuild
from treebuild.game import builtin
from treebuild.report import Silent

# ruff: noqa: F811

POPULAR = ["adieu", "slate", "crane", "stare", "raise", "train", "arise", "irate", "house", "audio"]
OPENERS = [pytest.param(word, marks=[pytest.mark.slow] * (word != "adieu")) for word in POPULAR]
DAILY = "3,349 weighted answers (daily), 14,855 accepted words"


def really_played(player, answers):
    """The weighted guesses that these answers take from here."""
    game, guess, parts = player.game, player.guess, {}
    total = sum(map(game.weight_of.get, answers))
    for word in set(answers) - {guess}:
        parts.setdefault(game.feedback(guess, word), []).append(word)
    for colours, part in parts.items():
        player.enter(colours)
        total += really_played(player, part)
        player.undo()
    return total


@pytest.mark.slow
@pytest.mark.parametrize("opener", OPENERS)
def test_what_an_opener_costs(opener):
    table = treebuild.rank(place=opener, weights="daily")
    assert table.looked_up
    assert treebuild.compile(opener, weights="daily", fallback=False).total == table.total
    player = treebuild.play(opener=opener, reporter=Silent())
    assert (player.expected, player.estimated) == (table.mean, False)
    first = treebuild.review([opener, "moist"]).moves[0]
    assert first.loss == pytest.approx(table.mean - player.tree.mean) and not first.estimated
    assert first.place == table.place and f"{first.loss:.2f}" in first.sentence
    own = player.alternatives(2)[0]
    assert (own.guess, own.total, own.place) == (opener, table.total, table.place)
    sheet = treebuild.sheet(opener=opener)
    assert (sheet.total, sheet.proven, sheet.estimated) == (table.total, True, False)


@pytest.mark.slow
def test_really_playing_every_answer():
    player = treebuild.play(opener="adieu")
    total = treebuild.rank(place="adieu", weights="daily").total
    assert really_played(player, player.game.answers) == total


def test_the_page_the_module_and_the_prompt_give_that_number(visit):
    page = visit()
    for opener in POPULAR:
        enter(page, opener)
        mean = treebuild.rank(place=opener, weights="daily").mean
        page.locator("#status").get_by_text(f"with {mean:.4f} guesses").wait_for()
    script = """const own = await load({ opener: "audio" });
        return [await own.next(), await own.advise()];"""
    move, advice = node(script, treebuild.export("salet-daily", "js"))
    assert (move["expected"], move["estimated"]) == (mean, False)
    assert (advice["guesses"][0]["guess"], advice["guesses"][0]["mean"]) == ("audio", mean)
    first, best = at_a_terminal(["best\n", "quit\n"], "--opener", "audio")[1]
    assert f"{mean:.4f}" in first and f"{mean:.4f}" in best and "over the cap" not in best


@pytest.mark.slow
def test_past_answers_have_one_number_too(cli):
    Path("past").write_text("\n".join(builtin.words("nyt")[::2]))
    options = {"opener": "salet", "history": "past", "reporter": Silent()}
    player, sheet = treebuild.play(**options), treebuild.sheet(**options)
    assert player.expected == sheet.mean == treebuild.compile(**options, fallback=False).mean
    assert not player.estimated
    for colours in list(sheet.second)[::20]:
        player.restart()
        player.enter(colours)
        assert player.guess == sheet.second[colours]
    assert cli("sheet --history past -o past").failed(2, "overwrite")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["salet-daily", "daily", "salet-daily-hard", "safe"])
def test_advice_starts_with_the_players_word(name):
    """On the tree and off it, off the answer list, and where the game may be lost or is."""
    player, rng = treebuild.play(name, reporter=Silent()), random.Random(name)
    assert (
        treebuild.advise(tree=name, time_limit=0.01, reporter=Silent()).guesses[0].guess
        == player.guess
    )
    for secret, words in [
        ("moist", [player.guess]),
        ("cakes", ["crane"]),
        ("wight", ["fight", "light", "might", "night", "right", "sight"]),
        (rng.choice(player.game.others), ["stare"]),
    ]:
        player.restart()
        while (word := words.pop(0) if words else player.guess) != secret:
            player.enter(player.game.feedback(word, secret), word)
            for top in (1, 3):
                limits = {"top": top, "time_limit": 1, "reporter": Silent()}
                guesses = treebuild.advise(player.rows, tree=name, **limits).guesses
                assert guesses[0].guess == player.guess and len(guesses) <= top


def test_a_word_that_is_not_the_best_says_so(cli):
    line = "advise plast=BYBYB --tree daily-hard --json --top"
    own, *rest = cli(f"{line} 300").json["guesses"]
    assert own["place"] == 1 + sum((g["total"] or 1e9) < own["total"] for g in rest) > 1
    alone = cli(f"{line} 1")
    assert alone.json["guesses"] == [{**own, "place": None}]
    assert f"the suggestion is {own['guess']}, and not {rest[0]['guess']}" in alone.err


@pytest.mark.slow
def test_what_a_budget_cut_short_says_so(cli, treeplay):
    assert treeplay("--json qajaq=BBBBB").json["estimated"]
    assert not treeplay("--json audio=YBBBB").json["estimated"]
    assert not treeplay("--json BBBBB").json["estimated"]
    assert "About 3." in at_a_terminal(["qajaq BBBBB\n", "quit\n"])[1][1]
    review = cli("review qajaq crone --json").json
    assert review["estimated"] and all(move["estimated"] for move in review["moves"])
    Path("games").write_text("qajaq crone\n")
    assert "cost about" in cli("review --games games").out
    assert not cli("review adieu crone --json").json["estimated"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("rank --place adieu", "2,309 answers, 14,855 accepted words, normal mode"),
        ("rank --answers small.txt --mode hard", "13 answers, 13 accepted words, hard mode"),
        ("advise salet=BYBBG", f"{DAILY}, normal mode"),
        (
            "advise salet=BYBBG --mode hard --history past",
            "hard mode, at most 6 guesses, after 2 past",
        ),
        (
            "advise --boards 2 salet=BYBBG,GGBBB",
            "2,315 answers, 12,972 accepted words, normal mode, 2 boards",
        ),
        ("advise salet=BYBBG --by entropy", f"{DAILY}, normal mode"),
        ("review salet moist", f"{DAILY}, normal mode"),
        ("review salet moist --history past", "after 1 past answer up to 2026-03-01"),
        ("review --games games --history past", f"{DAILY}, normal mode, at most 6 guesses, and"),
        ("compare --answers small.txt --strategies entropy", "13 answers"),
        ("compare --boards 2 --games 2", "2,315 answers"),
        ("sheet --mode hard", f"{DAILY}, hard mode"),
        ("diff salet salet-daily", DAILY),
    ],
)
def test_a_result_names_its_game(cli, line, named):
    Path("past").write_text("2026-03-01 crane\n2026-03-02 moist\n")
    Path("games").write_text("salet moist\n")
    assert named in " ".join(cli(line).out.split())


def test_several_boards_have_the_words_of_quordle(cli):
    assert sorted(treebuild.play(boards=4).game.words) == builtin.words("original-all")
    for more in ("", "--allow-offensive", "--drop small.txt"):
        assert "12,972 accepted" in cli(f"advise --boards 2 salet=BYBBG,GGBBB {more}").out
    assert DAILY in cli("advise --boards 2 salet=BYBBG,GGBBB --tree salet-daily").out
