"""Everyone can use the page: on a narrow screen, with large text, by keyboard or by ear."""

import os

import pytest
from browser import DESKTOP, PHONE, SMALL_PHONE, chromium, settled, unfold, visit  # noqa: F401
from conftest import ROOT
from test_page_steady import PAST, scenes
from test_page_trust import give, small  # noqa: F401

# ruff: noqa: F811

AXE = ROOT / ".ci/js/node_modules/axe-core/axe.min.js"
PANELS = ("Best guesses", "Review a game", "Settings", "Past answers", "Explore")


CUT_OFF = """() => [...document.querySelectorAll("#prompt, h1, button, summary, p, td, label")]
    .filter((each) => each.checkVisibility())
    .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth
        || each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.outerHTML)"""


@pytest.mark.parametrize("text", [100, 200])
def test_tiles_are_large_and_nothing_is_cut_off(visit, small, text):
    page = visit(small, PHONE)
    page.add_style_tag(content=f"html {{ font-size: {text}% }}")
    for title in PANELS:
        unfold(page, title)
    for scene in scenes(page):
        settled(page)
        page.wait_for_selector("#best table, #best p:text('no move')")
        assert not page.evaluate(CUT_OFF), scene
        boxes = page.eval_on_selector_all(
            ".tile", "all => all.map((t) => t.getBoundingClientRect())"
        )
        assert min(min(box["width"], box["height"]) for box in boxes) >= 40, scene


def test_the_keyboard_keeps_its_place(visit, small):
    page = visit(small, DESKTOP)
    for control, after in [
        ("#grey", "grey"),
        ("#submit", "submit"),
        ("#undo", "undo"),
        (".open .tick", ""),
        ("#submit", "prompt"),
    ]:
        settled(page)
        page.press(control, "Enter")
        assert page.evaluate("document.activeElement.closest('#prompt, button').id") == after
    assert page.inner_text("#prompt") == "Solved in 1"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault(visit, small, scheme):
    if not AXE.exists():
        give_up = pytest.fail if os.environ.get("TREEBUILD_REQUIRE_BROWSER") else pytest.skip
        give_up("no axe-core: run .ci/javascript --install")
    page = visit(small, SMALL_PHONE if scheme == "light" else DESKTOP, color_scheme=scheme)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for title in PANELS:
        unfold(page, title)
    give(page, PAST)
    page.set_checked("#palette", scheme == "dark")
    for scene in scenes(page):
        if scene == "a win":
            page.click("#review-game")
            page.wait_for_selector("#review .move")
        settled(page)
        found = page.evaluate("scrollTo(0, 0), axe.run()")
        faults = [(f["id"], [node["html"] for node in f["nodes"]]) for f in found["violations"]]
        assert len(found["passes"]) > 20 and not faults, scene
