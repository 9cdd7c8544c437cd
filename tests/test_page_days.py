"""On the page too, a game has a day, and past answers can come from the web."""

import re
from datetime import datetime, time, timedelta

import pytest
from browser import chromium, enter, press, rows, suggestion, unfold, visit  # noqa: F401
from conftest import ROOT, SMALL
from source import FAULTS, PAST, TODAY, source  # noqa: F401
from test_page_trust import give, past_of, small  # noqa: F401

import treebuild

# ruff: noqa: F811

DAYS = [str(TODAY - timedelta(age)) for age in range(99)]


def at(page, days, hour=12):
    page.clock.set_fixed_time(datetime.combine(TODAY + timedelta(days), time(hour)))


def win(page, secret):
    words = []
    while secret not in words:
        words.append(suggestion(page))
        enter(page, *rows(words[-1:], secret))
    return words


def fetched(page):
    page.wait_for_function("() => /connects to/.test(window['online-note'].textContent)")
    return page.text_content("#online-note")


def test_the_policy_allows_one_origin_at_most(small):
    def allowed(html):
        return re.search("connect-src (.*?);", html)[1]

    assert allowed((ROOT / "trees/daily.html").read_text()) == "https://raw.githubusercontent.com"
    assert allowed(treebuild.export(small, "html")) == "'none'"
    assert allowed(treebuild.export(small, "html", history_url="http://a.b:8/c")) == "http://a.b:8"
    for url in ("past.csv", "https://a.b;script-src *", "https://*.b/c", 'https://a"b/'):
        with pytest.raises(treebuild.InputError, match="history_url"):
            treebuild.export(small, "html", history_url=url)


def test_the_button_fetches_daily_until_it_is_switched_off(visit, small, source):
    page = visit(small, url=source.url)
    unfold(page, "Past answers")
    page.get_by_text(f"It will connect to {source.origin[7:]}").wait_for()
    assert not source.requests
    press(page, "Get past answers online")
    assert "failed" not in fetched(page) and past_of(page, small) == PAST
    assert f"10 past answers up to {DAYS[1]}" in page.inner_text("#past-note")
    for days, switch, requests in ((0, False, 1), (1, False, 2), (1, True, 2), (2, False, 2)):
        at(page, days)
        page.reload()
        unfold(page, "Past answers")
        page.get_by_text("today's odds are").first.wait_for()
        page.get_by_text("once a day").wait_for()
        if switch:
            press(page, "Stop getting")
        assert len(source.requests) == requests


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_reply_leaves_the_good_list(visit, small, source, fault):
    page = visit(small, url=source.url)
    unfold(page, "Past answers")
    press(page, "Get past answers online")
    fetched(page)
    press(page, "Stop getting")
    source.reply = FAULTS[fault]
    press(page, "Get past answers online")
    assert "the last good list" in fetched(page) and past_of(page, small) == PAST


def test_its_own_winning_words_are_no_blunders(visit, small):
    page = visit(small)
    unfold(page, "Past answers")
    give(page, f"{DAYS[3]} baste\n{DAYS[2]} haste")
    give(page, "paste")
    at(page, -1)
    yesterday = win(page, "waste")
    press(page, "Add waste")
    page.click("#review-game")
    assert "A perfect game" in page.inner_text("#review > p")
    at(page, 0)
    press(page, "New game")
    win(page, "night")
    press(page, "Add night")
    page.fill("#review-words", " ".join(yesterday))
    press(page, "Grade")
    page.wait_for_selector("#review :text('waste')")
    assert "A perfect game" in page.inner_text("#review > p")


def test_a_win_has_the_day_of_its_game_which_can_be_changed(visit, small):
    page = visit(small)
    unfold(page, "Past answers")
    give(page, f"{DAYS[90]} waste")
    at(page, -1, 23)
    win(page, "waste")
    at(page, 0, 7)
    press(page, "Add waste")
    assert past_of(page, small) == [(DAYS[90], "waste"), (DAYS[1], "waste")]
    assert page.locator("#day").bounding_box()["width"] > 100
    page.fill("#day", DAYS[5])
    assert past_of(page, small) == [(DAYS[90], "waste"), (DAYS[5], "waste")]


def test_another_word_for_the_day_of_a_win_drops_neither(visit, small):
    page = visit(small)
    unfold(page, "Past answers")
    win(page, SMALL[0])
    press(page, f"Add {SMALL[0]}")
    give(page, f"{TODAY} waste")
    assert past_of(page, small) == [(DAYS[0], SMALL[0]), (DAYS[0], "waste")]
    assert f"are given for {TODAY}" in page.inner_text("#past-panel")
