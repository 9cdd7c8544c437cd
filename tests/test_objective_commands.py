"""The objectives as users meet them: options, output and files."""

import shutil
from pathlib import Path

import msgpack
import pytest
from conftest import SAMPLES
from test_tree_file import rewritten

import treebuild
from treebuild.tree.file import encode

GAME = "--answers small.txt"
WINS = f"{GAME} --objective wins --within 2"
TRAP = "baste=BGGGG --mode hard --max-guesses 3"


def test_a_cap_of_n_or_less_is_lifted_unless_nothing_may_be_lost(cli):
    def rules(line):
        made = cli(f"compile {GAME} --objective wins --json {line}").json
        return made["within"], made["max_guesses"]

    assert [rules(""), rules("--within 2"), rules("--within 7")] == [(6, 0), (2, 6), (7, 0)]
    assert rules("--never-lose") == (6, 6)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--within 3", "goes with --objective wins"),
        ("--objective wins --max-guesses 0", "needs --within"),
        ("--never-lose --max-guesses 0", "needs a cap"),
        ("--never-lose --no-fallback", "leave out --no-fallback"),
        ("--never-lose --fallback-price 1", "does not go with"),
        ("--objective worst --strategy entropy", "no objective"),
    ],
)
def test_bad_usage(cli, line, message):
    assert cli(f"compile {GAME} {line}").failed(2, message)


def test_no_tree_says_what_to_try(cli):
    assert cli(f"compile {GAME} --max-guesses 3").failed(1, "--objective wins")
    assert cli(f"compile {GAME} --max-guesses 3 --objective wins --json").json["missed"] == 2
    Path("one.txt").write_text("baste")
    line = "compile --answers one.txt --guesses small.txt --max-guesses 3 --never-lose"
    assert cli(f"{line} --certificate c").failed(1, "every accepted word", "Not all of them")
    assert "all 13 words" in cli("verify --certificate c").out


def test_a_stopped_search_says_which_criterion_is_proven(cli):
    line = "compile --answers original --opener tenor --objective wins --within 4 --no-fallback"
    seen = set()
    for budget in (8, 90):
        made = cli(f"{line} --budget {budget} --json -o {budget}").json
        assert not made["proven"] and made["missed_lower_bound"] <= 17 <= made["missed"]
        assert made["lower_bound"] <= 8101 and cli(f"verify {budget}").code == 0
        assert ("missed is proven" in cli(f"info {budget}").out) == made["missed_proven"]
        seen.add(made["missed_proven"])
    assert seen == {False, True}


def test_rows_gain_what_comes_first(cli):
    rows = cli(f"rank {WINS} --all --journal j --json").json
    assert [(r["missed"], r["total"]) for r in rows] == sorted(
        (r["missed"], r["total"]) for r in rows
    )
    assert rows[0]["missed"] == cli(f"compile {WINS} --json").json["missed"]
    assert cli(f"rank {WINS} --all --journal j --json").json == rows
    assert cli(f"rank {GAME} --journal j").failed(2, "journal of another")
    assert "missed" in cli(f"rank {WINS}").out and "missed" in cli(f"rank {WINS} --csv").out
    assert cli(f"rank {GAME} --objective worst --json").json[0]["worst"] == 5
    assert cli(f"advise {WINS} --json").json["guesses"][0]["missed"] == rows[0]["missed"]
    graded = cli(f"review shore baste {WINS} --json").json["moves"][0]
    assert graded["missed"] == next(row["missed"] for row in rows if row["opener"] == "shore")


@pytest.mark.slow
def test_advice_shows_the_chance_of_losing(cli):
    outcome = cli(f"advise {TRAP} {GAME} --json")
    assert "--objective wins" in outcome.err
    assert {g["chance_of_losing"] for g in outcome.json["guesses"]} == {0.5}
    assert "loses 50.0%" in cli(f"advise {TRAP} {GAME}").out
    line = "advise adieu=YBBGB --mode hard --weights daily --top 3 --json"
    by_mean, safest = cli(line).json, cli(f"{line} --objective wins").json["guesses"][0]
    assert by_mean["safest"]["guess"] == safest["guess"]
    assert 0 < safest["chance_of_losing"] <= min(g["chance_of_losing"] for g in by_mean["guesses"])


def test_advice_and_review_notice_a_broken_promise(cli):
    Path("one.txt").write_text("baste haste")
    game = "--answers one.txt --guesses small.txt --never-lose --max-guesses 5"
    assert cli(f"advise {game} --json").json["never_lose"]
    broken = cli(f"advise crane=BBYBG {game} --json")
    assert not broken.json["never_lose"] and "against rare words" in broken.err
    assert cli(f"review crane baste {game} --json").json["moves"][0]["risky"]


def test_only_version_3_is_written():
    aims = [{}, {"never_lose": True}, {"objective": "worst"}]
    trees = [treebuild.compile(answers="small.txt", **aim) for aim in aims]
    assert [msgpack.unpackb(encode(tree))["version"] for tree in trees] == [3, 3, 3]


def test_version_2_opens(cli):
    tree = treebuild.load(SAMPLES / "tree-v2.msgpack")
    assert (tree.objective, tree.within, tree.never_lose, tree.missed) == ("wins", 2, True, 1)
    assert treebuild.verify(tree, certificate=SAMPLES / "certificate-v2.cert")["missed_proven"]
    shutil.copy(SAMPLES / "journal-v2.txt", "j")
    resumed = cli(f"rank {WINS} --all --journal j --json")
    assert "13 of 13" in resumed.err and resumed.json == cli(f"rank {WINS} --all --json").json


@pytest.mark.parametrize(
    ("change", "code", "message"),
    [
        (lambda body: body["game"].update(boards=2), 2, "newer treebuild"),
        (lambda body: body["game"].update(objective="luck"), 2, "objective"),
        (lambda body: body["result"].update(missed=0, first_bound=0), 1, "do not match"),
        (lambda body: body["result"].update(first_bound=0), 1, "bound for the objective"),
        (lambda body: body["game"].update(max_guesses=3), 1, "more than 3 guesses"),
    ],
)
def test_wrong_version_2_trees(cli, change, code, message):
    tree = treebuild.load(SAMPLES / "tree-v2.msgpack")
    assert cli("verify", rewritten(tree, change)).failed(code, message)
