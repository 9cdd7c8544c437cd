"""Several boards on the page and in the module."""

import json
from dataclasses import asdict

from browser import (  # noqa: F401
    DAILY_PAGE,
    DESKTOP,
    board,
    chromium,
    enter,
    node,
    press,
    suggestion,
    visit,
)
from conftest import SAMPLES

import treebuild
from treebuild import feedback

# ruff: noqa: F811

SECRETS = ["moist", "crane", "abbey", "wince"]


def word_on(page):
    return page.text_content("#several-prompt strong")


def tap_row(page, row, word, solved):
    for n, secret in enumerate(SECRETS):
        if secret == word:
            page.get_by_role("button", name=f"Board {n + 1} is all green").tap()
        elif secret not in solved:
            for tile, colour in enumerate(feedback(word, secret)):
                for _ in range("BYG".index(colour)):
                    page.tap(f"#tile-{n}-{row}-{tile}")
    page.tap("#several-submit")


def test_quordle_on_a_phone(visit):
    page, player = visit(), treebuild.play(boards=4)
    enter(page, "BYBBB")
    single = suggestion(page)
    page.get_by_label("Boards", exact=True).select_option(label="4 boards (Quordle)")
    word_on(page)
    for button in page.locator("#open-rows button, #several .actions button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 40 and box["y"] + box["height"] <= 640
    while not player.won:
        assert word_on(page) == player.guess
        assert page.locator("#open-rows .row").count() == player.solved.count(None)
        for n, left in enumerate(player.candidates):
            card = page.locator(".card").nth(n)
            assert (player.solved[n] or f"{len(left):,} left") in card.inner_text()
            assert card.locator(".tiles").count() == (len(player.rows) if left else 0)
        tap_row(page, len(player.rows), player.guess, player.solved)
        player.enter([None if s in player.solved else feedback(player.guess, s) for s in SECRETS])
        page.reload()
    page.get_by_text(f"Solved in {len(player.rows)}").wait_for()
    press(page, "Board 2: crane")
    assert page.locator(".card .tiles").count() == list(dict(player.rows)).index("crane") + 1
    press(page, "New game")
    assert word_on(page) == "salet"
    page.select_option("#boards", "1")
    assert suggestion(page) == single


def test_a_wrong_tile_is_named_and_mended_in_place(visit):
    page = visit(device=DESKTOP)
    page.select_option("#boards", "2")
    word_on(page)
    page.click("#several-submit")
    assert "tap the tiles" in page.inner_text("#several-problem")
    for line, phrase in [("BBBBB", "each of the 2 open boards"), ("cran", "has 4 letters")]:
        page.fill("#several-typed", line)
        page.keyboard.press("Enter")
        assert phrase in page.inner_text("#several-problem")
    page.fill("#several-typed", "")
    enter(page, "BBBBB,GBBBG", "hoist=BBBBB,BGGGG")
    assert page.inner_text("#several-prompt") == "Check the colours on board 2"
    before = page.locator("#tile-1-0-0").bounding_box()
    page.get_by_role("button", name="Row 1, tile 1: yellow would fit").first.click()
    player = treebuild.play(boards=2)
    player.enter("BBBBB,YBBBG")
    player.enter("BBBBB,BGGGG", "hoist")
    assert word_on(page) == player.guess
    assert page.locator("#tile-1-0-0").bounding_box() == before
    page.click("#several-refuse")
    player.skip()
    assert word_on(page) == player.guess
    page.select_option("#way", label="Hard mode")
    assert "normal mode only" in page.inner_text("#several-problem")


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
        cards = [f"Board {n}: {len(left)} left" for n, left in enumerate(player.candidates, 1)]
        return word_on(page) == player.guess and page.locator(".card h3").all_inner_texts() == cards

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
    assert word_on(page) == player.guess and "not in the word" not in page.inner_text("#several")
    line = "export salet-original --for-boards salet --format"
    assert cli(f"{line} html").failed(2, "--for-boards accepts words that salet-original does not")
    assert cli(f"{line} js").failed(2, "--for-boards is for --format html")
