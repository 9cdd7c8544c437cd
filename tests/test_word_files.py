"""Word and weight files as people save them."""

import json
import unicodedata
from pathlib import Path

import pytest
from conftest import TREEBUILD, make_game, spawn

from treebuild import InputError, Reporter

WORDS = ["abend", "bären", "gefäß", "hören", "horen", "tisch"]
WEIGHTS = dict(zip(WORDS, ["1.5", "2", "0.25", "12000000000", "7", "1"], strict=True))
LINES = "\n".join(WORDS) + "\n"


class Notes(Reporter, list):
    def note(self, text):
        self.append(text)


def read(content, role="answers", name="words.txt", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    notes = Notes()
    return make_game({role: name, **options}, notes), " ".join(notes)


def table(separator, header="", quote="", decimal="."):
    rows = (f"{quote}{w}{quote}{separator}{n.replace('.', decimal)}\n" for w, n in WEIGHTS.items())
    return header + "".join(rows)


def upper(text):
    return text.replace("ß", "ẞ").upper()


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be, no mark": lambda text: text.encode("utf-16-be"),
    "upper": upper,
    "title": str.title,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "comments": lambda text: "# mine, all mine\n\n" + text.replace("\n", " \u00a0# so\n\n  "),
    "twice": lambda text: text + upper(text),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_encodings_and_habits(save):
    clean = make_game({"answers": WORDS}, Notes())
    assert read(save(LINES)) == (clean, "")
    assert read(save(LINES), "guesses", answers=WORDS[:1])[0].words == clean.words
    assert read(save(table(" ")), "weights") == (make_game({"weights": WEIGHTS}, Notes()), "")


@pytest.mark.parametrize(
    ("content", "note"),
    [
        *((separator.join(WORDS), "") for separator in (",", ", ", ";", "\t", " ", ",\n")),
        (" ".join(WORDS[:3]) + "\n" + ",".join(WORDS[3:]), ""),
        (", ".join(f'"{word}"' for word in WORDS), ""),
        ("\n".join(f"'{word}'," for word in WORDS), ""),
        (json.dumps(WORDS, indent=1), ""),
        (json.dumps({"words": WORDS}), ""),
        ("word\n" + LINES, "line 1: skipped 'word'"),
        ("Words\n" + LINES, "skipped 'Words'"),
        ("My German list\n\nword\n" + LINES, "line 3: skipped"),
        ("Daily words\n" + LINES, "skipped 'Daily words'"),
        ("Liste 2026;;\nwords\n" + LINES, "skipped 'words'"),
        (table(",", "word,count\n"), "the column 'word'"),
        (table(";", "sep=;\nTitle;\nword;count\n", decimal=","), "the column 'word'"),
        (table(" "), "column '1'"),
        ("Daily words\n" + ",".join(WORDS), "skipped 'Daily words'"),
        ("12972\n" + LINES, "skipped '12972'"),
        ("Words\n=====\n" + LINES, "skipped 'Words'"),
        (LINES.replace("tisch", "-----\ntisch"), ""),
        ("".join(f"2022-01-0{i} {w}\n" for i, w in enumerate(WORDS)), "column '2'"),
        ("".join(f"- {w}\n" for w in WORDS), "column '2'"),
        ("name,word\n" + "".join(f"alice,{w}\n" for w in WORDS), "column 'word'"),
        ("id,word,note\n" + "".join(f'{i},{w},"a, b"\n' for i, w in enumerate(WORDS)), "'word'"),
    ],
)
def test_list_layouts(content, note):
    game, notes = read(content)
    assert game.answers == tuple(sorted(WORDS))
    assert note in notes and bool(note) == bool(notes)


@pytest.mark.parametrize(
    "content",
    [
        table("\t"),
        table(", "),
        table(": "),
        "Word counts\n" + table(" "),
        "n,word,count\n" + "".join(f"1,{w},{n}\n" for w, n in WEIGHTS.items()),
        table(",") + "Total,12000000011.75\n",
        table(",", quote='"'),
        table(",", "word,weight\n"),
        table(",", "words,count\n"),
        table(";", "Häufigkeiten 2026\nWort;Anzahl\n", decimal=","),
        table(" ", decimal=","),
        table(";", decimal=",").replace("12000000000", "12.000.000.000"),
        table(",").replace("12000000000", '"12,000,000,000"'),
        table(" ").replace("12000000000", "1.2e10"),
        "rank,count,word\n" + "".join(f"1,{n},{w}\n" for w, n in WEIGHTS.items()),
        "".join(f"  {n} {w}\n" for w, n in WEIGHTS.items()),
        json.dumps({word: float(weight) for word, weight in WEIGHTS.items()}),
    ],
)
def test_weight_layouts(content):
    game, _ = read(content, "weights")
    assert game == make_game({"weights": WEIGHTS}, Notes())
    assert (game.weight_of["abend"], game.odds.exponent) == (150, -2)


def test_a_header_that_could_be_a_word():
    assert "words" not in read("words\nabout\ncrane\nslate\n")[0].answers
    assert "words" not in read("words\nslate\nabout\n", name="list.csv")[0].answers
    assert "guess" in read("guess\nhello\nslate\nworld\n")[0].answers
    with pytest.raises(InputError, match=r"words.txt, line 1: 'words' could be a header.*#"):
        read("words\nslate\nabout\n")


@pytest.mark.parametrize(
    ("role", "content", "message"),
    [
        ("answers", "# nothing\n", "no words"),
        ("answers", "crane\nslate\ncat\n", "line 3: 'cat' has 3 letters.*`length=5`"),
        ("answers", "cran\nslate\nabout\n", "line 1: 'cran'"),
        ("answers", "crane\nbären\n".encode("latin-1"), "line 2.*legacy encoding.*UTF-8"),
        ("answers", b"PK\x03\x04\x00\x00\xff\xfe" * 9, "binary"),
        ("answers", "word\nmy cat\nslate\nabout\n", "line 2"),
        ("answers", "a\nb\n", "2 to 10 letters"),
        ("answers", "abcdefghijk\n", "2 to 10 letters"),
        ("answers", '["crane",\n "slate"', "line 2: broken JSON"),
        ("answers", '{"a": {}}', "array of words"),
        ("answers", "Fruit\nlemon\nmango\n", "line 1: 'Fruit' could be a header"),
        ("answers", 'word,clue\nlemon,"sour\nmango,sweet\n', "line 2: a quote opens"),
        ("answers", "ab#de\n#bcde\n", "line 2: #bcde could be a comment or a word"),
        pytest.param(
            "answers", " ".join(map(str, range(10**4, 10**5))), "limit is 65,535", id="many"
        ),
        pytest.param("answers", b"crane\n" * 3_000_000, "limit of 16 MB", id="huge"),
        ("weights", "crane 1\nslate -2\n", "line 2.*'slate' is negative"),
        ("weights", "crane lots\nslate 2\n", "line 1.*'crane' is 'lots'"),
        ("weights", "crane 1\nslate nan\n", "line 2.*not a number"),
        ("weights", "crane 1\nslate 1e999999999\n", "line 2.*limits"),
        ("weights", "crane\nslate 2\n", "line 1: 'crane' has no weight"),
        ("weights", "crane 1\ncrane 2\n", "line 2.*different weight"),
        ("weights", "crane,1\nslate,0,5\n", "line 2.*semicolons"),
        ("weights", "crane 1,234\nslate 20\n", "line 1.*decimal or a number of thousands"),
        ("weights", "crane,0,5\nslate,4\nabout,2\n", "line 1.*semicolons"),
        ("weights", "word,count\ncrane,1,234\nslate,1\nabout,2\n", "line 2"),
        ("weights", "rank,word\n1,crane\n2,slate\n", "no column holds weights"),
        ("answers", "baste hast\npaste taste\nwaste twerp\n", "'1' or '2'"),
        ("answers", "baste hast\npaste taste waste\n", "line 1: 'hast'"),
        ("answers", "baste.\npaste.\n", "punctuation"),
        ("weights", "crane 0\nslate 0\n", "every weight is 0"),
        ("weights", '{"crane": true}', "not a number"),
    ],
)
def test_refusals(role, content, message):
    with pytest.raises(InputError, match=message):
        read(content, role)


def test_case_keeps_lengths_and_letters_apart():
    turkish, _ = read("İNCİR\nKIRIK\nKİRİK\n")
    assert turkish.answers == ("incir", "kirik", "kırık")
    assert turkish.spell("KIRIK") == "kırık"
    assert read("KIRIK\nLIGHT\n")[0].answers == ("kirik", "light")
    assert read("ΛΟΓΟΣ\nΣΤΑΣΗ\n", fold="ς=σ")[0].answers == ("λογοσ", "σταση")


def test_folding_merges_words_and_adds_their_weights():
    game, _ = read(table(" "), "weights", fold="Ö=o,ä=a")
    assert game.answers == ("abend", "baren", "gefaß", "horen", "tisch")
    assert game.total(game.weight_of["horen"]) == 12_000_000_007
    assert game.accepted("HÖREN") == "horen"
    with pytest.raises(InputError, match="single letters"):
        read(LINES, fold="ß=ss")


def test_a_dictionary_says_what_it_skipped():
    game, notes = read("A\nAaron\na\nabout\ncan't\ncat\ncrane\néclat\nzebras\n", length=5)
    assert game.answers == ("about", "crane", "éclat")
    assert "1 with apostrophes" in notes and "1 capitalised" in notes and "4 of other" in notes


def test_nouns_may_keep_their_capitals(cli):
    german = "Abend\nab\naber\ngehen\nHaus\nlesen\nTisch\nzu\n"
    game, notes = read(german, length=5)
    assert (
        game.answers == ("gehen", "lesen")
        and "2 capitalised" in notes
        and "`keep_capitals`" in notes
    )
    game, notes = read(german, length=5, keep_capitals=True)
    assert game.answers == ("abend", "gehen", "lesen", "tisch") and "capital" not in notes
    assert cli("compile --answers words.txt --length 5 --keep-capitals --json").json["answers"] == 4
    assert cli("compile --keep-capitals").failed(2, "goes with --length")


@pytest.mark.parametrize("role", ["exclude", "drop", "give_up"])
def test_words_that_were_not_found_are_named(role):
    known = "aahed" if role == "give_up" else "crane"
    _, notes = read(f"{known}\nox\ncrnae\n", role, never_lose=True)
    assert notes == f"`{role}`: not in the lists, and so ignored: crnae, ox"


def test_weights_and_answers_together():
    game, notes = read("crane 0\nslate 3\nother 1\n", "weights", answers=["crane", "slate"])
    assert game.weight_of == {"crane": 0, "slate": 3} and "ignored the weights of 1 word" in notes
    assert read("crane 0\nslate 3\n", "weights")[0].answers == ("slate",)
    with pytest.raises(InputError, match="no weight for about"):
        read("crane 1\n", "weights", answers=["about", "crane"])


def test_rounding_is_reported():
    game, notes = read("crane 0.12345678901234567890\nslate 1e-30\n", "weights")
    assert game.odds.weights == (123456789012346, 1) and "rounded to multiples of 1e-15" in notes


def test_exclude_takes_words_from_both_lists():
    game, _ = read("CRANE, salet\ncat\ndog\nfox\n", "exclude")
    assert (len(game.answers), len(game.words)) == (2308, 14853)


def test_standard_input():
    outcome = spawn([*TREEBUILD, "compile", "--answers", "-", "--json"], LINES.encode("utf-16"))
    assert outcome.json["answers"] == len(WORDS)
