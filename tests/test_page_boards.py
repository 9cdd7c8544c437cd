"""Several boards on the page and in the module."""

from dataclasses import asdict

from browser import DESKTOP, chromium, enter, node, press, suggestion, visit  # noqa: F401

import treebuild
from treebuild import feedback

# ruff: noqa: F811

SECRETS = ["moist", "crane", "abbey", "wince"]


def word_on(page):
    return page.text_content("#several-prompt strong")


def tap_row(page, row, word, solved):
    for board, secret in enumerate(SECRETS):
        if secret == word:
            page.get_by_role("button", name=f"Board {board + 1} is all green").tap()
        elif secret not in solved:
            for tile, colour in enumerate(feedback(word, secret)):
                for _ in range("BYG".index(colour)):
                    page.tap(f"#tile-{board}-{row}-{tile}")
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
        for board, left in enumerate(player.candidates):
            card = page.locator(".card").nth(board)
            assert (player.solved[board] or f"{len(left):,} left") in card.inner_text()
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
