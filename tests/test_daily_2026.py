"""What was stored on the daily model's earlier weights."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import SAMPLES, at_a_terminal
from test_ranking import searched  # noqa: F401

import treebuild
from treebuild.report import Silent

# ruff: noqa: F811

TREE = SAMPLES / "tree-v2-daily-2026.msgpack"
RANK = "rank --openers field --all --json --journal j"


@pytest.mark.parametrize(("version", "slurs"), [("v1", True), ("v2", False)])
def test_a_journal_resumes_under_its_name(cli, searched, version, slurs):
    sample = SAMPLES / f"journal-{version}-daily-2026.txt"
    shutil.copy(sample, "j")
    Path("field").write_text("tarse salet")
    assert cli(f"{RANK} --weights daily").failed(2, "give --weights daily-2026")
    assert Path("j").read_bytes() == sample.read_bytes()
    resumed = cli(f"{RANK} --weights daily-2026")
    assert not searched and ("counts slurs as answers" in resumed.err) == slurs
    fresh = treebuild.rank(all=True, openers="field", weights="daily-2026", allow_offensive=slurs)
    assert [row["total"] for row in resumed.json] == [row.total for row in fresh]


def test_a_refusal_names_the_earlier_weights_only_if_they_would_do(cli):
    Path("field").write_text("tarse")
    Path("past").write_text("2026-03-01 crane\n")
    assert cli(f"{RANK} --top-k 1 --history past --weights daily-2026").code == 0
    assert cli(f"{RANK} --top-k 1 --history past").failed(2, "--weights daily-2026")
    other = cli(f"{RANK} --top-k 1 --weights daily")
    assert other.failed(2, "another game") and "daily-2026" not in other.err


def test_a_tree_is_still_for_the_daily_model(cli):
    assert cli("verify --json", TREE).json["lists"]["weights"] == "daily-2026"
    assert cli("verify --weights daily", TREE).failed(1, "Its weights are daily-2026")
    assert "(daily-2026)" in cli("info", TREE).out
    Path("past").write_text("crane\n")
    assert "unused classic words" in cli("advise --history past --tree", TREE).err
    assert '\\"daily\\":true' in treebuild.export(TREE, "js")
    assert treebuild.play(TREE, history="past", reporter=Silent()).guess


def test_a_remembered_opener_that_several_boards_lack(folder):
    settings = folder / "settings" / "treebuild" / "treeplay.json"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps({"opener": "tarse", "boards": "4"}))
    code, (screen,) = at_a_terminal(["quit\n"])
    assert code == 0 and "not fit here: --opener tarse" in screen and "salet-original" in screen
    assert "opening with tarse" in at_a_terminal(["quit\n"], "--tree", "salet-daily")[1][0]
