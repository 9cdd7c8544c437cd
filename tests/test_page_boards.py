"""Several boards on the page and in the module."""

import json
import re
from dataclasses import asdict

import pytest
from browser import (  # noqa: F401
    DAILY_PAGE,
    DESKTOP,
    board,
    chromium,
    enter,
    node,
    press,
    status,
    suggestion,
    tile,
    unfold,
    visit,
)
from conftest import SAMPLES
from test_page_trust import NO_CLIPBOARD, link_from

import treebuild
from treebuild import feedback

# ruff: noqa: F811

SECRETS = ["moist", "crane", "abbey", "wince"]


def tap_row(page, row, word, solved):
    for n, secret in enumerate(SECRETS, 1):
        if secret == word:
            press(page, f"Board {n}, row {row} is all green")
        elif secret not in solved:
            for place, colour in enumerate(feedback(word, secret), 1):
                for _ in range("BYG".index(colour)):
                    tile(page, row, place, n).tap()
    page.tap("#grey")
    page.tap("#submit")


def counts(player):
    sizes = (f"{len(left):,} on board {n}" for n, left in enumerate(player.candidates, 1) if left)
    return f"Words left: {', '.join(sizes)}."


def test_quordle_on_a_phone(visit):
    page, player = visit(before=NO_CLIPBOARD), treebuild.play(boards=4)
    enter(page, "BYBBB")
    single = suggestion(page)
    page.get_by_label("Boards", exact=True).select_option(label="4 boards (Quordle)")
    assert page.locator("#way").is_hidden()
    while not player.won:
        assert suggestion(page) == player.guess and counts(player) in status(page)
        assert page.locator(".open .tick:enabled").count() == player.solved.count(None)
        tap_row(page, len(player.rows) + 1, player.guess, player.solved)
        player.enter([None if s in player.solved else feedback(player.guess, s) for s in SECRETS])
        page.reload()
    page.get_by_text(f"Solved in {len(player.rows)}").wait_for()
    assert board(page) == list(map("=".join, player.rows))
    grids = link_from(page, "Copy grid", "#copied").split("\n\n")
    assert grids[0].startswith(f"treeplay {len(player.rows)}/9")
    assert [grid.endswith("🟩" * 5) for grid in grids] == [True] * 4
    link = link_from(page, "Copy link", "#copied")
    press(page, "New game")
    assert suggestion(page) == "salet"
    page.select_option("#boards", "1")
    assert suggestion(page) == single
    page.goto(link)
    press(page, "Show the game")
    assert board(page) == list(map("=".join, player.rows)) and not page.inner_text("#problem")


def test_a_wrong_tile_or_word_is_named_and_mended_in_place(visit):
    page = visit(device=DESKTOP)
    page.select_option("#boards", "2")
    page.click("#submit")
    assert "First tap board 1's tiles" in page.inner_text("#problem")
    for line, phrase in [("BBBBB", "for each board"), ("BBBBB,", "each"), ("cran", "4 letters")]:
        page.fill("#typed", line)
        page.keyboard.press("Enter")
        assert phrase in page.inner_text("#problem")
    page.fill("#typed", "")
    enter(page, "BBBBB,GBBBG", "hoist=BBBBB,BGGGG")
    assert page.inner_text("#problem") == "On board 2, rows 1 and 2 contradict each other."
    page.get_by_role("button", name="Row 1, tile 1 (S): yellow would fit").first.click()
    player = treebuild.play(boards=2)
    player.enter("BBBBB,YBBBG")
    player.enter("BBBBB,BGGGG", "hoist")
    assert suggestion(page) == player.guess
    press(page, "Change the word in row 2")
    enter(page, "joist")
    player.edit(1, "BBBBB,BGGGG", "joist")
    assert suggestion(page) == player.guess and board(page)[1] == "joist=BBBBB,BGGGG"
    page.fill("#typed", player.guess)
    page.click("#refuse")
    refused = player.guess
    player.skip()
    assert suggestion(page) == player.guess
    press(page, f"Your game refused {refused}. Allow it again")
    assert suggestion(page) == refused


def test_a_board_is_solved_only_when_its_row_is_confirmed(visit):
    page = visit()
    page.select_option("#boards", "2")
    enter(page, "crane BBBBB,GGGGB", "moist BBBBB,BBBBB")
    before = board(page)[:2]
    for _ in range(2):
        tile(page, 1, 5, 2).tap()
    assert "row 1 is all green. If it won, tap its ✓" in page.inner_text("#problem")
    assert board(page)[1] == before[1]
    tile(page, 1, 5, 2).tap()
    assert board(page)[:2] == before and not page.inner_text("#problem")
    press(page, "Board 2, row 1 is all green")
    assert board(page)[:2] == ["crane=BBBBB,GGGGG", "moist=BBBBB,"]
    assert "on board 1." in status(page)
    press(page, "Board 2, row 1 is all green")
    assert board(page)[:2] == before


def test_colours_belong_to_the_word_in_view(visit):
    page = visit()
    page.select_option("#boards", "3")
    page.fill("#typed", "crane")
    press(page, "New game")
    tile(page, 1, 1, 2).tap()
    press(page, "All grey")
    page.click("#submit")
    assert board(page)[0] == "salet=BBBBB,YBBBB,BBBBB"


def test_equations(visit):
    sums = [f"{a}*{b}={a * b}" for a in range(4, 10) for b in range(4, 10)]
    page = visit(treebuild.compile(sums[0], answers=sums))
    for title in ("Best guesses", "Review a game", "Settings", "Explore"):
        unfold(page, title)
    assert "36 equations left" in status(page) and page.inner_text("h1") == "6-symbol game helper"
    said = page.inner_text("body") + page.get_attribute("#typed", "placeholder")
    assert not re.search("(?i)word|letter|ordle|a equation", said)
    page.select_option("#boards", "2")
    enter(page, f"9*8=72 {feedback('9*8=72', '4*9=36')},GGGGGG")
    assert "on board 1." in status(page) and not page.inner_text("#problem")


@pytest.mark.slow
def test_the_module_decides_as_python_does():
    games = [
        [("salet", ["BYBBB", "BBGBB"])],
        [("salet", ["BYBBB", "GGGGG"]), ("brond", ["BBYBB", None])],
        [("crane", ["BBBBB", "BBBBB", "YBBBG"]), ("moist", ["BBYBB", "BBYBB", "BBBBB"])],
        [("qajaq", ["BGBBB"] * 2), ("xylyl", ["BYBBB"] * 2), ("immix", ["BBBBB"] * 2)],
    ]
    script = """const found = [];
        for (const rows of given) {
            const own = await load({ boards: rows[0][1].length });
            found.push([await own.next(rows), await own.advise(rows, { top: 3 })]);
        }
        return found;"""
    found = node(script, treebuild.export("daily", "js"), games)
    for rows, (move, advice) in zip(games, found, strict=True):
        player = treebuild.play("daily", boards=len(rows[0][1]))
        for word, row in rows:
            player.enter(row, word)
        assert move == player.figures()
        assert advice == asdict(treebuild.advise(rows, boards=player.boards, top=3, tree="daily"))


def test_a_stored_game_finishes_on_the_lists_that_it_began_with(visit):
    sample = json.loads((SAMPLES / "page-v2.json").read_text())
    page = visit()
    page.evaluate("(stored) => Object.assign(localStorage, stored)", sample["storage"])
    rows = [row.split("=") for row in sample["several"]]

    def shows(tree):
        player = treebuild.play(tree, boards=2)
        for word, colours in rows:
            player.enter(colours, word)
        page.reload()
        return suggestion(page) == player.guess and counts(player) in status(page)

    assert shows("salet-daily") and not shows("salet-original")
    press(page, "New game")
    enter(page, *sample["several"])
    assert shows("salet-original")
    page.select_option("#boards", "1")
    assert board(page)[:2] == sample["rows"]
    press(page, "New game")
    page.goto(DAILY_PAGE + sample["link"])
    press(page, "Show the game")
    assert board(page)[:2] == sample["rows"] and not page.inner_text("#problem")


def test_other_exports_keep_their_own_lists(visit, cli):
    page, player = visit("salet"), treebuild.play("salet", boards=2)
    page.select_option("#boards", "2")
    enter(page, "tarse=BBBBB,BYBBB")
    player.enter("BBBBB,BYBBB", "tarse")
    assert suggestion(page) == player.guess and "not in the word" not in status(page)
    line = "export salet-original --for-boards salet --format"
    assert cli(f"{line} html").failed(2, "--for-boards accepts words that salet-original does not")
    assert cli(f"{line} js").failed(2, "--for-boards is for --format html")
