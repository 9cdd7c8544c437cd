"""The page holds still: its word, its controls and its stored game."""

import json
from pathlib import Path

import pytest
from browser import (  # noqa: F401
    DAILY_PAGE,
    SMALL_PHONE,
    board,
    chromium,
    enter,
    press,
    rows,
    settled,
    status,
    suggestion,
    tile,
    unfold,
    visit,
)
from conftest import SAMPLES, SMALL
from test_page_trust import LOST, NO_CLIPBOARD, give, in_view, link_from, small  # noqa: F401

import treebuild
from treebuild import feedback

# ruff: noqa: F811

PAST = "\n".join(f"2020-01-0{day} {word}" for day, word in enumerate(SMALL[:7], 1))
CONTROLS = ":is(button, summary):enabled, summary"


def restore(page, stored):
    page.evaluate("(stored) => localStorage.clear() || Object.assign(localStorage, stored)", stored)
    page.reload()
    settled(page)


# The word.


def test_a_word_stays_until_the_player_takes_the_new_one(visit, treeplay):
    page = visit()
    enter(page, "20010")
    shown = f"{suggestion(page)}="
    tile(page, 1, 4).tap()
    assert suggestion(page) == treeplay("GBBGB").out.strip() and board(page)[1] == shown
    page.select_option("#way", "salet-daily-hard")
    page.reload()
    assert board(page)[1] == shown
    word = suggestion(page)
    assert word == treeplay("--mode hard GBBGB").out.strip() and "is illegal" in status(page)
    press(page, "Switch to the suggestion")
    assert board(page)[1] == f"{word}=" and page.locator(".switch").count() == 0


def test_a_slow_search_shows_labelled_progress_and_then_one_word(visit, treeplay):
    page = visit(before="const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms / 50);")
    page.evaluate("""() => new MutationObserver(() => {
        window.seen ??= new Set();
        for (const part of document.querySelectorAll("#prompt strong, label:has(progress)"))
            seen.add(part.textContent);
    }).observe(document.body, { subtree: true, childList: true, characterData: true })""")
    page.fill("#typed", "fuzzy 00000")
    page.evaluate("entry.requestSubmit(); seen.clear()")
    word = suggestion(page)
    assert page.evaluate("[...seen]") == ["Looking for the best word…", word]
    assert word == treeplay("fuzzy=BBBBB").out.strip()
    page.reload()
    assert board(page)[1] == f"{word}="


def test_refusing_a_slip_or_an_opener_needs_no_search(visit):
    page, player = visit(), treebuild.play(opener="crane")
    for word in ("slaet", "crane"):
        enter(page, word)
        page.click("#refuse")
        assert board(page) == ["salet="]
    assert page.inner_text("#refused") == "Your game refused crane. Allow it again"
    player.skip()
    assert player.guess == "salet"


# Taps.


def scenes(page):
    """Sets up positions that between them show every kind of control."""
    yield "first screen"
    enter(page, *rows(["about", "night"], "waste"))
    page.click("#refuse")
    settled(page)
    page.click("#refuse")
    enter(page, "crane")
    tile(page, 3, 1).click()
    yield "in a game"
    press(page, "New game")
    enter(page, "about YBBBY", "night GBBBY")
    press(page, "Change the word in row 1")
    yield "a clash"
    press(page, "New game")
    enter(page, *rows(["night", "waste"], "waste"))
    yield "a win"
    page.select_option("#boards", "8")
    page.select_option("#boards", "4")
    enter(
        page,
        "haste " + ",".join(feedback("haste", s) for s in ("haste", "waste", "night", "about")),
    )
    yield "four boards"


def tap_twice(page, control):
    """Both taps must reach this control, or the second must reach none."""
    control.evaluate("""(control) => {
        control.scrollIntoView({ block: "center" });
        window.hits = [];
        window.first = [control, control.textContent];
        const controls = "button, summary, input, select, textarea, label";
        addEventListener("click", ({ target }) => hits.push(target.closest(controls)), true);
    }""")
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    settled(page)
    before, after = page.evaluate("[first[1], first[0].textContent]")
    page.touchscreen.tap(*spot)
    hits = page.evaluate("hits.map((each) => each && (each === first[0] ? 'same' : 'other'))")
    assert hits in [["same", None], *[["same", "same"]] * (before == after)], before
    assert page.evaluate("document.activeElement !== document.body")


def freeze_time(page):
    """The second tap is then quick, however slow this machine is."""
    page.add_init_script("""
        const wait = setTimeout;
        setTimeout = (work, ms) => ms === 500 ? (window.later ??= []).push(work) : wait(work, ms);
        performance.now = () => 0;
        const pass = () => window.later?.splice(0).map((work) => work());
        addEventListener("click", () => window.hits || wait(pass));
    """)
    page.reload()


def test_two_taps_on_any_control_reach_no_other(visit, small):
    page, tapped = visit(small, SMALL_PHONE, NO_CLIPBOARD), 0
    freeze_time(page)
    for _ in scenes(page):
        settled(page)
        stored = page.evaluate("({ ...localStorage })")
        visible = page.locator(f"header, #play, #left-panel >> {CONTROLS} >> visible=true")
        for number in range(visible.count()):
            tap_twice(page, visible.nth(number))
            restore(page, stored)
            tapped += 1
    assert tapped > 150


def test_two_taps_in_the_panels_reach_no_other_control(visit, small):
    page = visit(small, SMALL_PHONE, NO_CLIPBOARD)
    freeze_time(page)
    page.on("dialog", lambda dialog: dialog.accept())
    unfold(page, "Past answers")
    give(page, PAST)
    stored = page.evaluate("({ ...localStorage })")
    controls = page.locator(f"#panels >> {CONTROLS} >> visible=true")

    def prepare():
        restore(page, stored)
        page.evaluate(
            """() => {
            for (const panel of document.querySelectorAll("#panels > *")) panel.open = true;
            const typed = { past: "night", find: "waste", "review-words": "night waste" };
            for (const id in typed) document.getElementById(id).value = typed[id];
            window["review-form"].requestSubmit();
        }"""
        )
        page.wait_for_selector("#review .move")
        page.wait_for_selector("#best table")

    prepare()
    assert controls.count() > 35
    for number in range(controls.count()):
        if controls.nth(number).get_attribute("id") not in (
            "load-past",
            "save-past",
        ):  # They open the system's.
            tap_twice(page, controls.nth(number))
            prepare()


def test_the_controls_of_play_never_move(visit, small):
    page, seen = visit(small, SMALL_PHONE), set()
    places = """() => [...document.querySelectorAll("#restart, #board, #actions *, #entry *")]
        .map((each) => [each.offsetLeft, each.offsetTop, each.offsetWidth]).join()"""
    for _ in scenes(page):
        seen.add(page.evaluate(places))
    assert len(seen) == 1


def test_a_removed_answer_keeps_its_place(visit, small):
    page = visit(small, SMALL_PHONE)
    unfold(page, "Past answers")
    give(page, PAST)
    last = page.locator("#past-list button").first
    last.tap(trial=True)
    box = last.bounding_box()
    last.tap()
    assert last.is_disabled() and last.bounding_box()["y"] == pytest.approx(box["y"], abs=1)
    press(page, f"Remove {SMALL[5]}")
    page.click("#undo")
    page.click("#undo")
    assert page.locator("#past-list bdi").all_text_contents() == SMALL[6:1:-1]
    page.click("#undo")
    assert "took back a change to your past answers" in status(page)
    press(page, "Put it back")
    assert page.locator("#past-list li").count() == 5


# Each page's own game.


def test_each_export_keeps_its_own_game_and_offers_what_it_allows(visit):
    page = visit()
    page.select_option("#boards", "2")
    enter(page, "BYBBB,BBBBB")
    game = board(page)[0]
    Path("hard.html").write_text(treebuild.export("salet-daily-hard", "html"), "utf-8")
    page.goto(Path("hard.html").resolve().as_uri())
    assert page.evaluate("localStorage.length") and board(page) == ["salet="]
    assert page.inner_text("h1") == "Wordle helper: hard mode"
    assert not page.locator("#boards, #way, #also >> visible=true").count()
    enter(page, "GBBBB")
    page.goto(DAILY_PAGE)
    assert board(page)[0] == game


@pytest.mark.parametrize("version", [1, 2, 3])
def test_stored_games_open_with_their_steps(visit, version):
    sample = json.loads((SAMPLES / f"page-v{version}.json").read_text())
    page = visit()
    restore(page, sample["storage"])
    played = sample.get("several", sample["rows"])
    assert board(page)[: len(played)] == played
    page.click("#undo")
    assert board(page) == played
    page.goto(DAILY_PAGE + sample["link"])
    press(page, "Show the game")
    assert board(page) == sample["rows"] and not page.inner_text("#problem")


def test_a_lost_games_link_keeps_its_secret(visit, small):
    page = visit(small, SMALL_PHONE, NO_CLIPBOARD)
    words = " ".join(row[:5] for row in LOST)
    unfold(page, "Review a game")
    page.fill("#review-words", words)
    press(page, "Grade")
    page.get_by_text("If you lost, add the secret after it").wait_for()
    page.fill("#review-words", f"{words} waste")
    press(page, "Grade")
    page.goto(link_from(page, "Copy a link to this game", "#review-copied"))
    press(page, "Show the game")
    page.click("#review-game")
    assert "The secret was waste" in page.inner_text("#review > p")
    page.wait_for_function("() => review.getBoundingClientRect().top < 200")
    assert in_view(page, "#review > p:first-child")
