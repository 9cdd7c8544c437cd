"""Seeded random actions on the page: Undo takes back each, and its words are treeplay's."""

import random
from pathlib import Path

import pytest
from browser import DESKTOP, board, chromium, settled, suggestion, unfold, visit  # noqa: F401
from test_page_trust import give

import treebuild
from treebuild import feedback
from treebuild.game import builtin
from treebuild.report import Silent

# ruff: noqa: F811

STORED = """() => JSON.parse(Object.entries(localStorage).find(([key]) => /-.*-/.test(key))[1])"""


def visible_state(page):
    settled(page)
    fields = [page.input_value(f"#{name}") for name in ("typed", "way", "boards", "opener")]
    texts = page.locator("#prompt, #refused, li:has(:enabled), #board .chosen").all_text_contents()
    return board(page), fields, texts, page.is_checked("#palette")


def random_action(page, rng, secrets):
    """One tap, key or choice. Half of them are those of a player who makes no slip."""
    state = page.evaluate(STORED)
    game = state["games"][str(state["boards"])]

    def any_of(selector):
        found = page.locator(selector).all()
        return found and rng.choice(found).dispatch_event("click")

    if game["typed"] and rng.random() < 0.7:
        return page.press("#typed", "Enter")
    if game["word"] and not game["typed"] and rng.random() < 0.4:
        marks = (feedback(game["word"], secret) for secret in secrets[: state["boards"]])
        return page.fill("#typed", "=" + ",".join(marks))
    rng.choice(
        [
            *[lambda: any_of(".tile:enabled")] * 2,
            lambda: any_of(":is(.tick, .edit):enabled"),
            lambda: any_of("#offers button, #refused button, #words button"),
            lambda: any_of(":is(#grey, #submit, #refuse, #restart):enabled"),
            lambda: any_of(":is(#grey, #submit, #refuse, #past-list button):enabled"),
            lambda: game["typed"] or page.fill("#typed", rng.choice(secrets)),
            lambda: page.select_option("#boards", rng.choice("1123")),
            lambda: state["boards"] > 1 or page.select_option("#way", index=rng.randrange(2)),
            lambda: any_of("#palette"),
        ]
    )()


def treeplays_word(page, treeplay):
    """For the position on the page. None if `treeplay` refuses it, as it does an illegal row."""
    state, tree = page.evaluate(STORED), page.input_value("#way")
    game, several = state["games"][str(state["boards"])], state["boards"] > 1
    if game["chosen"] >= 0:
        return None
    moves = board(page)[: len(game["rows"])]
    options = {"boards": state["boards"]} if several else {"history": "past"}
    outcome = treeplay(
        "--tree {} --{} {}".format(tree, *options, *options.values()), *moves or ["new"]
    )
    if outcome.code or not game["refused"]:
        return outcome.out.strip()
    # Its `skip` refuses only the word that it has just suggested, but the page refuses any.
    player = treebuild.play(tree, **options, reporter=Silent())
    rows = tuple(tuple(move.split("=")) for move in moves)
    player._steps.append(player._checked((rows, tuple(game["refused"]))))
    return player.guess


@pytest.mark.parametrize("seed", range(5))
def test_undo_takes_back_each_action_and_suggestions_are_treeplays(visit, treeplay, seed):
    rng = random.Random(seed)
    words = rng.sample(builtin.words("nyt"), 120)
    for name, mode in (("easy", "normal"), ("hard", "hard")):
        treebuild.compile(words[0], answers=words[:90], guesses=words, mode=mode).save(
            f"{name}.msgpack"
        )
    page = visit(device=DESKTOP)
    Path("two.html").write_text(treebuild.export("easy", "html", also=["hard"], all=True), "utf-8")
    page.goto(Path("two.html").resolve().as_uri())
    unfold(page, "Past answers")
    give(page, "\n".join(f"2020-01-0{day} {word}" for day, word in enumerate(words[5:9], 1)))
    states, compared = [visible_state(page)], 0
    for _ in range(70):
        steps = len(page.evaluate(STORED)["steps"])
        if rng.random() < 0.15:
            page.reload()
            assert visible_state(page) == states[-1]
        if rng.random() < 0.15 and len(states) > 1:
            page.dispatch_event("#undo", "click")
            states.pop()
            assert visible_state(page) == states[-1]
            continue
        random_action(page, rng, words[1:4])
        now, state = visible_state(page), page.evaluate(STORED)
        assert len(state["steps"]) - steps == 1 or (
            len(state["steps"]) == steps and now == states[-1]
        )
        states += [now] * (len(state["steps"]) - steps)
        Path("past").write_text(state["past"])
        if "play" in page.inner_text("#prompt") and (word := treeplays_word(page, treeplay)):
            assert suggestion(page) == word
            compared += 1
    while states.pop() and states:
        page.dispatch_event("#undo", "click")
        assert visible_state(page) == states[-1]
    assert compared > 5
