"""Games whose feedback is only counts, through the commands, the player and their files."""

import io
import json
import shutil
import zlib
from itertools import product
from pathlib import Path

import msgpack
import pytest
from brute import counts
from conftest import SAMPLES, SMALL, TREEBUILD, at_a_terminal, once_at_a_terminal

import treebuild
from treebuild import InputError
from treebuild.tree.file import shipped

SMALL_CODES = "--answers mastermind-3x4"


@pytest.fixture(scope="module")
def compiled():
    return treebuild.compile(answers="mastermind")


@pytest.fixture
def mastermind(compiled):
    compiled.save("mm.msgpack")
    return compiled


@pytest.mark.parametrize(
    ("answers", "opener", "total"),
    [
        ("mastermind", "1123", 5625),
        ("mastermind-4x7", "1123", 11228),
        ("mastermind-5x5", "11223", 13496),
        pytest.param("bulls-and-cows", "0123", 26274, marks=pytest.mark.slow),
        pytest.param("mastermind-4x8", "1234", 20471, marks=pytest.mark.slow),
    ],
)
def test_the_known_optima(cli, answers, opener, total):
    found = cli(f"compile --answers {answers} --json").json
    assert (found["opener"], found["total"], found["best_opener_proven"]) == (opener, total, True)
    assert (found["feedback"], found["max_guesses"]) == ("counts", 10)
    checked = cli(f"verify {opener} --answers {answers} --json").json
    assert (checked["feedback"], checked["lists"]["answers"]) == ("counts", answers)


def test_mastermind_within_five_guesses_costs_one_more():
    """As Koyama and Lai found."""
    assert treebuild.compile(answers="mastermind", max_guesses=5).total == 5626
    assert treebuild.compile(answers="mastermind", objective="worst").total == 5626


def test_feedback():
    assert treebuild.feedback("1123", "2131", feedback="counts") == "GYYY"
    words = ["".join(code) for code in product("123", repeat=4)]
    for guess, answer in product(words, words):
        assert treebuild.feedback(guess, answer, feedback="counts") == counts(guess, answer)
    with pytest.raises(InputError, match="colours or counts"):
        treebuild.feedback("1123", "2131", feedback="pegs")


@pytest.mark.parametrize("row", ["GYYB", "BYGY", "1+2", "1 + 2", "0112", "🟨🟩⬛🟨", [1, 0, 1, 2]])
def test_feedback_in_any_order_or_as_numbers(mastermind, treeplay, cli, row):
    guess = mastermind.root.children["GYYB"].guess
    assert mastermind.guess([row]) == guess
    player = treebuild.play(mastermind, rows=[("1123", row)])
    assert (player.rows, player.guess, player.on_tree) == ([("1123", "GYYB")], guess, True)
    if isinstance(row, str):
        for move in (row, f"1123={row}", f"1123 {row}"):
            assert treeplay("--tree mm", move).out == f"{guess}\n"
        assert cli("advise --tree mm --json", f"1123={row}").json["guesses"][0]["guess"] == guess


@pytest.mark.parametrize(
    ("row", "phrase"),
    [("3+2", "more than the 4"), ("3+1", "no word fits"), ("1234", "1234=1+1")]
    + [(row, "as 1+1") for row in ("12", "BBW", "1G2Y", "⬛⬛⬜⬜", "BB--", "1/2")],
)
def test_feedback_that_cannot_be(mastermind, treeplay, row, phrase):
    assert (
        phrase in (outcome := treeplay("--tree mm", row)).err and outcome.code and not outcome.out
    )


def test_a_code_that_looks_like_colours(mastermind, treeplay):
    assert treeplay("--tree mm 1122 0+1").out == treeplay("--tree mm 1122=YBBB").out != ""
    assert treeplay("--tree mm 1 + 2").out == treeplay("--tree mm GYYB").out
    assert treeplay("--tree mm 2211").out == treeplay("--tree mm 2+2").out
    screens = at_a_terminal(["1122\n", "1122 0+1\n", "quit\n"], "--tree", "mm")[1]
    assert "as in 1122 1+1" in screens[1] and "1 1122 YBBB" in screens[2]


def test_a_row_that_clashes_is_named_and_no_tile_is(mastermind, treeplay):
    said = treeplay("--tree mm 1111=0+0 2222=0+0 1122=1+0").err
    assert "One of these rows may be wrong" in said and "guess 3: 1122=BBBB fits" in said


def test_a_word_with_a_plus_sign_stays_a_word():
    tree = treebuild.compile(answers=["1+2", "2+1", "1+1", "3+1"], feedback="counts")
    player = treebuild.play(tree, rows=["1+2=GYY"])
    assert (player.rows, player.candidates) == ([("1+2", "GYY")], ["2+1"])


def test_every_code_is_played_by_lookup_and_off_the_tree(mastermind):
    assert sum(len(mastermind.play(code)) for code in mastermind.answers) == 5625
    spent = 0
    small = treebuild.compile(answers="mastermind-3x5")
    for code in small.answers:
        player = treebuild.play(small, opener="111")
        while not player.won:
            player.enter(counts(player.guess, code))
            assert all(counts(g, w) == row for g, row in player.rows for w in player.candidates)
        spent += len(player.rows)
    assert spent == treebuild.compile("111", answers="mastermind-3x5").total


def test_a_bot(mastermind, treeplay, monkeypatch):
    guesses = mastermind.play("6543")
    rows = [counts(guess, "6543") for guess in guesses]
    lines = "".join(f"{row.count('G')}+{row.count('Y')}\n" for row in rows)
    monkeypatch.setattr("sys.stdin", io.StringIO(lines))
    assert treeplay("--tree mm").out.split() == guesses


def test_at_a_terminal_no_tile_is_painted(mastermind, treeplay):
    assert treeplay("--mode hard --remember").code == 0  # It does not fit this game.
    code, screens = at_a_terminal(["1+2\n", "help\n", "fix 1 0+2\n", "quit\n"], "--tree", "mm")
    assert code == 0 and "as in 1+1" in screens[0] and "Left out" in screens[0]
    assert "1 1123 GYYB" in screens[1] and "1+2" in screens[2] and "1 1123 YYBB" in screens[3]
    assert "review" not in "".join(screens)
    assert once_at_a_terminal(*TREEBUILD, "advise", *SMALL_CODES.split()).code == 0


def test_rank_and_advise_agree_with_compile(cli):
    rows = cli(f"rank {SMALL_CODES} --all --json").json
    totals = {row["opener"]: row["total"] for row in rows}
    assert len(totals) == 64 and rows[0]["total"] == 206
    for opener in ("444", "343", "421"):
        assert treebuild.compile(opener, answers="mastermind-3x4").total == totals[opener]
    advised = cli(f"advise {SMALL_CODES} --top 64 --json").json["guesses"]
    assert {row["guess"]: row["total"] for row in advised} == totals
    better = sum(total < totals["421"] for total in totals.values())
    assert cli(f"rank {SMALL_CODES} --place 421 --json").json["place"] == better + 1
    assert cli(f"compare {SMALL_CODES} --strategies optimal --json").json[0]["mean"] == 206 / 64


def test_the_tables_for_colours_are_not_looked_up(cli):
    line = "rank --feedback counts --place salet --time-limit 0.2 --json"
    assert not cli(line).json["looked_up"]


@pytest.mark.parametrize("kind", ["lines", "json", "text"])
def test_export_and_import(mastermind, cli, kind):
    assert cli(f"export mm --format {kind} -o mm.txt").code == 0
    assert cli("import mm.txt --answers mastermind -o back --json").json["total"] == 5625
    assert cli("diff mm back --json").json["same"] == 1296
    if kind != "lines":  # That has no feedback in it.
        assert cli("import mm.txt --answers mastermind --feedback colours -o no").code == 1
    assert '[label="GYYB"]' in cli("export mm --format dot --depth 2").out


def test_words_with_counts(cli):
    found = cli("compile --answers small.txt --feedback counts -o counted --json").json
    assert found["max_guesses"] == 6 and "counts for feedback" in cli("info counted").out
    assert found["total"] > cli("compile --answers small.txt -o coloured --json").json["total"]
    assert cli("info coloured --json").json["feedback"] == "colours"
    assert "differ in feedback" in cli("diff counted coloured").out
    assert cli("verify counted --answers small.txt").failed(1, "feedback not the same")
    assert treebuild.load("counted").answers == SMALL
    outcome = cli("compile --answers small.txt --feedback counts --max-guesses 2")
    assert "raise --max-guesses" in outcome.err and "audit" not in outcome.err


def test_a_file_of_codes_gets_a_note_unless_its_feedback_is_given(cli):
    Path("codes.txt").write_text("\n".join(map("".join, product("rgby", repeat=3))))
    assert "--feedback counts" in cli("compile --answers codes.txt").err
    for kind, total in (("counts", 206), ("colours", 170)):
        outcome = cli(f"compile --answers codes.txt --feedback {kind} -o {kind} --json")
        assert not outcome.err and outcome.json["total"] == total


@pytest.mark.parametrize(
    ("line", "what"),
    [
        (f"compile {SMALL_CODES} --mode hard", "hard mode"),
        (f"rank {SMALL_CODES} --mode strict", "strict mode"),
        (f"compile {SMALL_CODES} --certificate proof", "--certificate"),
        (f"advise {SMALL_CODES} --boards 2", "several boards"),
        (f"compare {SMALL_CODES} --boards 2", "several boards"),
        (f"review {SMALL_CODES} 112 344", "a review"),
        (f"audit {SMALL_CODES}", "an audit"),
        ("review --tree mm 1123 3456", "a review"),
        ("sheet mm", "a sheet"),
        ("export mm --format html", "a page"),
        ("export mm --format js", "a module"),
        ("treeplay --tree mm --boards 2", "several boards"),
        ("treeplay --tree mm --mode hard", "hard mode"),
    ],
)
def test_what_needs_colours_says_so(mastermind, cli, treeplay, line, what):
    run = treeplay if line.startswith("treeplay") else cli
    assert run(line.removeprefix("treeplay")).failed(2, what, "gives only counts")
    assert not Path("proof").exists()


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("mastermind-4x10", "2 to 9 colours"),
        ("mastermind-PxC", "4x6"),
        ("mastermind-6x7", "117,649"),
    ],
)
def test_codes_that_there_cannot_be(cli, name, phrase):
    assert cli(f"compile --answers {name}").failed(2, phrase)


def test_a_file_that_is_named_like_codes_is_read(cli):
    shutil.copy("small.txt", "mastermind-words.txt")
    assert cli("compile --answers mastermind-words.txt --json").json["feedback"] == "colours"


def test_a_tree_records_its_feedback_at_version_3(mastermind, cli):
    for path, kind in (("mm.msgpack", "counts"), (shipped()["salet"], "colours")):
        record = msgpack.unpackb(Path(path).read_bytes())
        assert (record["version"], msgpack.unpackb(record["body"])["game"]["feedback"]) == (3, kind)
    body = msgpack.unpackb(record["body"])
    for change in ({"feedback": "pegs"}, {"feedback": "counts", "mode": "hard"}):
        packed = msgpack.packb(body | {"game": body["game"] | change})
        Path("odd").write_bytes(
            msgpack.packb(record | {"body": packed, "crc32": zlib.crc32(packed)})
        )
        assert cli("info odd").failed(2, "feedback is unknown")


def test_the_samples_of_version_3_open(cli):
    for name, kind in (("tree-v3", "colours"), ("tree-v3-counts", "counts")):
        assert cli("verify --json", SAMPLES / f"{name}.msgpack").json["feedback"] == kind
    shutil.copy(SAMPLES / "journal-v3-counts.txt", "journal")
    outcome = cli("rank --answers mastermind-2x3 --all --journal journal --json")
    assert "9 of 9 done" in outcome.err and outcome.json[0]["total"] == 21


def test_a_journal_resumes_only_under_its_own_feedback(cli):
    line = "rank --answers small.txt --all --json --journal"
    for own, other, version in (("counts", "colours", 3), ("colours", "counts", 2)):
        first = cli(f"{line} {own} --feedback {own}").json
        header = json.loads(Path(own).read_text().splitlines()[0].rpartition(" ")[0])
        assert (header["version"], header.get("feedback", "colours")) == (version, own)
        assert cli(f"{line} {own} --feedback {own}").json == first
        assert cli(f"{line} {own} --feedback {other}").failed(2, "another game", "feedback")
