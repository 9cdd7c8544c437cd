"""Large and damaged files: each is read within its memory, or refused with its cause."""

import json
import random
import string
import subprocess
import sys
import zlib
from datetime import date, timedelta
from itertools import cycle, islice, product
from pathlib import Path

import msgpack
import pytest
from conftest import SMALL, TREEBUILD, make_game
from test_word_files import Notes

import treebuild
from treebuild.game import builtin
from treebuild.tree.envelope import seal

linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs ulimit -v")


def within(megabytes, line):
    command = ["sh", "-c", f'ulimit -v {megabytes}000; exec "$@"', "-", *TREEBUILD, *line.split()]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def dictionary(size):
    rng = random.Random(0)
    return [*SMALL, *("".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(size))]


@linux
@pytest.mark.slow
@pytest.mark.parametrize(
    ("megabytes", "make"),
    [
        (400, lambda: "\n".join(dictionary(2_090_000))),
        (400, lambda: " ".join(islice(cycle(SMALL), 2_790_000))),
        (400, lambda: json.dumps([{"word": word, "n": 1} for word in dictionary(570_000)])),
        (300, lambda: f"export const WORDS = {dictionary(380_000)};"),
    ],
)
def test_a_large_list_is_read_in_little_memory(megabytes, make):
    Path("words").write_text(make())
    outcome = within(megabytes, "compile --answers words --length 5 --threads 1 --json")
    assert json.loads(outcome.stdout)["answers"] == len(SMALL)


@linux
@pytest.mark.parametrize("start", ["", "const words = "])
@pytest.mark.parametrize("bracket", ["[", "[\n", '{"a":'])
def test_endless_brackets(start, bracket):
    Path("words.js").write_text(start + bracket * (2_000_000 // len(bracket)))
    outcome = within(300, "compile --answers words.js")
    assert outcome.returncode == 2 and "words.js: it is nested too deeply" in outcome.stderr


@pytest.mark.slow
def test_a_huge_list_is_refused_before_it_is_taken_apart(cli, monkeypatch):
    Path("huge.txt").write_text("\n".join(map("".join, product("abcdefghij", repeat=6))))
    monkeypatch.setattr("treebuild.reading.wordfile.WordFile", None)
    for line in ("compile --answers", "compile --guesses", "rank --openers"):
        assert cli(f"{line} huge.txt").failed(2, "huge.txt", "limit is 65,535")


@pytest.mark.slow
def test_the_most_past_answers_may_have_a_header():
    days = (date(1340, 1, 1) + timedelta(n) for n in range(250_000))
    rows = (f"{day},{word}\n" for day, word in zip(days, cycle(builtin.words("nyt")), strict=False))
    Path("past").write_text("date,word\n" + "".join(rows))
    assert make_game({"history": "past"}, Notes()).odds.history["answers"] == 250_000


def edit(path, kind, change):
    record = msgpack.unpackb(Path(path).read_bytes())
    change(body := msgpack.unpackb(record["body"]))
    Path(path).write_bytes(seal(kind, record["version"], body))


@linux
@pytest.mark.parametrize(
    ("size", "cause"), [(200_000_000, "far larger than the file"), (2_000_000, "numbers of claims")]
)
def test_a_certificate_is_measured_before_it_is_checked(size, cause):
    treebuild.compile(answers=SMALL, certificate="c").save("t")
    edit("c", "certificate", lambda body: body["columns"].update(lefts=zlib.compress(bytes(size))))
    outcome = within(400, "verify t --certificate c")
    assert outcome.returncode == 2 and cause in outcome.stderr


def test_an_edited_tree_with_a_valid_checksum(cli, treeplay):
    rng, refused = random.Random(0), 0
    tree = treebuild.compile(answers=SMALL[:-3], guesses=SMALL, opener="crane")
    for _ in range(40):
        tree.save("t")

        def change(body):
            column = body["nodes"][rng.choice(["guess", "feedback", "wins"])]
            column[rng.randrange(len(column))] = rng.choice(column)

        edit("t", "tree", change)
        outcomes = [cli(f"{line} t") for line in ("sheet", "info", "export --format text")]
        outcomes += [treeplay(f"--tree t --json {row}") for row in tree.root.children]
        assert not any("failed with" in outcome.err for outcome in outcomes)
        refused += any("branches do not fit its words" in outcome.err for outcome in outcomes)
    assert refused


@pytest.mark.parametrize("text", ["[" * 100_000, '{"history": "\\ud800"}', '{"mode": 3}'])
def test_damaged_settings(text, monkeypatch):
    from treebuild.cli import settings

    monkeypatch.setattr(settings, "path", lambda: Path("treeplay.json"))
    Path("treeplay.json").write_text(text)
    with pytest.raises(treebuild.InputError, match=r"treeplay.json is damaged.*--forget"):
        settings.remembered()


def test_a_title_that_is_not_utf_8(cli):
    line = "export salet --format html -o page.html --title caf\udce9"
    assert cli(line).failed(2, "--title", "not UTF-8") and not Path("page.html").exists()
