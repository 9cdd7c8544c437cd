"""Files of played games, in the layouts that people keep them in."""

import json
import random
from datetime import date, timedelta
from pathlib import Path

import pytest
from test_word_files import Notes

import treebuild
from treebuild import InputError, feedback
from treebuild.game import builtin

GAMES = [["slate", "round", "mound"], ["crisp", "melon"], ["tower", "march", "value", "words"]]
DAYS = [date(2026, 10, 14) + timedelta(n) for n in range(len(GAMES))]
SQUARES = str.maketrans("BYG", "⬛🟨🟩")
LOST = ["light", "might", "night", "right", "sight", "tight"]


@pytest.fixture(scope="module")
def tree():
    words = [*{word for game in GAMES for word in game}, *LOST, "wight", "happy", "false"]
    return treebuild.compile(answers=words, reporter=Notes())


def season(tree, text):
    Path("games").write_text(text, encoding="utf-8")
    games = treebuild.review(games="games", tree=tree, reporter=Notes()).games
    return [(game.date, [move.guess for move in game.moves], game.secret) for game in games]


def each(game, guess="", after="", games=GAMES):
    """A line or more for each game, and then some for each of its guesses."""
    text = ""
    for n, (day, words) in enumerate(zip(DAYS, games, strict=True), 1):
        rows = [feedback(word, words[-1]) for word in words]
        names = {"n": n, "d": day, "g": [*words, "", "", "", ""], "s": words[-1], "k": len(words)}
        names |= {"all": " ".join(words), "x": (day - date(1899, 12, 30)).days}
        text += game.format(**names)
        for t, (w, c) in enumerate(zip(words, rows, strict=True), 1):
            text += guess.format(**names, t=t, w=w, W=w.upper(), c=c, q=c.translate(SQUARES))
        text += after.format(**names)
    return text


FOUR = "{g[0]},{g[1]},{g[2]},{g[3]}"
HEAD = "guess1,guess2,guess3,guess4"
RECORDS = [
    {"day": str(d), "guesses": g, "solution": g[-1]} for d, g in zip(DAYS, GAMES, strict=True)
]
DATED = [
    each("{d} {all}\n"),
    each("{d} {all}\n\n"),
    each("{all} {d:%m/%d/%Y}\n"),
    each("{x} {all}\n"),
    each("{d:%a}, {d:%B} {d.day}, {d:%Y}: {all}\n"),
    each("Wordle 194{n} {d} {all} {k}\n"),
    each("{d}", " {w}={c}", "\n"),
    each("{d} Wordle 1,94{n} {k}/6", " {q} {w}", "\n"),
    "date words\n" + each("{d} {all}\n"),
    "date answer guesses\n" + each("{d} {s} {all}\n"),
    "My Wordle games\n" + each("{d} {all}\n"),
    f"date,{HEAD}\n" + each("{d:%m/%d/%Y}," + FOUR + "\n"),
    f"Daily games,,,,\n\nDate,{HEAD}\n" + each("{d:%d.%m.%Y}," + FOUR + "\n") + "Average,,,,3\n",
    f"date,answer,{HEAD}\n" + each("{d},{s}," + FOUR + "\n"),
    f"date,{HEAD},word\n" + each("{d}," + FOUR + ",{s}\n"),
    "date,answer,1,2,3,4\n" + each("{d},{s}," + FOUR + "\n"),
    "Guess 4;Guess 2;Date;Guess 1;Guess 3\n" + each("{g[3]};{g[1]};{d};{g[0]};{g[2]}\n"),
    "solution,fourth,third,second,opener,date\n" + each("{s},{g[3]},{g[2]},{g[1]},{g[0]},{d}\n"),
    f"puzzle,date,mood,hard,{HEAD},score,notes\n"
    + each("194{n},{d},happy,false," + FOUR + ',{k}/6,"tight one, right"\n'),
    "date,words,guesses,lost\n" + each("{d},{all},{k},false\n"),
    "date,guess\n" + each("", "{d},{w}\n"),
    "date,guess\n\n" + each("", "{d},{w}\n\n"),
    "date,guess\n" + each("{d}", ",{w}\n"),
    "date,guess,answer,colours,left\n" + each("", "{d},{w},{s},{c},1{t}\n"),
    "id,date,turn,word\n" + each("", "{n}{t},{d},{t},{w}\n"),
    each("", "{d} {w}\n"),
    each("", "{d},{t},{w}\n"),
    each("{d}\n", "{w}\n"),
    each("{d:%B} {d.day}, {d:%Y}\n\n", "{t}. {W}\n", "\n"),
    each("{d} Wordle 1,94{n} {k}/6\n\n", "{q} {W}\n", "\n"),
    json.dumps(RECORDS),
    json.dumps([{**r, "guesses": [{"n": 1, "word": w} for w in r["guesses"]]} for r in RECORDS]),
    json.dumps(
        [
            {"t": r["day"], "secretWord": r["solution"], "attempts": r["guesses"][:-1]}
            for r in RECORDS
        ]
    ),
    "Date,Guesses,,,\n" + each("{d}," + FOUR + "\n"),
    "Date,Word of the day,Opening word,Guess 2,Guess 3,Final guess\n"
    + each("{d},{s}," + FOUR + "\n"),
    f"|date|answer|{HEAD}|\n|---|---|\n".replace(",", " | ")
    + each(f"| {{d}},{{s}},{FOUR} |\n").replace(",", " | "),
    "time,guess\n"
    + "".join(
        each("", "{d} 09:0{t}:00,{w}\n").splitlines(True)[n] for n in (2, 1, 0, 4, 3, 8, 7, 6, 5)
    ),
    json.dumps({"player": "ann", "games": RECORDS}, indent=1),
    "\n".join(map(json.dumps, RECORDS)),
    json.dumps({str(day): words for day, words in zip(DAYS, GAMES, strict=True)}),
]
UNDATED = [
    each("{all}\n"),
    each("{n}. {all}\n"),
    each("{all}\nAnswer: {s}\n"),
    each(FOUR + "\n"),
    each("", "{w}\n", "\n"),
    each("", "{w}\n", "-----\n"),
    each("", "{w} {c}\n", "\n"),
    each("", "{w}={c}\n", "\n"),
    each("Game {n}\n", "{w}\n"),
    each("Round {n}\n", "Guess {t}: {w}\n", "Score: {k}\n\n") + "Total: 9\n",
    each("", "{w}\n", "Answer: {s}\n\n"),
    each("", "{t}. {w}\n"),
    each("", "{n},{w}\n"),
    each("", "{n} {t} {w}\n"),
    each("Wordle 1,94{n} {k}/6\n\n", "{q}\n", "{all}\n\n"),
    "game,turn,word\n" + each("", "{n},{t},{w}\n"),
    "word\tgame_id\n" + each("", "{w}\t{n}\n"),
    "attempt,guess\n" + each("", "{t},{w}\n"),
    json.dumps(GAMES),
]


@pytest.mark.parametrize("text", DATED + UNDATED)
def test_layouts(tree, text):
    days = map(str, DAYS) if text in DATED else [None] * len(GAMES)
    assert season(tree, text) == [(d, g, g[-1]) for d, g in zip(days, GAMES, strict=True)]


def test_rows_go_by_their_turns(tree):
    rows = each("", "{n},{t},{w}\n").splitlines(True)
    assert season(tree, "game,turn,word\n" + "".join(rows[::-1])) == season(tree, UNDATED[0])[::-1]


@pytest.mark.parametrize(
    "text",
    [
        f"date,answer,{HEAD},guess5,guess6\n2026-10-05,wight,{','.join(LOST)}\n",
        "date,answer,guess\n" + "".join(f"2026-10-05,wight,{word}\n" for word in LOST),
        "2026-10-05\n" + "\n".join(LOST) + "\nThe answer was WIGHT.\n",
        json.dumps({"day": "2026-10-05", "guesses": LOST, "solution": "wight", "status": "lost"}),
    ],
)
def test_the_answer_is_the_secret_of_a_lost_game(tree, text):
    assert season(tree, text) == [("2026-10-05", LOST, "wight")]


def test_an_ignored_column_of_words_is_named(tree):
    Path("games").write_text(f"guesses,mine\n{' '.join(LOST)},wight\n")
    assert not treebuild.review(games="games", tree=tree, reporter=(notes := Notes())).lost
    assert "ignored the words in the column 'mine'. If it holds the answers" in notes[0]
    assert treebuild.review(games="games:mine", tree=tree, reporter=Notes()).lost == 1


def test_a_game_may_be_won_in_one(tree):
    games = [GAMES[0], ["melon"], GAMES[2]]
    for layout in (["{all}\n"], ["", "{w}\n", "\n"], ["", "{d},{w}\n"], ["", "{n},{t},{w}\n"]):
        assert [game[1] for game in season(tree, each(*layout, games=games))] == games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# none\n", "no games"),
        ("crisp melon\ncrisp melo\n", "line 2: 'melo' is not a word"),
        ("slate\nroun\nmound\n\ncrisp\nmelon\n", "line 1: 'roun' is not a word"),
        (f"{HEAD}\nslate,round,mound,\ncrisp,tower,round,melo\n", "line 3: 'melo' is not a word"),
        ("3/4/2026 crisp melon\n", "line 1: 3/4/2026 could have the day or the month first"),
        ("Wordle 1,944 X/6 " + " ".join(LOST), "its score is X, but it is won in 6"),
        ("guesses,result\n" + " ".join(LOST) + ",lost", "its score is X"),
        ("guess1,guess2,answer,tries\nslate,round,mound,5", "its score is 5, but it is won in 3"),
        (json.dumps([{"guesses": LOST, "won": False}]), "its score is X"),
        ("crisp melon (happy words)", "'.happy' is not a word"),
        ("melon: crisp tower", "'melon:' is not a word"),
        ("March\ncrisp melon\nslate mound", "line 1: this is one word"),
        ("date,mine,guess2\n2026-10-14,crisp,melon", "lacks the guesses"),
        ("Game 1,Game 2\nslate,crisp\nmound,melon", "lacks the guesses"),
        ("crisp=BBBBB\n", "line 1: this game is unfinished"),
        (each("", "{w}\n"), "line 1: this is one word"),
        ("date,word\n" + each("{d},{s}\n"), "this is one word"),
        ("date,opener,answer,tries\n" + each("{d},{g[0]},{s},{k}\n"), "lacks the guesses"),
        ("date,answer,guesses\n" + each("{d},{s},{k}\n"), "lacks the guesses"),
        ("game,turn,word\n1,1,slate\n1,3,mound\n", "line 2: this game lacks a guess"),
        ("answer,solution,guess1,guess2\nmelon,tower,crisp,melon\n", "'answer' or 'solution'"),
    ],
)
def test_refusals(tree, text, cause):
    with pytest.raises(InputError, match=cause):
        season(tree, text)


def test_a_long_season_gives_the_same_games_in_every_layout():
    from treebuild.reading.season import read_games
    from treebuild.reading.text import Text

    rng, game = random.Random(0), treebuild.load("daily").game
    games = [rng.sample(builtin.words("nyt"), rng.randint(2, 6)) for _ in range(400)]
    days = [date(2025, 1, 1) + timedelta(n) for n in range(len(games))]
    played = list(zip(days, games, strict=True))
    for text in (
        "".join(f"{day:%d/%m/%y} {' '.join(words)}\n" for day, words in played),
        "".join(
            f"{day:%b} {day.day} {day.year}\n" + "\n".join(words) + "\n\n" for day, words in played
        ),
        "".join(f"{day};{word}\n" for day, words in played for word in words),
    ):
        found = read_games(game, Text("games", text), Notes())
        assert [(day, own.text.split()) for own, day in found] == [(str(d), g) for d, g in played]
