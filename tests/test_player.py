"""`treeplay` in each of its forms."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from brute import allowed
from conftest import SMALL, TREEPLAY, at_a_terminal, spawn

import treebuild

SALET = treebuild.load("salet-daily")


@pytest.mark.parametrize(
    "spelling",
    ["BYBBB", "bybbb", "01000", "-Y---", ".y_..", "⬛🟨⬛⬛⬛", "⬜️🟦⬜️⬜️⬜️", "B Y B B B"],
)
def test_feedback_spellings(treeplay, spelling):
    expected = SALET.guess(["BYBBB"]) + "\n"
    assert treeplay("", spelling).out == treeplay(spelling).out == expected


def test_feedback_that_looks_like_an_option(treeplay):
    assert treeplay("----- --y-- --tree salet-daily").out.strip() == SALET.guess(["BBBBB", "BBYBB"])


def test_answer_and_list(treeplay):
    lines = [f"{guess} {treebuild.feedback(guess, 'cakes')}" for guess in SALET.play("cakes")]
    outcome = treeplay("--answer CAKES")
    assert outcome.out.splitlines() == lines and "not on the answer list" in outcome.err
    choices, reference = treeplay("--list").out.split("For reference")
    assert choices.count("treeplay") == 3 and "never-lose" not in choices
    assert {"salet", "daily", "never-lose"} <= set(reference.split())


def test_errors(treeplay):
    assert treeplay("BYB").failed(2, "5 tiles")
    assert treeplay("BYBBZ").failed(2, "'Z' is no colour")
    assert treeplay("GGGGY").failed(1, "no word fits", "tile 5")
    assert treeplay("GGGGG BBBBB").failed(2, "game is over")
    assert treeplay("--answer zzzzz").failed(2, "not an accepted word")
    assert treeplay("BYBBB GGGGG").code == 0
    assert treeplay("--tee salet").failed(2, "unknown option")
    with pytest.raises(treebuild.NoWordFitsError):
        SALET.guess(["GGGGY"])


def test_play_goes_on_where_a_tree_without_fallback_ends(treeplay):
    tree = treebuild.compile("crane", answers=SMALL, guesses=["crank"], fallback=False)
    tree.save("t")
    assert treeplay("--tree t GGGGB").out == "crank\n"
    assert treeplay("--tree t --answer crank").out == "crane GGGGB\ncrank GGGGG\n"
    with pytest.raises(treebuild.NoWordFitsError, match="Compile it with fallback words"):
        tree.play("crank")


def test_the_lookup_loads_neither_numpy_nor_the_core():
    code = """
import sys, treebuild, treebuild.cli.play
def loaded():
    return [name for name in ("numpy", "treebuild._core") if name in sys.modules]
tree = treebuild.load("daily")
tree.guess(["BYBBB"]), tree.play("kazoo"), tree.rows(), tree.summary()
for line in ("BYBBB", "--answer kazoo", "--json BYBBB", "--tree safe", "BYBBB BBBBB GGGGG"):
    treebuild.cli.play.main(line.split())
before = loaded()
treebuild.cli.play.main(["crane=GGGBG"])
print(before, loaded())
"""
    last = spawn([sys.executable, "-c", code], b"BYBBB\n").out.splitlines()[-1]
    assert last == "[] ['treebuild._core']"


def test_bot_plays_line_by_line():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(TREEPLAY, text=True, **pipes) as bot:
        for expected in SALET.play("cakes"):
            assert bot.stdout.readline() == f"{expected}\n"
            print(treebuild.feedback(expected, "cakes"), file=bot.stdin, flush=True)
        assert bot.stdout.read() == "" and "No likely word fits" in bot.stderr.read()
    assert bot.returncode == 0
    assert spawn(TREEPLAY, b"oops\n").code == 2


def is_legal(mode, rows):
    return all(allowed(mode, word, *row) for n, (word, _) in enumerate(rows) for row in rows[:n])


@pytest.mark.parametrize("name", ["salet", "daily-hard"])
@pytest.mark.parametrize("secret", ["shore", "kazoo", "fuffs"])
def test_leaving_the_tree_keeps_to_the_rules_and_the_plan(name, secret):
    game = treebuild.play(name)
    game.enter(treebuild.feedback("crane", secret), "crane")
    refused = game.guess
    game.skip()
    promised, worst = secret in game.candidates, game.worst
    assert refused not in finish(game, secret) and is_legal(game.game.rules.mode, game.rows)
    assert promised == (secret in game.tree.answers)
    assert not promised or len(game.rows) <= 1 + worst <= 6


def finish(game, secret):
    while not game.won:
        game.enter(treebuild.feedback(game.guess, secret))
    return [word for word, _ in game.rows]


@pytest.mark.slow
def test_a_replan_keeps_the_promise_and_repeats_itself():
    game, again = (treebuild.play("never-lose", opener="crane") for _ in range(2))
    for secret in ("fuzzy", "wills"):
        game.restart()
        game.enter("BBBBB")
        assert game.guarantee == "kept" and len(finish(game, secret)) <= 6
    assert finish(again, "wills") == finish(game, "wills")


def test_a_lost_guarantee_is_said_and_the_best_chance_taken(treeplay):
    weights = {"baste": 1, "haste": 1, "paste": 1, "taste": 5, "waste": 1}
    treebuild.compile(weights=weights, guesses=["twerp", "crane"], max_guesses=3).save("t")
    game = treebuild.play("t")
    assert game.guarantee == "kept"
    game.enter("BBYBG", "crane")
    assert (game.guarantee, game.guess) == ("lost", "twerp")
    game.enter("BGGGG", "baste")
    assert (game.guarantee, game.guess, game.lost) == ("lost", "taste", False)
    game.enter("BGGGG")
    assert game.lost and not game.won
    assert "No guess can give a sure win now" in treeplay("--tree t crane=BBYBG").err
    assert "Playing twerp would keep it" in spawn([*TREEPLAY, "--tree=t", "--opener=crane"]).err


@pytest.mark.slow
def test_a_guarantee_that_is_too_hard_to_settle_is_unknown():
    game = treebuild.play("safe", mode="hard")
    game.enter("BBYBB", "stare")
    assert game.guarantee == "unknown"


def test_slurs_come_last_among_the_other_words():
    for game in (treebuild.play(), treebuild.play(opener="crane")):
        game.enter("BBBBB")
        slurs = [word in game.game.slurs for word in game.others]
        assert any(slurs) and slurs == sorted(slurs)


def test_the_last_argument_may_undo_and_fix_takes_a_shared_row(treeplay):
    assert treeplay("BYBBB undo").out == "salet\n"
    lines = "BYBBB\nfix 1 Wordle 1,234 4/6 ⬛🟨⬛⬛🟩\n"
    mended = spawn([*TREEPLAY, "--json"], lines.encode()).out.splitlines()[-1]
    assert json.loads(mended) == treeplay("--json BYBBG").json


def test_a_json_bot_need_not_read_standard_error():
    done = spawn([*TREEPLAY, "--json"], b"words all\nqwert BBBBB\nreview\nnew\n")
    first, words, unknown, review, new = map(json.loads, done.out.splitlines())
    assert len(done.err) < 200 and "notes" not in words | review and new == first
    assert "qwert is not in the word lists" in unknown["notes"][0]


def test_an_unknown_word_is_played_with_a_note():
    game = treebuild.play()
    with pytest.warns(treebuild.TreebuildNote, match="crnae is not in the word lists"):
        game.enter("BBBYB", "crnae")
    assert game.rows == [("crnae", "BBBYB")]


def test_a_game_resumes_with_its_refused_words():
    game = treebuild.play(rows=[("salet", "BYBBB")])
    skipped = game.guess
    game.skip()
    again = treebuild.play(**json.loads(json.dumps({"rows": game.rows, "refused": game.refused})))
    assert again.refused == [skipped] and again.figures() == game.figures()
    assert again.guess != skipped


def test_fix_takes_the_row_whose_colours_were_just_refused():
    done = spawn([*TREEPLAY, "--json"], b"review\nGGGGY\nfix 1 BYBBB\nfix 3 BBBBB\n")
    _, early, refused, fixed, beyond = map(json.loads, done.out.splitlines())
    assert "nothing to review" in early["error"] and "error" in refused
    assert fixed["guess"] == SALET.guess(["BYBBB"]) and "was played" in beyond["error"]


def test_fix_takes_no_command_for_a_row():
    done = spawn([*TREEPLAY, "--json"], b"BYBBB\nfix 2 new\n\n")
    _, before, refused, after = map(json.loads, done.out.splitlines())
    assert "error" in refused and after == before


def test_mending_a_row_keeps_the_later_ones():
    game = treebuild.play("daily", opener="crane")
    assert (game.guess, len(game.candidates)) == ("crane", 3349)
    game.enter("BBYBB")
    game.enter("BYBBB", "moist")
    before = game.guess, game.candidates
    game.edit(0, "BBYBY")
    assert game.rows == [("crane", "BBYBY"), ("moist", "BYBBB")] and game.candidates != before[1]
    with pytest.raises(treebuild.NoWordFitsError):
        game.edit(0, "GGGGY")
    assert game.undo() and (game.guess, game.candidates) == before
    with pytest.raises(treebuild.NoWordFitsError, match="earlier rows"):
        game.enter("GGGGG", "light")


def test_any_opener_and_mode(treeplay):
    games = treeplay("--opener adieu --mode hard --answer crane --answer light").out.split("\n\n")
    for text, secret in zip(games, ["crane", "light"], strict=True):
        rows = [tuple(line.split()) for line in text.splitlines()]
        assert (rows[0][0], rows[-1]) == ("adieu", (secret, "GGGGG"))
        assert is_legal("hard", rows)
    assert treebuild.play("daily", mode="hard").guess == treebuild.load("daily-hard").opener
    assert treeplay("--mode easy").failed(2, "mode must be")


def test_the_last_guess_goes_to_the_more_common_word():
    tree = treebuild.compile("crane", answers=["crane"], guesses=["gokes", "jokes"], max_guesses=2)
    assert tree.play("jokes") == ["crane", "jokes"]


SHARE = "Wordle 2,001 X/6*\n\n⬛🟨⬛⬛⬛\n⬛⬛⬛⬛⬛\n"


def test_a_whole_share_text(treeplay):
    expected = SALET.guess(["BYBBB", "BBBBB"])
    assert treeplay("", SHARE).out == treeplay(SHARE).out == f"{expected}\n"
    assert spawn(TREEPLAY, SHARE.encode()).out.split() == ["salet", "corny", expected]


def test_json_plays_many_games_and_survives_bad_lines():
    lines = ["BYBBB", "oops", "words", "fix 1 BBBBB", "GGGGG", "review", "new", "best please"]
    replies = list(
        map(json.loads, spawn([*TREEPLAY, "--json"], "\n".join(lines).encode()).out.splitlines())
    )
    first = {
        "guess": "salet",
        "left": 3349,
        "others": 11506,
        "expected": SALET.mean,
        "estimated": False,
        "worst": 6,
        "worst_of_all": 10,
        "at_risk": 238,
        "chance_of_losing": 0,
        "guarantee": "kept",
        "instead": None,
        "why": None,
        "won": False,
    }
    assert len(replies) == 9 and replies[0] == replies[7] == first
    assert list(replies[2]) == list(replies[8]) == ["error"]
    assert len(replies[3]["words"]) == replies[1]["left"]
    assert replies[4]["guess"] == SALET.guess(["BBBBB"])
    assert replies[5]["won"] and replies[6]["review"]["won"]


def test_advice_and_review_agree_with_the_player(cli):
    game = treebuild.play("salet-hard")
    game.enter("BYBBY")
    advice = cli("advise salet=BYBBY --tree salet-hard --json").json
    assert (advice["candidates"], advice["guesses"][0]["guess"]) == (game.candidates, game.guess)
    review = cli("review salet crane --json").json
    assert review["optimal_path"] == SALET.play("crane") and review["moves"][0]["loss"] == 0
    assert "the suggestion is blond" in cli("advise tarse=BGBYB --tree daily").err
    assert cli("advise --tree salet --answers original").failed(2, "leave out --answers")


def test_digits_are_words_or_feedback_by_their_length(treeplay):
    treebuild.compile("102", answers=["102", "120", "201", "210"]).save("t")
    assert treeplay("--tree t 211").out == "120\n"
    assert treeplay("--tree t 120=211").out == "102\n"


def test_terminal_game():
    keys = [
        "bybbb\n",
        "bybb\n",
        "GGGGY\n",
        "undo\n",
        "help\n",
        "crane BBYBB\n",
        "xxxxx\n",
        "new\n",
        "ggggg\n",
        "quit\n",
    ]
    code, screens = at_a_terminal(keys)
    expected = [
        "3,349 words left.",
        "\x1b[1;30;103m A ",
        "needs 5 tiles",
        "no word fits",
        "Guess 1",
        "skip",
        "a rare word could lose",
        "236 words left",
        "3.52 guesses to go",
        "Solved in 1",
    ]
    assert code == 0
    for phrase, screen in zip(expected, screens, strict=True):
        assert phrase in screen


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_no_colour_and_end_of_input():
    code, screens = at_a_terminal(["bybbb\n", "\x04"], NO_COLOR="1")
    assert code == 0 and "salet BYBBB" in screens[1] and "\x1b[1" not in "".join(screens)


def test_the_prompt_warns_mends_and_adds_to_a_history():
    Path("past").write_text("about")
    treebuild.compile("baste", answers=SMALL, max_guesses=0).save("t")
    keys = ["BGGGG\n", "words\n", "best\n", "taste GGGGG\n", "y\n", "review\n", "quit\n"]
    _, screens = at_a_terminal(keys, "--tree", "t", "--history", "past")
    expected = [
        "for a repeat",
        "4 words left",
        "haste    25%   paste    25%   taste    25%   waste    25%",
        "expected",
        "Add taste",
        "Added",
        "Won in 2",
    ]
    for phrase, screen in zip(expected, screens, strict=True):
        assert phrase in screen
    assert Path("past").read_text() == "about\ntaste\n"

    treebuild.compile("baste", answers=SMALL, objective="wins", max_guesses=2).save("t")
    _, screens = at_a_terminal(["BGGGG\n", "BGGGG\n", "quit\n"], "--tree", "t")
    assert "last guess: haste wins 25.0%" in screens[1] and "The game is lost" in screens[2]
