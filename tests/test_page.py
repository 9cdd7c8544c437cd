"""The exported page, in a real browser. CI requires one; elsewhere these skip without it."""

import os
import shutil
from pathlib import Path

import pytest
from conftest import ROOT

import treebuild

DAILY = treebuild.load("daily")


@pytest.fixture(scope="module")
def browser():
    names = ["chromium", "chromium-browser", "google-chrome"]
    path = os.environ.get("TREEBUILD_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("TREEBUILD_REQUIRE_BROWSER") else pytest.skip)("no Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a page on a small phone. It must throw nothing and request nothing."""
    context = browser.new_context(viewport={"width": 320, "height": 640}, offline=True)
    page, trouble = context.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on(
        "request", lambda request: request.is_navigation_request() or trouble.append(request.url)
    )

    def go(tree=None):
        path = ROOT / "trees" / "daily.html"
        if tree:
            path = Path("page.html").resolve()
            path.write_text(treebuild.export(tree, "html"), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield go
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    context.close()
    assert not trouble


def play(page, tree, secret):
    for guess in tree.play(secret):
        assert page.text_content("#prompt strong") == guess
        page.keyboard.type(treebuild.feedback(guess, secret))
        page.keyboard.press("Enter")
    assert f"Solved in {len(tree.play(secret))}" in page.inner_text("#prompt")


def test_keyboard_games(visit):
    page = visit()
    assert f"{DAILY.mean:.2f} guesses to go" in page.inner_text("#status")
    play(page, DAILY, "kazoo")
    page.keyboard.press("n")
    play(page, DAILY, "cakes")
    assert "not on the answer list" in page.inner_text("#status")


def test_tapping_and_undo(visit):
    page = visit()
    tile = page.get_by_role("button", name="Tile 2")
    for name in ("yellow", "green", "grey", "yellow"):
        tile.click()
        assert name in tile.get_attribute("aria-label")
    assert tile.bounding_box()["width"] >= 44
    page.get_by_role("button", name="Next guess").click()
    assert page.text_content("#prompt strong") == DAILY.guess(["BYBBB"])
    page.get_by_role("button", name="Undo").click()
    assert page.text_content("#prompt strong") == DAILY.opener
    assert "yellow" in tile.get_attribute("aria-label")


def test_impossible_colours_point_to_a_tile(visit):
    page = visit()
    page.keyboard.type("ggggy\n")
    assert "Row 1, tile 5" in page.get_by_role("alert").inner_text()


def test_palette_histogram_and_explorer(visit):
    page = visit()
    page.keyboard.type("g")

    def colour():
        return page.locator(".tile.G").evaluate("tile => getComputedStyle(tile).backgroundColor")

    before = colour()
    page.get_by_label("Colour-blind palette").check()
    assert colour() != before
    counts = page.locator("#histogram td:nth-child(2)").all_inner_texts()
    assert list(map(int, counts)) == [DAILY.histogram.get(n + 1, 0) for n in range(DAILY.worst)]
    assert page.locator("#explorer strong").count() == 1
    page.locator("#explorer summary").click()
    page.wait_for_selector("#explorer .chips")
    assert page.locator("#explorer strong").count() == 1 + len(DAILY.root.children)


def test_any_length_and_alphabet_stays_text(visit):
    words = ["</script>a", "<!--<b>\"='", "<img/src=>", "𝒶𝒷𝒸𝒹ßıжאבג", "constructo", "&amp;&amp;"]
    tree = treebuild.compile(answers=words)
    page = visit(tree)
    for secret in words:
        play(page, tree, secret)
        page.keyboard.press("n")
    assert page.locator("img, b").count() == 0
