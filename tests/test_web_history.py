"""The page reads past answers as Python does, and gets the same odds from them."""

import json
import random
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from browser import program
from conftest import ROOT, SMALL, spawn
from test_history import FILES, PAST, WORDS, lines
from test_word_files import Notes

import treebuild
from treebuild.game import builtin
from treebuild.game.history import read_history, todays_game
from treebuild.tree.web import data

SCRIPT = """
import { readFileSync } from "node:fs";
import { readPast, todaysGame } from "./history.js";
import { readWays } from "./tree.js";

const { data, texts, odds } = JSON.parse(readFileSync(0, "utf8"));
const [{ game }] = readWays(data);
const results = texts.map((text) => {
  try {
    const { past, notes } = readPast(text, game);
    const read = { past: past.map(({ day, word }) => [day, word]), notes };
    if (!odds) return read;
    const { game: today, note } = todaysGame(game, past, data);
    const { answers, others, weights, history } = today;
    return { ...read, note, answers, others, weights, history };
  } catch (error) {
    return { error: error.message };
  }
});
console.log(JSON.stringify(results));
"""
UNDATED = [
    "",
    "# mine\n",
    "date,word\n",
    "\n".join(WORDS),
    "\ufeff" + "\r\n".join(WORDS),
    " ".join(WORDS).upper(),
    "Words used until 2025-05-04\n" + lines("{w}"),
    "words\n" + "\n".join(sorted(WORDS)),
    "Past answers\n=====\n" + lines("{W}"),
    lines("{n}. {w}"),
    "sep=;\nnumber;answer;editor\n" + lines('{n};"{w}";terry'),
    "word,tries\n" + lines("{w},3") + "total,18\n",
    "```json\n" + json.dumps(WORDS, indent=1) + "\n```",
    json.dumps({"generated": "2025-05-04", "count": 5, "words": [*WORDS, "zzzzz"]}, indent=1),
]
DATED = [
    *FILES.values(),
    "2025-05-21 crane",
    lines("{w} {d:%d-%b-%y}", PAST[:2]),
    lines("{d.day}th {d:%B %Y} | {w}") + "Next page\nAbout us\n",
    json.dumps({word: str(day) for day, word in PAST}),
]


def in_the_page(tree, texts, odds=False):
    shutil.copytree(ROOT / "treebuild/tree/page/lib", "lib", dirs_exist_ok=True)
    Path("lib/package.json").write_text('{"type": "module"}')
    Path("lib/run.js").write_text(SCRIPT)
    given = {"data": data([("tree", tree)], all=False), "texts": texts, "odds": odds}
    return spawn([program("node"), "lib/run.js"], json.dumps(given).encode()).json


def in_python(tree, text, odds=False):
    Path("past answers").write_bytes(text.encode())
    past = read_history("past answers", tree.game, notes := Notes())
    result = {"past": [[day and str(day), word] for day, word in past], "notes": list(notes)}
    if odds:
        today = todays_game(tree.game, past, notes)
        result |= {key: list(getattr(today, key)) for key in ("answers", "others", "weights")}
        result |= {"note": notes[-1], "history": today.history}
    return result


def made_up(rng, words):
    """A history with repeats and unknown words, and dates on all, some or none of its lines."""
    drawn = rng.choices([*words, "qqqqq"], k=rng.choice([1, 3, len(words) // 4, len(words)]))
    dated = rng.choice([0, len(drawn), len(drawn), len(drawn) * 3 // 4])
    days = [f"{date(2021, 1, 1) + timedelta(n)}," if n < dated else "" for n in range(len(drawn))]
    return "".join(f"{day}{word}\n" for day, word in zip(days, [words[0], *drawn], strict=False))


def test_the_daily_odds_are_pythons():
    rng, tree = random.Random(0), treebuild.load("daily")
    words = ["crane", *builtin.words("nyt"), *rng.sample(tree.game.words, 200)]
    texts = ["", *(made_up(rng, words) for _ in range(8))]
    assert in_the_page(tree, texts, True) == [in_python(tree, text, True) for text in texts]


@pytest.mark.parametrize("weighted", [False, True])
def test_the_odds_of_other_games_are_pythons(weighted):
    rng = random.Random(weighted)
    answers = [*SMALL[:-3], "señor"]
    weights = {word: rng.choice([0, 0.5, 3, 40]) for word in answers} if weighted else None
    tree = treebuild.compile(answers=answers, guesses=SMALL, weights=weights, fold="ñ=n")
    texts = ["SEÑOR\n", "\n".join(answers), *(made_up(rng, SMALL) for _ in range(60))]
    assert in_the_page(tree, texts, True) == [in_python(tree, text, True) for text in texts]


def test_files_are_read_as_in_python_and_can_be_added_to():
    tree, texts = treebuild.load("daily"), [*UNDATED, *DATED]
    added = ["prime", "about", "zonal", "cigar", "rebut", "sissy", "humph", "awake"]
    expected = [in_python(tree, text) for text in texts]
    results = in_the_page(tree, texts + [f"{text}\n" + "\n".join(added) for text in texts])
    assert results[: len(texts)] == expected
    longer = [[*read["past"], *([None, word] for word in added)] for read in expected]
    assert [read.get("past") for read in results[len(texts) :]] == longer


def test_refusals_name_their_cause():
    causes = {
        "crane 01/02/2025\n": "line 1: 01/02/2025 could have the day or the month first",
        "crane 2025-01-02\nslate 2025-02-30\n": "line 2: 2025-02-30 is no date",
        "2025-01-02 crane slate\n": "line 1: crane or slate could be",
        "zzzzz\nqqqqq\n": "none of its words",
        '{"count": 3}': "no past answers",
        '["crane", "slate"\n': "broken JSON",
        "n,word\n1,crane\n2,\n3,slate\n": "line 3: no word in column 2",
        "crane\nse\ufffdor\n": "line 2: this is not UTF-8",
        "PK\x03\x04": "binary data",
    }
    results = in_the_page(treebuild.load("daily"), list(causes))
    for cause, result in zip(causes.values(), results, strict=True):
        assert cause in result["error"]
