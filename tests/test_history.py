"""Past answers: the files that people have, and the odds that come of them."""

import json
import random
from datetime import date, timedelta
from pathlib import Path

import pytest
from conftest import SAMPLES, SMALL, make_game
from test_word_files import Notes

import treebuild
from treebuild import InputError
from treebuild.game import builtin

WORDS = ["crane", "march", "slate", "grift", "crane", "today"]
PAST = [(date(2025, 4, 28) + timedelta(n), word) for n, word in enumerate(WORDS)]


def game_from(history, **options):
    notes = Notes()
    return make_game({"history": history, **options}, notes), " ".join(notes)


def lines(layout, past=PAST):
    return "".join(
        layout.format(d=day, w=word, W=word.upper(), n=1400 + n) + "\n"
        for n, (day, word) in enumerate(past)
    )


FILES = {
    "records": json.dumps({"results": [{"date": str(d), "number": 7, "word": w} for d, w in PAST]}),
    "map": json.dumps({str(day): word for day, word in PAST}),
    "pairs": json.dumps([[str(day), word] for day, word in PAST]),
    "csv": "date,word\n" + lines("{d},{w}"),
    "csv, word first": lines('"{w}";{n};{d:%d.%m.%Y}'),
    "csv with an editor": "Past answers\neditor,day,answer\n" + lines("terry,{d:%m/%d/%Y},{w}"),
    "pasted": lines("{W} {n} {d:%m/%d/%y}"),
    "pasted, newest first": "May 2025\n" + lines("{W}\t#{n}\t{d:%d/%m/%y}", PAST[::-1]),
    "month names": lines("Wordle {n}, {d:%B} {d.day}, {d:%Y}: {W}"),
    "numbers first": lines("#{n} {W} {d:%m/%d/%y}"),
    "a word like a month": lines("{d.day} {W} {d}"),
    "times": lines("{d} 00:00:00,{w}"),
    "pasted twice": lines("{d} {w}") * 2,
}


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_dated_files(text):
    Path("past").write_text(text)
    game, _ = game_from("past")
    assert game == game_from(PAST)[0] and game.odds.history == {"answers": 6, "last": "2025-05-03"}


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(WORDS),
        " ".join(sorted(WORDS)).upper(),
        json.dumps({"generated": "2025-05-04", "count": 5, "words": WORDS}),
    ],
)
def test_files_with_no_dates(text):
    Path("past").write_text(text)
    game, notes = game_from("past")
    assert game == game_from(set(WORDS))[0] and "5 past answers with no dates" in notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("crane 01/02/2025\n", "line 1.*day or the month"),
        ("crane 2025-01-02\nslate 2025-13-45\n", "line 2.*no date"),
        ("2025-01-02 crane slate\n", "line 1.*crane or slate"),
        ("zzzzz\nqqqqq\n", "none of its words"),
        ('{"count": 3}', "it has no answer"),
    ],
)
def test_refusals(text, message):
    Path("past").write_text(text)
    with pytest.raises(InputError, match=message):
        game_from("past")


def test_used_words_are_unlikely_but_solved_and_unknown_ones_noted():
    game, notes = game_from([*PAST, ("2025-05-04", "zzzzz")])
    assert "1 unknown word: 'zzzzz'" in notes and "grift" not in builtin.commonness()
    assert all(0 < game.weight_of[word] < game.weight_of["about"] for word in WORDS)
    assert len(game.words) == 14855


def test_the_model_follows_the_recent_answers():
    rng = random.Random(0)
    classic = rng.sample(builtin.words("nyt"), 2309)
    others = sorted(set(treebuild.load("daily").game.answers) - set(classic))

    def odds(words, kind):
        game, _ = game_from([(date(2020, 1, 1) + timedelta(n), w) for n, w in enumerate(words)])
        return sum(game.weight_of[word] for word in kind) / game.weight

    assert odds(classic[:1800], classic[1800:]) > 0.95
    assert 0.45 < odds(classic[:1800] + others[:45], others[45:]) < 0.55
    assert odds(classic, others) > 0.4 and odds(classic + others, classic) > 0
    early = classic[:1800] + classic[:10]
    assert odds(early, classic[10:400]) > 4 * odds(early, classic[1400:1790])


def test_any_game_and_command(cli):
    Path("past").write_text("date,word\n2024-01-01,crane\n2024-01-02,baste\n")
    game = "--answers small.txt --history past --json"
    made = cli(f"compile {game} -o t --never-lose --certificate c")
    assert made.json["history"] == {"answers": 2, "last": "2024-01-02"} and made.json["proven"]
    assert "after 2 past answers up to 2024-01-02" in cli("verify t --certificate c").out
    assert cli(f"rank {game}").json[0]["total"] == made.json["total"]
    assert cli(f"advise {game}").json["guesses"][0]["total"] == made.json["total"]
    assert cli(f"review shore baste {game}").json["won"]
    assert cli(f"compile {game} -o past").failed(2, "would overwrite")
    assert treebuild.load(SAMPLES / "tree-v2-history.msgpack").game == treebuild.load("t").game


def test_only_answers_from_before_the_day_are_past():
    days = [date.today() + timedelta(n) for n in (-1, 0, 1, 2)]
    past = list(zip(days, WORDS, strict=False))
    game, notes = game_from(past)
    assert game == game_from(past[:1])[0] and game.odds.history["last"] == str(days[0])
    assert f"left out 1 answer dated in the future, from {days[3]}" in notes
    assert game_from(past, date=days[3])[0].odds.history == {"answers": 3, "last": str(days[2])}
    assert game_from(past, date=days[0])[0].odds.history == {"answers": 0, "last": None}


@pytest.mark.slow
def test_every_command_takes_the_day(cli, treeplay):
    Path("past").write_text(lines("{d},{w}"))
    Path("before").write_text(lines("{d},{w}", PAST[:2]))
    small = "--answers small.txt --guesses nyt-all"
    for run, line in [
        (treeplay, "BBYBB"),
        (cli, "advise salet=YYBYY"),
        (cli, "sheet"),
        (cli, f"rank {small} --openers small.txt"),
        (cli, f"compile {small} --opener crane"),
    ]:
        dated, cut, whole = (
            json.dumps(run(f"{line} --json --history {more}").json).split('"seconds"')[0]
            for more in ("past --date 2025-04-30", "before", "past")
        )
        assert dated == cut != whole, line
        assert run(f"{line} --date 2025-04-30").failed(2, "--date goes with --history")
        assert run(f"{line} --history past --date tomorrow").failed(2, "tomorrow")


@pytest.mark.parametrize("age", [0, 1, 5])
def test_a_review_sees_the_odds_that_its_game_was_played_with(age):
    day = date.today() - timedelta(age)
    classic = random.Random(age).sample(sorted(set(builtin.words("nyt")) - {"prawn"}), 1900)
    past = [(day - timedelta(n), word) for n, word in enumerate(["prawn", *classic])]
    game = treebuild.play(history=past, date=day, reporter=Notes())
    while not game.won:
        game.enter(treebuild.feedback(game.guess, "prawn"))
    later = treebuild.review([word for word, _ in game.rows], history=past, reporter=Notes())
    assert (
        "prawn" not in game.used and later.moves == game.review().moves and later.verdict == "best"
    )


@pytest.mark.slow
@pytest.mark.parametrize("separator", ["\n", " ", '", "'])
def test_too_many_entries(separator):
    words = separator.join(["crane"] * 250_001)
    Path("past").write_text(f'["{words}"]' if '"' in separator else words)
    with pytest.raises(InputError, match="limit is 250,000"):
        game_from("past")


@pytest.mark.slow
@pytest.mark.parametrize("empty", ["\n", " \n", "# no\n"])
def test_empty_lines_do_not_count_towards_the_limit(empty):
    Path("past").write_text("crane\n" + empty * 600_000 + "slate\n")
    assert game_from("past")[0].odds.history["answers"] == 2


def test_the_first_word_takes_no_search():
    class Impatient(Notes):
        def progress(self, *_):
            raise KeyboardInterrupt

    game = treebuild.play(history=SMALL, reporter=Impatient())
    assert (game.guess, game.guarantee, game.worst) == ("salet", "kept", 6)


def test_the_backtest_uses_only_earlier_answers(script, monkeypatch, capsys):
    Path("past").write_text(lines("{d},{w}"))
    seen = []

    def compile(opener, history, **_):
        seen.append(len(history))
        return treebuild.load("daily")

    monkeypatch.setattr(treebuild, "compile", compile)
    monkeypatch.setattr("sys.argv", ["", "past", "--from", "2025-04-29", "--days", "2"])
    script("backtest").main()
    mean = sum(len(treebuild.load("daily").play(word)) for word in WORDS[1:]) / 5
    assert seen == [1, 3, 5] and f"mean {mean:.3f}" in capsys.readouterr().out


def test_the_backtest_plays_as_the_player_does(script, monkeypatch, capsys, treeplay):
    Path("past").write_text(lines("{d},{w}"))
    means = [
        sum(
            len(treeplay(f"--json --answer {w} {more.format(d)}").json["rows"]) for d, w in PAST[4:]
        )
        / 2
        for more in ("--history past --date {}", "")
    ]
    monkeypatch.setattr("sys.argv", ["", "past", "--from", "2025-05-02", "--player"])
    script("backtest").main()
    printed = capsys.readouterr().out
    assert f"answers: mean {means[0]:.3f}" in printed and f"without: mean {means[1]:.3f}" in printed


@pytest.mark.parametrize("text", ["", "# mine\n", "date,word\n"])
def test_a_history_may_start_empty(text):
    Path("past").write_text(text)
    assert game_from("past")[0].odds.history == {"answers": 0, "last": None}
