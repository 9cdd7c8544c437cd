"""A player's flows on the exported page, in Chromium at phone and desktop size."""

import json
from pathlib import Path

import pytest
from browser import (  # noqa: F401
    DAILY_PAGE,
    DESKTOP,
    PHONE,
    board,
    chromium,
    enter,
    paste,
    play,
    press,
    rows,
    status,
    suggestion,
    tile,
    unfold,
    visit,
)
from conftest import FAMILY, SAMPLES, SMALL, make_game

import treebuild
from treebuild import feedback
from treebuild.report import Reporter

# ruff: noqa: F811

DAILY = treebuild.load("salet-daily")
NO_WASM = "delete window.WebAssembly;"


@pytest.fixture(scope="module")
def small():
    return treebuild.compile(answers=SMALL)


def test_the_three_ways_play_by_lookup(visit):
    page = visit(device=DESKTOP)
    assert f"{DAILY.mean:.2f} guesses to go" in status(page)
    counts = page.locator("#about td:nth-child(2):visible").all_inner_texts()
    assert list(map(int, counts)) == [DAILY.histogram.get(n + 1, 0) for n in range(DAILY.worst)]
    for name, secret in [
        ("salet-daily-hard", "kazoo"),
        ("safe", "shore"),
        ("salet-daily", "cakes"),
    ]:
        page.select_option("#way", name)
        press(page, "New game")
        page.focus("#way")
        play(page, treebuild.load(name), secret)
    assert page.evaluate("workers") == 1


def test_tiles_and_buttons_colour_a_row_once(visit):
    page = visit()
    for name in ("yellow", "green", "grey", "yellow"):
        tile(page, 1, 2).tap()
        assert name in tile(page, 1, 2).get_attribute("aria-label")
    enter(page, "", "")
    assert board(page) == ["salet=BYBBB", f"{DAILY.guess(['BYBBB'])}="]
    assert "First tap the tiles" in page.inner_text("#problem")
    press(page, "Undo")
    assert board(page) == ["salet=BYBBB"]
    press(page, "All grey")
    page.tap("#submit")
    assert suggestion(page) == DAILY.guess(["BBBBB"])


@pytest.mark.parametrize("device", [PHONE, DESKTOP])
def test_an_own_word_gets_the_command_lines_advice(visit, cli, device):
    page = visit(device=device)
    enter(page, "crane", "01002")
    advice = cli("advise crane=BYBBG --top 5 --json").json
    assert suggestion(page) == advice["guesses"][0]["guess"]
    assert f"{len(advice['candidates'])} words left" in status(page)
    unfold(page, "Best guesses")
    page.wait_for_selector("#best table")
    assert page.locator("#best td:nth-child(2)").all_inner_texts() == [
        f"{row['mean']:.3f}" for row in advice["guesses"]
    ]
    best = advice["guesses"][0]["guess"]
    page.click("#refuse")
    assert suggestion(page) != best


def test_review_of_the_board_and_of_a_game_played_elsewhere(visit, cli, small):
    page = visit(small)
    small.save("small.tree")

    def check(words):
        page.wait_for_selector("#review .move")
        moves = cli(f"review --tree small.tree {words} --json").json["moves"]
        shown = page.locator("#review .move .hint").all_inner_texts()
        figures = [float(part.split()[1].replace("−", "-")) for s in shown for part in s.split(",")]
        wanted = [move[key] for move in moves for key in ("loss", "luck")]
        assert figures == pytest.approx(wanted, abs=0.00051)

    enter(page, *rows(["night", "taste", "waste"], "waste"))
    page.click("#review-game")
    check("night taste waste")
    page.fill("#review-words", "About, shore, light")
    press(page, "Grade")
    check("about shore light")
    page.fill("#review-words", "about shor")
    press(page, "Grade")
    assert "shor" in page.inner_text("#review-problem")


def test_mending_keeps_later_rows_and_names_contradictions(visit):
    page = visit()
    played = rows(DAILY.play("kazoo"), "kazoo")
    enter(page, *played)
    tile(page, 1, 1).tap()
    assert board(page)[1:] == played[1:]
    assert f"Rows 1 and {len(played)} contradict" in page.inner_text("#problem")
    assert page.inner_text("#prompt") == "Check the colours"
    press(page, "Row 1, tile 1 (S): grey would fit kazoo")
    assert page.inner_text("#prompt") == f"Solved in {len(played)}"
    press(page, "Change the word in row 1")
    enter(page, "valet")
    assert board(page) == ["valet=BGBBB", *played[1:]]
    press(page, "Change the word in row 1")
    enter(page, "ggggg")
    assert page.inner_text("#prompt") == "Solved in 1" and board(page) == ["valet=GGGGG"]
    assert "are set aside" in status(page)
    press(page, "Row 1 is all green")
    assert "Row 1 has no colours" in page.inner_text("#problem")
    press(page, "All grey")
    assert board(page) == ["valet=BBBBB", *played[1:]]


def test_the_game_and_the_settings_are_kept(visit, small):
    page = visit(small)
    unfold(page, "Settings")
    page.get_by_label("Colour-blind palette").check()
    page.fill("#opener", "zzzzz")
    page.click("#opener-form button")
    assert "not in the word lists" in page.inner_text("#opener-problem")
    page.fill("#opener", "NIGHT")
    page.click("#opener-form button")
    enter(page, "00011")
    tile(page, 2, 1).tap()
    before, url = board(page), page.url
    assert before[0] == "night=BBBYY"
    page.goto("about:blank")
    page.go_back()
    assert (page.url, board(page)) == (url, before)
    assert "orange" in page.inner_text("#keys")
    assert "green" not in page.inner_text("#play")
    press(page, "New game")
    page.reload()
    assert board(page) == ["night="]
    press(page, "Undo")
    assert board(page) == before
    page.evaluate(
        "for (const key of Object.keys(localStorage)) localStorage[key] = '{\"board\":1}'"
    )
    page.reload()
    assert board(page) == [f"{small.opener}="]


def test_the_last_guess_a_loss_and_a_link(visit, small):
    page = visit(small, before="delete Navigator.prototype.clipboard;")
    played = rows(["about", "crane", "light", "slate", "haste", "paste"], "waste")
    enter(page, *played[:5])
    assert page.inner_text("#prompt").startswith("Last guess")
    enter(page, played[5])
    assert "The game is lost" in status(page)
    assert board(page) == [*played, f"{suggestion(page)}="]
    page.click("#review-game")
    page.locator("#review").get_by_text("Lost after 6 guesses").wait_for()
    press(page, "Copy grid")
    assert page.input_value("#copied textarea").splitlines()[:2] == ["treeplay X/6", "🟨⬛⬛⬛🟨"]
    press(page, "Copy link")
    link = page.input_value("#copied textarea")
    press(page, "New game")
    page.goto(link)
    page.get_by_role("dialog", name="Spoiler warning").wait_for()
    assert board(page) == [f"{small.opener}="]
    press(page, "Show the game")
    assert board(page)[:6] == played
    page.wait_for_function("() => !location.hash")
    page.goto(link[:-9])
    page.get_by_text("That link is cut short").wait_for()


def test_when_no_win_is_sure_the_safest_guess_is_played(visit, cli, small):
    page, played = visit(small), rows(["about", "light", "shore", "crane"], "waste")
    small.save("small.tree")
    enter(page, *played)
    safest = cli("advise --tree small.tree --json", *played).json["safest"]
    assert suggestion(page) == safest["guess"]
    assert f"chance of losing is {safest['chance_of_losing']:.1%}" in status(page)


def test_typing_and_pasting(visit, small):
    page = visit(small, DESKTOP)
    enter(page, "nigh")
    assert "has 4 letters" in page.inner_text("#problem")
    enter(page, "t")
    paste(page, "Wordle 1,234 2/6\n\n⬜⬜⬜⬜🟦\n🟧🟧🟧🟧🟧")
    enter(page, "", "qwert")
    assert board(page) == ["night=BBBBY", "qwert="]
    assert "qwert is not in the word lists" in status(page)
    page.locator("#words button").first.click()
    assert board(page)[1] == "baste="


def test_an_illegal_word_is_taken_as_played(visit):
    page = visit(treebuild.compile(answers=FAMILY, guesses=SMALL, mode="hard"))
    enter(page, *rows(["about", "night"], "waste"))
    page.get_by_text("night is illegal in hard mode: after about, it must contain 'a'").wait_for()
    assert suggestion(page) in FAMILY


def test_without_webassembly(visit):
    tree = treebuild.compile(answers=FAMILY, guesses=SMALL, mode="hard")
    page = visit(tree, before=NO_WASM)
    play(page, tree, "waste")
    page.click("#review-game")
    assert "reviews are unavailable" in page.inner_text("#review-problem")
    press(page, "New game")
    enter(page, *rows(["about"], "waste"), "night")
    assert "cannot run the solver" in status(page)
    # The page was made without --all, and light is no answer.
    press(page, "New game")
    enter(page, feedback(tree.opener, "light"))
    assert not page.inner_text("#problem")
    assert "light" in page.inner_text("#words")


def test_a_long_search_can_be_abandoned(visit):
    page = visit("salet-original")
    unfold(page, "Best guesses")
    press(page, "Search anyway")
    page.wait_for_selector("#best-search progress[value]")
    assert page.get_by_role("progressbar", name="Comparing guesses").is_visible()
    tile(page, 1, 1).tap()
    assert board(page) == ["salet=YBBBB"]
    press(page, "Stop")
    page.wait_for_function("() => !workers")
    assert page.inner_text("#best-search button") == "Search again"
    press(page, "New game")
    enter(page, "crane 01002")
    assert suggestion(page) in DAILY.game.words


@pytest.mark.filterwarnings("ignore:from 2 past answers", "ignore:the past answers are out")
def test_past_answers_give_pythons_odds(visit):
    page = visit()
    Path("past.csv").write_text("date,word\n2020-01-01,crane\n2020-01-02,stare\n")
    unfold(page, "Past answers")
    page.set_input_files("#past-file", "past.csv")
    page.get_by_text("2 past answers up to 2020-01-02").wait_for()
    page.fill("#past", "12345")
    press(page, "Use these")
    page.wait_for_selector("#past-problem:not(:empty)")
    enter(page, *rows(["salet"], "stare"))
    game = make_game({"history": "past.csv"}, Reporter())
    left = {w: n for w, n in game.weight_of.items() if feedback("salet", w) == "GYBYY"}
    shown = dict(map(str.split, page.locator(".likely button").all_text_contents()))
    assert {word: float(odds[:-1]) for word, odds in shown.items()} == pytest.approx(
        {word: 100 * weight / sum(left.values()) for word, weight in left.items()}, abs=0.051
    )
    enter(page, "stare=GGGGG")
    press(page, "Add stare to past answers")
    press(page, "New game")
    page.reload()
    page.wait_for_selector("#past-list li", state="attached")
    assert page.locator("#past-list bdi").all_text_contents() == ["stare", "stare", "crane"]


def test_the_explorer_shows_a_words_whole_line(visit):
    page = visit()
    unfold(page, "Explore the moves")
    page.locator("#branches summary").first.click()
    page.wait_for_selector("#branches details details")
    assert page.locator("#branches > *").count() == len(DAILY.root.children)
    marks = next(iter(sorted(DAILY.root.children)))
    below = page.locator("#branches > :first-child > :not(summary)")
    assert below.count() == len(DAILY.root.children[marks].children)
    longest = next(word for word in DAILY.game.answers if len(DAILY.play(word)) == DAILY.worst)
    page.fill("#find", longest.upper())
    press(page, "Find")
    line = page.locator("#found .chips").all_text_contents()
    assert [word.lower() for word in line] == DAILY.play(longest)
    mark = "chip => getComputedStyle(chip, '::after').content"
    assert "✓" in page.locator("#found .G").first.evaluate(mark)


def test_slurs_are_not_listed(visit):
    slur = min(DAILY.game.slurs)
    page = visit(treebuild.compile(answers=[*SMALL, slur]))
    press(page, "Show more")
    assert "1 offensive word" in page.inner_text("#words")
    assert slur not in page.inner_text("main")


def test_right_to_left_words_and_keys(visit):
    tree = treebuild.compile(answers=["שלום", "חלום", "ספרה", "מלכה"])
    page = visit(tree, DESKTOP)
    first, last = (page.get_by_role("button", name=f"Row 1, tile {n}") for n in (1, 4))
    assert first.inner_text() == tree.opener[0]
    assert first.bounding_box()["x"] > last.bounding_box()["x"]
    keys = page.context.new_cdp_session(page)
    for letter in "מלכה":
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "text": letter})
    enter(page, "", "2222")
    assert board(page) == ["מלכה=GGGG"]


def test_folded_words_keep_their_spelling(visit, cli):
    Path("words.txt").write_text("árbol\nlápiz\nmujer\n", encoding="utf-8")
    assert cli("compile --answers words.txt --fold á=a --opener arbol -o es.tree").code == 0
    page = visit(treebuild.load("es.tree"))
    assert suggestion(page) == "árbol"
    enter(page, "lapiz")
    assert board(page) == ["lápiz="]


def test_what_is_proven_is_said_plainly(visit):
    forced = treebuild.compile("about,crane", answers=SMALL)
    assert "no strategy that opens with about and crane does" in visit(forced).inner_text("#about")
    daily = treebuild.load("daily")
    gap = 1 - daily.lower_bound / daily.total
    text = visit(daily).inner_text("#about")
    assert "may not be the very best" in text and f"tarse saves over {gap:.2%}" in text
    assert "proven" not in text and "fallback" not in text


def test_any_length_and_alphabet_stays_text(visit):
    words = ["</script>a", "<!--<b>\"='", "<img/src=>", "𝒶𝒷𝒸𝒹ßıжאבג", "constructo", "&amp;&amp;"]
    tree = treebuild.compile(answers=words)
    page = visit(tree)
    unfold(page, "Explore the moves")
    for secret in words[:4]:
        play(page, tree, secret)
        press(page, "New game")
    assert page.locator("img, :not(.step) > b").count() == 0


def test_a_tile_of_several_letters(visit):
    tree = treebuild.compile("lladd", answers=["lladd", "chadd", "dal"], tiles="ch,dd,ll")
    page = visit(tree)
    assert tile(page, 1, 3).inner_text() == "DD"
    enter(page, "dal 020")
    assert suggestion(page) in ("lladd", "chadd")
    enter(page, "lladd 022")
    assert suggestion(page) == "chadd"


def test_a_guarantee_that_the_budget_does_not_settle(visit):
    tree = treebuild.compile("salet", weights="daily-2026", never_lose=True, give_up=["zills"])
    page = visit(tree, all=True)
    enter(page, "qajaq 00000")
    suggestion(page)
    assert "No way to a sure win against rare words was found" in status(page)


def test_other_words_and_risks_are_shown(visit):
    page = visit()
    enter(page, *rows(["fight", "swamp", "learn", "debug"], "tight"))
    assert "1 likely word left" in status(page)
    assert page.inner_text(".likely").split() == ["tight", "likely"]
    assert page.inner_text(".rare").split() == ["hight", "unlikely", "kight", "unlikely"]
    page = visit(treebuild.load("daily-hard"), all=True)
    enter(page, "BYBYB", "YGGBB")
    assert "chance of losing is 33.3%" in status(page)


def test_an_opener_that_forfeits_the_guarantee(visit):
    page = visit()
    page.select_option("#way", "safe")
    unfold(page, "Settings")
    page.fill("#opener", "adieu")
    page.click("#opener-form button")
    assert suggestion(page) == "adieu"
    assert "gives up a sure win against rare words. Playing slant would keep it" in status(page)


def test_what_the_released_page_stored_and_linked(visit):
    sample = json.loads((SAMPLES / "page-v1.json").read_text())
    page = visit()
    page.evaluate("(stored) => Object.assign(localStorage, stored)", sample["storage"])
    page.reload()
    assert board(page)[:2] == sample["rows"] and page.input_value("#way") == "salet-daily-hard"
    assert page.input_value("#opener") == "crane"
    page.wait_for_selector("#past-list li", state="attached")
    assert page.locator("#past-list bdi").all_text_contents() == ["light", "about"]
    press(page, "New game")
    page.goto(DAILY_PAGE + sample["link"])
    press(page, "Show the game")
    assert board(page)[:2] == sample["rows"] and not page.inner_text("#problem")
    assert not page.text_content("#link-note")
