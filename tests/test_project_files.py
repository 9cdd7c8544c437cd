"""Word lists as programs store them: source code, JSON, dictionaries and frequency tables."""

import json
import unicodedata
from pathlib import Path

import pytest
from conftest import make_game
from test_word_files import Notes, read

import treebuild
from treebuild import InputError

FRUIT = ("lemon", "mango", "peach")
ARRAY = '["lemon", "mango", "peach"]'


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "content",
    [
        f"const pool = {ARRAY};",
        f"module.exports = {ARRAY}",
        f"export default {ARRAY}",
        "export const POOL = [\n  'lemon',\n  'mango', // 'grape',\n  `peach`,\n]\n",
        f"import {{ a }} from 'other'\n/* ['grape'] */ export const W: string[] = {ARRAY} as const",
        f"const epoch = [2022, 0, 1], pool = new Set({ARRAY});\nlet n = pool[0] / 2;",
        f'const game = {{title: "Fruit", cap: 6, words: {ARRAY},}};',
        'var a=["\\u006cemon","m\\x61ngo","peac\\u{68}"];function f(){return a[0]}',
        '"""Fruit."""\nimport os\nWORDS: list[str] = [\n  "lemon",  # "grape"\n "mango", "peach",]',
        'WORDS = ("lemon", "mango", "peach")\nopen("ran", "w")\n',
        "WORDS = frozenset({'lemon', 'mango', 'peach'})\n",
        "['lemon', 'mango', 'peach']",
        """var q=/['"]/g,W=["lemon","mango","peach"];function f(a){return W.includes(a)}""",
        f"const game = {{ start: () => run('now'), words: new Set({ARRAY}) }};",
        f"def main():\n    words = {ARRAY}\n    print(words, sep=', ')\n",
        json.dumps({w: {"zh": "水果，甜"[: n + 2], "en": "a b"} for n, w in enumerate(FRUIT)}),
        '["lemon", "mango", "peach",]',
        f'{{"version": 2, "meta": {{"language": "en"}}, "words": {ARRAY},}}',
        json.dumps([{"id": n, "word": word, "hint": "a fruit"} for n, word in enumerate(FRUIT)]),
        "\n".join(json.dumps({"word": word, "n": 1}) for word in FRUIT),
        json.dumps({f"2030-01-0{n}": word for n, word in enumerate(FRUIT, 1)}),
        json.dumps([[word, 3] for word in FRUIT]),
        'export const words = ["lemon",\n /* "olive",\n // */\n "mango", /* ripe */ "peach"];',
        f"module.exports = {{ answers: {ARRAY} }};",
        f"const W = {ARRAY};\nexport const App = () => <p>{{W[0]}}</p>;",
        'word,clue\nlemon,"sour and\nsharp, yellow"\nmango,sweet\npeach,soft\n',
        "lemon\tsour fruit\nmango\tsweet fruit\npeach\tsoft\n",
        "lemon,fruit\nmango,fruit\npeach,fruit\n",
        "word,plural\nlemon,false\nmango,true\npeach,false\n",
        "| word | n |\n|---|---|\n| lemon | 1 |\n| mango | 5 |\n| peach | 2 |\n",
        "3\nlemon/SM\nmango/S po:noun\npeach\n",
        "1 lemon 50\n2 mango 40\n3 peach 30\n",
        "lemon\t50\tnoun\nmango\t40\tnoun\npeach\t30\tnoun\n",
    ],
)
def test_lists(content, length):
    assert read(content, length=length)[0].answers == FRUIT
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "content",
    [
        f'{{"secrets": {ARRAY}, "extra": ["grape"]}}',
        f'{{"en": {{"secrets": {ARRAY}, "extra": ["grape"]}}}}',
        f'const secrets = {ARRAY}, extra = ["grape"];',
        f"let secrets: Word[] = {ARRAY};\nconst extra = [...secrets, 'grape'];",
        f'secrets = {ARRAY}\nextra = ["grape"]\n',
        json.dumps([{"secrets": word, "extra": word[::-1]} for word in FRUIT]),
    ],
)
def test_a_key_chooses_among_lists(content, cli):
    with pytest.raises(InputError, match=r"secrets.*extra.*as in words.txt:\S*secrets"):
        read(content)
    assert make_game({"answers": "words.txt:secrets"}, Notes()).answers == FRUIT
    with pytest.raises(InputError, match=r"no list or column named 'other'.*secrets"):
        make_game({"answers": "words.txt:other"}, Notes())
    assert cli("compile --answers words.txt:secrets -o words.txt").failed(2, "would overwrite")
    assert read("crane\n", name="words.txt:secrets")[0].answers == ("crane",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('W = ["lemon", "mango"]\nW += ["peach"]\n', "computes or changes W"),
        ('W = ["lemon", "mango"]\nW.append("peach")\n', "computes or changes W"),
        ('W = ["lemon", "mango"]\nW.remove("mango")\n', "computes or changes W"),
        ('W = ["lemon", "mango"] + ["peach"]\n', "computes or changes W"),
        ('A = ["lemon", "mango"]\nW = A + ["peach"]\n', "could be in 'A' or 'W'"),
        ('const w = ["lemon", "mango"]; w.push("peach");', "computes or changes w"),
        ('const w = ["lemon", "mango"].concat(more);', "computes or changes w"),
        ('let w = ["lemon", "mango"]; w = [...w, "peach"];', "computes or changes w"),
        ("english,spanish\nlemon,limon\npeach,melón\n", "'english'.* or .*'spanish'"),
        ("answers,guesses\nlemon,crane\nmango,slate\n", "'answers'.* or .*'guesses'"),
        ("word,is_answer\nlemon,true\nxylyl,false\n", "'is_answer' says no"),
        ("fruit,hits\nlemon,3\nmango,4\n", "line 1.*could be a header"),
        ("10007,51234\n10009,40321\n", "'1' or '2'"),
    ],
)
def test_what_would_take_a_guess_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("head", ["prime,count", "number,count"])
def test_words_of_digits_beside_counts(head):
    content = f"{head}\n10007,51234\n10009,40321\n"
    assert read(content)[0].answers == ("10007", "10009")
    assert read(content, "weights")[0].weight_of == {"10007": 51234, "10009": 40321}


def test_a_key_may_be_a_columns_number_or_its_yes_and_no():
    Path("table").write_text("lemon,crane,yes\nmango,slate,no\n")
    assert make_game({"answers": "table:2"}, Notes()).answers == ("crane", "slate")
    Path("table").write_text("word,valid\nlemon,yes\nmango,no\n")
    assert make_game({"answers": "table:valid"}, Notes()).answers == ("lemon",)
    assert make_game({"answers": "table:word"}, Notes()).answers == ("lemon", "mango")


def test_rows_that_differ_in_another_column_add_up():
    rows = "word,pos,count\nlemon,noun,5\nlemon,adj,5\nmango,noun,3\nlemon,adj,5\n"
    assert read(rows, "weights")[0].weight_of == {"lemon": 10, "mango": 3}


def test_hunspell():
    assert read("3\nlemon/SM\n2nd/p\nmango/M\npeach\nRome/M\n", length=5)[0].answers == FRUIT
    content = "10006\n1st/p\nAaron/M\nbread/SM\ncat/S\ndog/M\nplant/DGS\nuntil\nzebras\n"
    for name in ("en.dic", "en.txt"):
        game, notes = read(content, name=name, length=5)
        assert game.answers == ("bread", "plant", "until") and "Hunspell" in notes


@pytest.mark.parametrize(
    "content",
    [
        "<list>\n<word>lemon</word>\n<word>mango</word>\n</list>\n",
        "bread/SM\ncat/S\nchair/SM\ndog/M\nuntil\n",
        'const words = "lemon mango peach".split(" ");',
        'const words = [...others, "lemon", "mango"];',
        "title\nслова\nдом\nкошки\nсобака\nокно\nwords\nindex\n",
        '["lemon", "mango"] ["peach"]',
    ],
)
def test_length_makes_no_list_of_an_unknown_file(content):
    with pytest.raises(InputError):
        read(content, length=5)
    with pytest.raises(InputError) as refusal:
        read(content)
    assert "--length 5" not in str(refusal.value)


def test_apostrophes_can_be_letters():
    words = ["'aka'", "'olu'", "ma'ka", "manka", "po'lu", "polku"]
    assert read("\n".join(words))[0].answers == tuple(words)


def test_a_skipped_first_line_says_how_to_keep_it():
    game, notes = read("words\nabout\ncrane\nslate\n")
    assert "words" not in game.answers and "move it below another word" in notes
    assert "words" in read("about\nwords\ncrane\nslate\n")[0].answers


@pytest.mark.parametrize(
    "content",
    [
        "word,usage,day\nlemon,4,\nmango,3,12\npeach,1,\n",
        "rank,word,pos,hits\n1,lemon,noun,4\n2,mango,noun,3\n3,peach,noun,1\n",
        "1\tlemon\t4\n2\tmango\t3\n3\tpeach\t1\n",
        "lemon 4 noun\nmango 3 noun\npeach 1 noun\n",
        '[{"word": "lemon", "n": 4}, {"word": "mango", "n": 3}, {"word": "peach", "n": 1}]',
        "export const odds = {lemon: 4, mango: 3, peach: 1,}",
    ],
)
def test_frequency_tables(content):
    assert read(content, "weights")[0].weight_of == {"lemon": 4, "mango": 3, "peach": 1}


def test_two_columns_of_numbers_need_a_choice():
    with pytest.raises(InputError, match=r"'books'.* or .*'films'"):
        read("word,books,films\nlemon,4,1\nmango,3,2\n", "weights")
    assert make_game({"weights": "words.txt:films"}, Notes()).odds.weights == (1, 2)


def test_spellings_that_compose_to_one_word_add_up():
    apart = unicodedata.normalize("NFD", "bären")
    game, _ = read(f"bären 2\n{apart} 2\ntisch 1\nbären 2\n", "weights")
    assert game.weight_of == {"bären": 4, "tisch": 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "words", ["кошка слово", "çğıöş üçşığ", "λόγος στάση", "一心一意 三心二意"]
)
def test_short_lists_in_any_unicode_encoding(words, encoding):
    assert read(words.replace(" ", "\n").encode(encoding))[0].answers == tuple(words.split())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("words", ["кошка\nслово", "一心一意\n三心二意"])
def test_utf_16_needs_its_mark_unless_the_first_letter_is_latin(words, encoding):
    with pytest.raises(InputError, match=r"Save it.* in UTF-8"):
        read(words.encode(encoding))


@pytest.mark.parametrize(
    ("text", "encoding"), [("bären\n", "cp1252"), ("кошка\nслово\n", "cp1251")]
)
def test_a_legacy_encoding_is_never_guessed(text, encoding):
    with pytest.raises(InputError, match="legacy encoding"):
        read(text.encode(encoding))


def test_drop_and_exclude(cli):
    Path("past.csv").write_text("date,word\n2024-01-01,crane\n2024-01-02,slate\n")
    line = "compile --answers small.txt --opener crane --json"
    result = cli(f"{line} --drop past.csv").json
    assert (result["answers"], result["guesses"]) == (11, 13)
    assert cli(f"{line} --drop past.csv --history past.csv").json["answers"] == 11
    assert cli(f"{line} --exclude past.csv").failed(2, "--exclude removed 'crane'", "--drop")
    assert cli(f"{line} --drop small.txt").failed(2, "--drop leaves no answers")
    game = make_game({"weights": "daily", "drop": ["CRANE"]}, Notes())
    assert "crane" in game.others and "crane" not in game.weight_of


@pytest.mark.parametrize(
    ("words", "guarded"),
    [
        (["1+2=3", "4-1=3", "=3+00", "'1+1'"], 4),
        (["false", "crane", "slate"], 1),
        (["किताब", "गुलाब", "मिलाप"], 0),
    ],
)
def test_our_csv_stays_text_and_reads_back(cli, words, guarded):
    Path("words.json").write_text(json.dumps(words))
    table = cli("rank --answers words.json --csv").out
    assert sum(line.startswith("'") for line in table.splitlines()) == guarded
    Path("ranked.csv").write_text(table, encoding="utf-8")
    assert cli("rank --answers words.json --openers ranked.csv --csv").out == table
    assert treebuild.compile(answers="ranked.csv", reporter=Notes()).game.answers == tuple(
        sorted(words)
    )
