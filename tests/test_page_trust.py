"""The page loses and doubles nothing, says only what is true, and fits a small phone."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from browser import (  # noqa: F401
    DESKTOP,
    PHONE,
    SMALL_PHONE,
    board,
    chromium,
    enter,
    paste,
    press,
    rows,
    settled,
    status,
    suggestion,
    tile,
    unfold,
    visit,
    win,
)
from conftest import SMALL

import treebuild
from treebuild.core import Core
from treebuild.reading.history import read_history
from treebuild.report import Silent

# ruff: noqa: F811

NO_CLIPBOARD = "delete Navigator.prototype.clipboard;"
LOST = rows(["about", "crane", "light", "slate", "haste", "paste"], "waste")


@pytest.fixture(scope="module")
def small():
    return treebuild.compile(answers=SMALL)


def past_of(page, tree):
    """As the command line reads the file that the page saves."""
    with page.expect_download() as download:
        press(page, "Save to a file")
    return read_history(download.value.path(), Core(tree.game, reporter=Silent()))


def give(page, text):
    page.fill("#past", text)
    press(page, "Use these")
    page.wait_for_function("() => !past.value || document.querySelector('#past-problem').innerText")


def in_view(page, selector):
    boxes = [found.bounding_box() for found in page.locator(selector).all()]
    bottom = page.viewport_size["height"]
    return boxes and all(0 <= box["y"] <= bottom - box["height"] for box in boxes)


def link_from(page, button, box):
    press(page, button)
    return page.input_value(f"{box} textarea")


def test_past_answers_are_added_to_and_removed_one_by_one(visit, small):
    page = visit(small)
    unfold(page, "Past answers")
    give(page, "2026-01-01 about\n2026-01-02 night")
    held = [("2026-01-01", "about"), ("2026-01-02", "night")]
    give(page, " ")
    assert "no answers to add" in page.inner_text("#past-problem") and past_of(page, small) == held
    Path("newer.csv").write_text("date,word\n2026-01-03,night\n2026-01-04,light\n")
    page.set_input_files("#past-file", "newer.csv")
    page.get_by_text("Added 1 answer").wait_for()
    give(page, "about shore")
    give(page, "crane")
    held = [
        held[0],
        ("2026-01-03", "night"),
        ("2026-01-04", "light"),
        (None, "shore"),
        (None, "crane"),
    ]
    assert past_of(page, small) == held
    press(page, "Remove light")
    assert past_of(page, small) == held[:2] + held[3:]
    press(page, "Take that back")
    give(page, "2026-02-01 shore\n2026-02-02 taste")
    page.reload()
    unfold(page, "Past answers")
    page.fill("#past-find", "abx")
    assert page.inner_text("#past-none") == "No past answer matches “abx”."
    page.fill("#past-find", "ABO")
    press(page, "Remove about")
    assert [word for _, word in past_of(page, small)] == [
        "night",
        "light",
        "shore",
        "taste",
        "crane",
    ]


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (["words", "guess", "title", "value"], {}),
        (["date", "word", "list"], {}),
        (["10007", "20201", "19991"], {}),
        (["1+2=3", "4-1=3", "9/3=3"], {}),
        (["árbol", "lápiz"], {"fold": "á=a"}),
    ],
)
def test_any_word_survives_saving(visit, words, options):
    tree = treebuild.compile(answers=words, **options)
    page = visit(tree)
    unfold(page, "Past answers")
    give(page, json.dumps(words))
    assert past_of(page, tree) == [(None, tree.game.spelling(word)) for word in words]


def test_a_win_is_counted_once(visit, small):
    page, today = visit(small), date.today()
    unfold(page, "Past answers")
    give(page, f"2020-01-01 about\n{today - timedelta(9)} crane")
    for word in ("night", "light"):
        press(page, "New game")
        enter(page, f"{word}=GGGGG")
        press(page, f"Add {word} to past answers")
    assert f"night for {today} already" in status(page)
    for _ in range(3):
        press(page, "Undo")
    assert page.inner_text("#add-past") == "Added night to past answers"
    give(page, f"{today - timedelta(2)} shore\n{today - timedelta(1)} night")
    assert [word for _, word in past_of(page, small)] == ["about", "crane", "shore", "night"]


@pytest.mark.parametrize("past", ["", "about\ncrane"])
def test_adding_the_answer_or_refusing_a_word_leaves_a_perfect_game_perfect(visit, small, past):
    page = visit(small)
    unfold(page, "Past answers")
    give(page, past)
    first = suggestion(page)
    page.click("#refuse")
    assert suggestion(page) != first
    while (word := suggestion(page)) != "waste":
        enter(page, *rows([word], "waste"))
    win(page)
    press(page, "Add waste")
    page.click("#review-game")
    assert "A perfect game" in page.inner_text("#review > p")


def test_a_review_and_its_link_are_of_the_same_game(visit, small):
    page = visit(small, DESKTOP, NO_CLIPBOARD)
    enter(page, *LOST)
    enter(page, "waste=GGGGG")
    page.click("#review-game")
    assert page.inner_text("#prompt") == "Solved in 7"
    assert page.inner_text("#review > p").startswith("Solved in 7, which is past")
    page.fill("#review-words", "Wordle 9 2/6 ⬛⬛⬛⬛🟨 🟩🟩🟩🟩🟩")
    press(page, "Grade")
    page.get_by_text("2 rows and no words").wait_for()
    page.fill("#review-words", "Wordle 9 2/6 ⬛⬛⬛⬛🟨 🟩🟩🟩🟩🟩 night waste")
    press(page, "Grade")
    link = link_from(page, "Copy a link to this game", "#review-copied")
    assert "works only there" in page.inner_text("#review-copied")
    page.goto(link)
    press(page, "Show the game")
    assert board(page) == rows(["night", "waste"], "waste") and not page.inner_text("#problem")

    other = visit(treebuild.compile(answers=SMALL[1:]))
    other.goto(link)
    other.locator("#link-note").get_by_text("another word list").wait_for()
    press(other, "Show the game")
    assert "another word list" in other.inner_text("#problem")


def test_a_link_from_a_server_has_no_such_caveat(visit, small):
    page, html = visit(small, before=NO_CLIPBOARD), treebuild.export(small, "html")
    page.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("https://page.test/")
    win(page)
    assert link_from(page, "Copy link", "#copied").startswith("https://page.test/#game=")
    assert "only there" not in page.inner_text("#copied")


@pytest.mark.parametrize(
    ("words", "fold"),
    [
        (["שלום", "חלום", "מלכה"], "ם=מ"),
        (["שלום", "חלום", "מלכה"], "מ=ם"),
        (["שלומ", "חלומ", "מלכה"], "ם=מ"),
        (["שלומ", "חלומ", "מלכה"], None),
    ],
)
def test_final_letters(visit, words, fold):
    tree = treebuild.compile(words[0], answers=words, fold=fold)
    page = visit(tree, DESKTOP)
    assert suggestion(page) == "שלום"
    for typed in ("מקום", "מקומ"):
        page.fill("#typed", typed)
        assert board(page) == ["מקום="]
        assert tree.game.shown(tree.game.spelling(typed)) == "מקום"
    unfold(page, "Review a game")
    page.fill("#review-words", "מקום חלום")
    press(page, "Grade")
    assert "ום" in page.inner_text("#review .chips").replace("\n", "")
    assert "ומ" not in page.inner_text("main")


def test_a_page_names_its_game(visit, small, cli):
    assert visit().inner_text("h1") == "Wordle helper"
    page = visit(small, title="<b>Q & A")
    assert page.inner_text("h1") == "<b>Q & A helper" and page.title().startswith("<b>Q & A")
    assert "5 letters in normal mode, with 6 guesses. It expects" in page.inner_text("#about")
    small.save("Woordle.msgpack")
    assert "<bdi>Woordle<" in cli("export Woordle.msgpack --format html").out
    assert cli("export salet --title x").failed(2, "--title is for --format html")


@pytest.mark.parametrize("device", [SMALL_PHONE, PHONE])
def test_a_small_phone_shows_what_matters(visit, device):
    page = visit(device=device)
    cut_off = """(menu) => {
      const copy = menu.cloneNode(true);
      copy.style.cssText = "position: absolute; max-width: none";
      menu.after(copy);
      const wanted = copy.offsetWidth;
      copy.remove();
      return wanted > menu.offsetWidth; }"""
    assert not page.locator("#way").evaluate(cut_off)
    settled(page)
    assert in_view(page, "#status, #refuse, #actions, #also")
    enter(page, *rows(["about", "crane", "light", "slate"], "waste"), "fizzy=GBBBB")
    assert in_view(page, "header, #problem, .fix:nth-child(-n + 2)")
    press(page, "Undo")
    press(page, "Undo")
    enter(page, "nigh")
    assert in_view(page, "header, #problem")
    enter(page, "t=BBBBY", "haste=BGGGG")
    assert in_view(page, "header, #review-game, #copy-link")


def test_undo_and_deleting_a_row(visit, small):
    page = visit(small, SMALL_PHONE)
    enter(page, *LOST[:3])
    word = suggestion(page)
    page.keyboard.type("01")
    press(page, "Undo")
    assert board(page) == [*LOST[:3], f"{word}="]
    press(page, "Change the word in row 2")
    press(page, "Delete row 2")
    assert board(page)[:2] == [LOST[0], LOST[2]]
    press(page, "Undo")
    assert board(page)[:3] == LOST[:3]


def test_the_first_word_can_be_refused_or_chosen(visit):
    page, player = visit(device=SMALL_PHONE), treebuild.play()
    player.skip()
    page.click("#refuse")
    assert suggestion(page) == player.guess and "salet" not in status(page)
    press(page, "New game")
    unfold(page, "Settings")
    page.fill("#opener", "Slant")
    page.click("#opener-form button")
    assert "Games now open with slant" in page.inner_text("#opener-note")


def test_no_jargon(visit):
    page = visit(treebuild.load("daily"), DESKTOP)
    enter(page, "BYYBG")
    for title in ("Best guesses", "Review a game", "Settings", "Past answers", "Explore"):
        unfold(page, title)
    page.wait_for_selector("#best table")
    jargon = "fallback tree optimum weighted promise accepted guarantee zills total"
    assert not [word for word in jargon.split() if word in page.inner_text("body")]


def test_a_file_in_utf_16_with_two_lists(visit, small):
    page = visit(small)
    unfold(page, "Past answers")
    Path("past.json").write_text('{"past": ["about", "night"], "left": ["light"]}', "utf-16")
    page.set_input_files("#past-file", "past.json")
    page.get_by_text("could be in 'past' or 'left'").wait_for()
    press(page, "Use past")
    page.get_by_text("Added 2 answers").wait_for()
    assert past_of(page, small) == [(None, "about"), (None, "night")]


def test_a_pasted_grid_gives_its_words_and_drops_no_row(visit):
    page = visit()
    paste(page, "⬛🟥⬛⬛⬛\n🟩🟩🟩🟩🟩")
    assert "no colour" in page.inner_text("#problem") and board(page) == ["salet="]
    for _ in range(2):
        paste(page, "Wordle 9 X/6 ⬛🟪⬛⬛⬛ ||CRANE|| 102 ⬛⬛⬛⬛⬛ ||MOIST|| 7")
        enter(page, "")
    assert board(page)[:2] == ["crane=BYBBB", "moist=BBBBB"]


def test_a_star_is_reviewed_in_hard_mode(visit, small):
    page = visit(small)
    unfold(page, "Review a game")
    page.fill("#review-words", "Wordle 9 3/6* 🟨⬛⬛⬛🟨 ⬛⬛⬛⬛🟨 🟩🟩🟩🟩🟩 about night waste")
    press(page, "Grade")
    page.get_by_text("illegal in hard mode").wait_for()
    page.fill("#review-words", "Wordle 9 2/6* 🟨⬛⬛⬛🟨 🟩🟩🟩🟩🟩 about waste")
    press(page, "Grade")
    page.get_by_text("The * in the header means hard mode").wait_for()
