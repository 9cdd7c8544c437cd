"""Files of past answers, as Python and JavaScript read them, and what the core makes of them."""

import json
import random
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from browser import program
from conftest import ROOT, SMALL, make_game, spawn
from test_history import FILES, PAST, WORDS, lines
from test_word_files import Notes

import treebuild
from treebuild.choosing.today import Past
from treebuild.core import Core
from treebuild.game import builtin
from treebuild.reading.history import read_history
from treebuild.web.export import data

UNDATED = [
    "\n".join(WORDS),
    "\ufeff" + "\r\n".join(WORDS),
    " ".join(WORDS).upper(),
    "Words used until 2025-05-04\n" + lines("{w}"),
    "words\n" + "\n".join(sorted(WORDS)),
    "Past answers\n=====\n" + lines("{W}"),
    lines("{n}. {w}"),
    lines("Wordle #{n}: {W}"),
    lines("Answer: {w}"),
    "sep=;\nnumber;answer;editor\n" + lines('{n};"{w}";terry'),
    "word,tries\n" + lines("{w},3") + "total,18\n",
    "```json\n" + json.dumps(WORDS, indent=1) + "\n```",
    json.dumps({"generated": "2025-05-04", "count": 5, "words": [*WORDS, "zzzzz"]}, indent=1),
    "word\n" + lines("{w}"),
    lines("{n},{w},terry"),
    lines("- {w} # from the archive"),
    "n word editor\n" + lines("{n} {w} terry"),
    lines("{d:%B} {d.day}: {W}"),
    "April 2025\n" + lines("{d.day}. {W}").replace("1. ", "May 2025\n1. "),
    lines("Round {n}: {w}"),
    lines("{d:%b}. {d:%d} {n} {W}").replace("Apr. 28", "Today"),
    lines("<li>{W}</li>"),
    "date,word\n" + lines("{d:%b} {d.day},{w}"),
    "id,word\n" + lines("4{n},{w}"),
    json.dumps({"2024": WORDS[:2], "2025": WORDS[2:]}),
    json.dumps([{"mot": word} for word in WORDS]),
    "[\n // mine\n" + lines(" '{w}',") + "]",
]
DATED = [
    *FILES.values(),
    lines("{w} {d:%d-%b-%y}"),
    lines('"{d:%B} {d.day}, {d:%Y}",{w}'),
    lines("{d}T06:30:00Z: “{w}”"),
    lines("{d.day}th {d:%B %Y} | {w}") + "Next page\nAbout us\n",
    "date,guess,solution\n" + lines("{d},raise,{w}").replace("raise", "adieu", 3),
    "date,word,won\n" + lines("{d},{w},true").replace("true", "false", 1),
    "date,word,note\n" + lines('{d},{w},"tough,\nabout right"'),
    "date,word\n" + lines("{d:%Y%m%d},{w}"),
    "date,word\n" + lines("{d:%y-%m-%d},{w}"),
    "".join(f"{(day - date(1899, 12, 30)).days};{word}\n" for day, word in PAST),
    json.dumps([{"word": w, "time": (d - date(1970, 1, 1)).days * 86400 + 600} for d, w in PAST]),
    json.dumps([{"w": w, "t": (d - date(1970, 1, 1)).days * 86400000} for d, w in PAST]),
    json.dumps([{"day": str(day), "target": word, "tries": ["about"]} for day, word in PAST]),
    json.dumps({w: [str(d) for d, other in PAST if other == w] for w in WORDS}),
    json.dumps({"date": [str(day) for day, _ in PAST], "word": WORDS}),
    "\n".join(json.dumps({"date": str(day), "word": word}) for day, word in PAST),
    "Past answers until 2025-05-05\n" + lines("{d} {w}"),
    "| Date | # | Word |\n|---|---|---|\n" + lines("| {d} | {n} | **{W}** |"),
    lines("{W} {n} {d:%m/%d/%y}").replace("25\n", "25@\n", 1),
    json.dumps({w: [[7, f"{d:%m/%d/%y}"] for d, other in PAST if other == w] for w in WORDS}),
    json.dumps([{"day": str(d), "guesses": ["about", w], "solution": w} for d, w in PAST]),
    "date,n,word\n" + lines("{d},#N/A,{w}"),
    json.dumps([{"puzzle": {"date": str(day)}, "answer": word} for day, word in PAST]),
    lines("Today's answer, {d:%A, %B %d, %Y}, is {W}."),
]


ADDED = ["prime", "about", "zonal", "cigar", "rebut", "sissy", "humph", "awake"]
CAUSES = {
    "crane 01/02/2025\n": "line 1: 01/02/2025 could have the day or the month first",
    "crane 2025-01-02\nslate 2025-02-30\n": "line 2: 2025-02-30 is no date",
    "2025-01-02 crane slate\n": "line 1: crane or slate could be",
    "zzzzz\nqqqqq\n": "none of its words",
    "date,word\n2025-01-02,\n": "line 2: it has no answer",
    "12345": "line 1: it has no answer",
    '{"count": 3}': "it has no answer",
    '{"past": ["crane"], "remaining": ["slate"]}': "could be in 'past' or 'remaining'",
    '{"past": [], "remaining": ["slate"]}': "could be in 'remaining' or 'past'",
    "date,first,last\n2025-01-02,crane,slate\n": "could be in 'first' or 'last'",
    "word,used\ncrane,true\nslate,false\n": "the column 'used' says no",
    "word,times_used\ncrane,2\nslate,0\n": "the column 'times_used' says no",
    "word,date\ncrane,2025-01-02\nslate,\n": "line 3: slate is on a line unlike the others",
    "2025-01-02: `CRANE` `SLATE` in two\n": "line 1: CRANE or SLATE could be",
    "2025-01-02 crane\n2025-01-03 about\nyesterday slate\n": "line 3: slate is on a line unlike",
    "crane\nslate\nthese were tough\n": "line 3: these or tough could be",
    "date,word\n2 März 2025,crane\n": "line 2: 2 März 2025 is no date",
    "25-01-02 crane\n": "could have the",
    'date,word\n2025-01-02,"crane\n': "line 2: a quote opens",
    '["crane", "slate"\n': "broken JSON",
    "2025-01-02\ncrane\n2025-01-03\nslate\n": "Put each on a line, with its date",
    '{"2025-01-02": ["slate", "crane"]}': "could be in '1' or '2'",
    '{"crane": 1, "slate"}': "broken JSON",
    "crane\nse\ufffdor\n": "line 2: ",
    "PK\x03\x04": "binary data",
}


def saved(text):
    Path("past").write_bytes(text.encode())
    return "past"


@pytest.fixture(scope="module")
def core():
    return Core(treebuild.load("daily").game)


@pytest.mark.parametrize("text", UNDATED + DATED)
def test_files_are_read_and_can_be_added_to(core, text):
    dated = [(str(day), word) for day, word in PAST]
    expected = dated if text in DATED else [(None, word) for word in dict.fromkeys(WORDS)]
    added = [(None, word) for word in ADDED]
    for source, wanted in ((text, expected), ("\n".join([text, *ADDED]), expected + added)):
        assert sorted(read_history(saved(source), core), key=str) == sorted(wanted, key=str)


@pytest.mark.parametrize(("text", "cause"), CAUSES.items())
def test_refusals_name_their_cause(core, text, cause):
    with pytest.raises(treebuild.InputError, match=cause):
        read_history(saved(text), core)


SCRIPTS = [
    "const used = [{ at: new Date('x'), word: 'lemon' }, { at: new Date('x'), word: 'mango' }]",
    'export const used: string[] = [\n  "lemon", // "grape"\n  `mango`,\n] as const;',
    "# Mine.\nUSED = ('lemon', 'mango')\n",
    'module.exports = { title: "Fruit", used: new Set(["lemon", "mango"]) };',
    '{"count": 2, "meta": {"title": "Fruit"}, "used": ["lemon", "mango"]}',
    '{"lemon": {"first_seen": 1}, "mango": {"first_seen": 2}}',
]


@pytest.mark.parametrize("text", SCRIPTS)
def test_scripts_and_maps_by_word(core, text):
    assert read_history(saved(text), core) == [(None, "lemon"), (None, "mango")]


@pytest.mark.parametrize(
    "layout", ["{w};{d:%B} {d.day}, {d:%Y}", "Wordle {n}, {d}: {W}", "{d},{w}"]
)
@pytest.mark.parametrize(
    "words", [["value", "crane", "guess"], ["crane", "guess", "entry", "title"]]
)
def test_an_answer_may_be_a_headings_word(core, layout, words):
    past = [(day, word) for (day, _), word in zip(PAST, words, strict=False)]
    assert read_history(saved(lines(layout, past)), core) == [(str(d), w) for d, w in past]


SAVED = '{"day": "2026-10-14", "guesses": ["slate", "mound"], "solution": "mound", "status": "won"}'


def test_a_saved_game_has_one_answer(core):
    assert read_history(saved(SAVED), core) == [("2026-10-14", "mound")]


def test_a_key_names_the_column(core):
    assert read_history(saved("mine,word\ncrane,slate\n") + ":mine", core) == [(None, "crane")]
    with pytest.raises(treebuild.InputError, match="no list or column named 'yours'"):
        read_history("past:yours", core)


def test_damaged_files_are_read_or_refused(core):
    rng, refused = random.Random(0), 0
    marks = ["", *'\n," #1-[]:\t|é', "{}", "[]", "march ", "word", "true", "\n---\n", "total,3\n"]
    for _ in range(400):
        text = rng.choice([*UNDATED, *DATED, *SCRIPTS, *CAUSES])
        for at in rng.choices(range(len(text)), k=rng.randint(1, 4)):
            text = text[:at] + rng.choice(marks) + text[at + rng.choice([0, 1, 5, 400]) :]
        role = rng.choice(["history", "answers", "weights"])
        try:
            if role == "history":
                words = [word for _, word in read_history(saved(text), core)]
            else:
                words = make_game({role: saved(text)}, Notes()).answers
            assert all(w.replace('"', "") in text.lower().replace('"', "") for w in words), text
        except treebuild.InputError:
            refused += 1
    assert 0 < refused < 400


def made_up(rng, words):
    """A history with repeats and unknown words, and dates on all, some or none of its lines."""
    drawn = rng.choices([*words, "qqqqq"], k=rng.choice([1, 3, len(words) // 4, len(words)]))
    dated = rng.choice([0, len(drawn), len(drawn), len(drawn) * 3 // 4])
    days = [f"{date(2021, 1, 1) + timedelta(n)}," if n < dated else "" for n in range(len(drawn))]
    return "".join(f"{day}{word}\n" for day, word in zip(days, [words[0], *drawn], strict=False))


TODAY = """
import { readFileSync } from "node:fs";
import { readTrees } from "./tree.js";
import { SyncCore } from "./sync_core.js";

const { data, texts } = JSON.parse(readFileSync(0, "utf8"));
const [[{ game }], core] = [readTrees(data), await SyncCore.load(data)];
console.log(JSON.stringify(texts.map((text) => {
  try {
    const { rules } = core.today(game, core.past(game, text)), { notes } = core;
    return [rules.answers, rules.weights, rules.history, notes.sort()];
  } catch (error) {
    return error.message;
  }
})));
"""


def in_javascript(tree, texts):
    shutil.copytree(ROOT / "treebuild/web/lib", "lib")
    Path("lib/package.json").write_text('{"type": "module"}')
    Path("lib/run.js").write_text(TODAY)
    given = {"data": data([("tree", tree)], [tree.root]), "texts": texts}
    return spawn([program("node"), "lib/run.js"], json.dumps(given).encode()).json


def in_python(tree, text):
    Path("past answers").write_bytes(text.encode())
    game = Past(Core(tree.game, reporter=(notes := Notes())), "past answers").take_odds()
    return [list(game.answers), list(game.odds.weights), game.odds.history, sorted(notes)]


@pytest.mark.slow
def test_javascript_gets_the_same_daily_odds():
    rng, tree = random.Random(0), treebuild.load("daily")
    words = ["crane", *builtin.words("nyt"), *rng.sample(tree.game.words, 200)]
    texts = ["", SAVED, *SCRIPTS, *UNDATED, *DATED, *(made_up(rng, words) for _ in range(6))]
    texts += ["\n".join([text, *ADDED]) for text in UNDATED + DATED]
    assert in_javascript(tree, texts) == [in_python(tree, text) for text in texts]


def test_javascript_gets_the_same_odds_in_another_game():
    rng, answers = random.Random(1), [*SMALL[:-3], "señor"]
    weights = {word: rng.choice([0, 0.5, 3, 40]) for word in answers}
    tree = treebuild.compile(answers=answers, guesses=SMALL, weights=weights, fold="ñ=n")
    texts = ["SEÑOR\n", "\n".join(answers), *(made_up(rng, SMALL) for _ in range(60))]
    assert in_javascript(tree, texts) == [in_python(tree, text) for text in texts]


def test_javascript_refuses_the_same_files():
    errors = in_javascript(treebuild.load("daily"), list(CAUSES))
    assert all(cause in error for cause, error in zip(CAUSES.values(), errors, strict=True))
