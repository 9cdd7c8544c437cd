"""The exported page in a real browser. CI requires one; elsewhere its tests skip without it."""

import json
import os
import shutil
from pathlib import Path

import pytest
from conftest import ROOT, spawn

import treebuild
from treebuild import feedback

DAILY_PAGE = (ROOT / "trees" / "daily.html").as_uri()
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 375, "height": 553}}
DESKTOP = {"viewport": {"width": 1100, "height": 800}}
COUNT_WORKERS = """
window.workers = 0;
window.Worker = class extends Worker {
  constructor(url) { super(url); workers++; }
  terminate() { super.terminate(); workers--; }
};
"""


def program(*names):
    """The path of the first of these that is installed. With none, the test skips or fails."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("TREEBUILD_REQUIRE_BROWSER") else pytest.skip
        give_up(f"no {names[0]}")
    return path


def node(script, module, given=None):
    """What `script` returns, where `game` is the loaded module and `given` is passed through."""
    Path("game.mjs").write_text(module, encoding="utf-8")
    Path("run.mjs").write_text(
        f"""import {{ load }} from "./game.mjs";
        const game = await load(), given = {json.dumps(given)};
        const failure = (work) => Promise.resolve().then(work).then(() => "none", String);
        console.log(JSON.stringify(await (async () => {{ {script} }})()));"""
    )
    return spawn([program("node"), "run.mjs"]).json


def saved(html):
    path = Path("page.html").resolve()
    path.write_text(html, encoding="utf-8")
    return path.as_uri()


@pytest.fixture(scope="module")
def chromium():
    names = ["chromium", "chromium-browser", "google-chrome"]
    path = os.environ.get("TREEBUILD_BROWSER") or program(*names)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(chromium):
    """Opens a tree's page. It must throw nothing, request only `url` and never scroll sideways."""
    opened, trouble = [], []

    def go(tree=None, device=PHONE, before="", all=False, title=None, url=None, **options):
        def requested(request):
            if not request.is_navigation_request() and not request.url.startswith(
                ("blob:", url or "-")
            ):
                trouble.append(request.url)

        page = chromium.new_context(offline=not url, **device, **options).new_page()
        opened.append(page)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", requested)
        page.add_init_script(COUNT_WORKERS + before)
        html = tree and treebuild.export(tree, "html", all=all, title=title, history_url=url)
        page.goto(saved(html) if tree else DAILY_PAGE)
        return page

    yield go
    for page in opened:
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
            trouble.append("it scrolls sideways")
        page.context.close()
    assert not trouble


def settled(page):
    """Waits until no search for a move runs."""
    page.wait_for_selector("#status[aria-busy=false]", state="attached")


def suggestion(page):
    """The open row may hold another word. Then the suggestion is on offer."""
    settled(page)
    return page.locator("#prompt strong, .switch strong").last.text_content()


def status(page):
    settled(page)
    return page.inner_text("#status")


def enter(page, *lines):
    for line in lines:
        settled(page)
        page.keyboard.type(f"{line}\n")


def press(page, name):
    page.get_by_role("button", name=name).click()


def unfold(page, title):
    page.get_by_role("heading", name=title).click()


def board(page):
    """Each row that has a word, as word=colours, with commas between several boards."""
    return page.evaluate("""() => [...document.querySelectorAll("#board .row")]
        .map((row) => [...row.querySelectorAll(".tiles")])
        .map((strips) => [
            strips.map((strip) => strip.textContent.toLowerCase()).find(Boolean),
            strips.map((strip) => [...strip.children].map((tile) => tile.classList[1]).join("")),
        ])
        .flatMap(([word, colours]) => word ? `${word}=${colours}` : [])""")


def tile(page, row, place, on=None):
    where = f"Board {on}, row" if on else "Row"
    return page.locator(f'.tile[aria-label^="{where} {row}, tile {place}:"]')


def win(page):
    page.click(".open .tick")
    page.click("#submit")


def rows(words, secret):
    return [f"{word}={feedback(word, secret)}" for word in words]


def play(page, tree, secret):
    for guess in tree.play(secret):
        assert suggestion(page) == guess
        enter(page, feedback(guess, secret))
    assert page.inner_text("#prompt") == f"Solved in {len(tree.play(secret))}"


def paste(page, text):
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
        }""",
        text,
    )
