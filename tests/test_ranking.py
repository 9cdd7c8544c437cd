"""`treebuild rank`, and its journal."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SAMPLES, TREEBUILD, spawn

import treebuild
from treebuild.game import builtin
from treebuild.ranking import standings

RANK = "rank --answers small.txt --json"


@pytest.fixture
def searched(monkeypatch):
    """The words that the search is asked about."""
    words, real = [], standings.evaluate

    def spy(core, question, field, *rest):
        words.extend(field)
        return real(core, question, field, *rest)

    monkeypatch.setattr(standings, "evaluate", spy)
    return words


def test_a_field_of_openers(cli):
    Path("field").write_text("TRACE crate raise salet reast crane")
    rows = cli("rank --answers original --openers field --top 4 --json").json
    assert [(row["opener"], row["total"]) for row in rows] == [
        ("salet", 7920),
        ("reast", 7923),
        ("crate", 7926),
        ("trace", 7926),
    ]
    assert sum(rows[0].pop("histogram").values()) == 2315 and rows[0].pop("worst") == 5
    assert rows[0] == {"opener": "salet", "total": 7920, "mean": 7920 / 2315, "proven": True}
    text = cli("rank --answers original --openers field --mode hard").out
    assert "8122" in text and "no tree fits the cap" in text.splitlines()[-2]
    Path("field").write_text("salet\nslaet\n")
    assert cli("rank --openers field").failed(2, "field, line 2", "Did you mean")


def test_after_matches_a_forced_pair():
    rules = {"mode": "hard", "max_guesses": 0}
    with pytest.warns(treebuild.TreebuildNote, match="illegal"):
        rows = treebuild.rank(after="salet", openers=["crony", "round", "salet"], **rules)
    assert len(rows) == 3
    for row in rows:
        assert row.total == treebuild.compile(["salet", row.opener], fallback=False, **rules).total


def test_top_k_is_not_proven():
    (row,) = treebuild.rank(openers=["salet"], top_k=1)
    assert not row.proven and row.total == treebuild.compile("salet", top_k=1, fallback=False).total


def test_a_time_limit_reports_what_is_known(cli):
    """The journal makes two totals known, however little this machine does in the time."""
    treebuild.rank(all=True, openers=["salet", "tarse"], journal="j")
    outcome = cli("rank --all --time-limit 1 --journal j --json")
    totals = {row["opener"]: row["total"] for row in outcome.json}
    assert "unfinished" in outcome.err and len(totals) < 14855
    assert totals["salet"] == 7894 and totals["tarse"] == min(totals.values()) == 7883
    last = max(totals, key=totals.get)
    assert totals[last] == treebuild.compile(last, fallback=False).total


def test_csv_is_safe_in_a_spreadsheet(cli):
    Path("odd.txt").write_text(json.dumps(["=1+1", "+a,b", "@sum", '-"a"', "10-2", "word", "1234"]))
    rows = list(csv.DictReader(cli("rank --answers odd.txt --csv").out.splitlines()))
    assert {row["opener"] for row in rows} == {
        "'=1+1",
        "'+a,b",
        "'@sum",
        '\'-"a"',
        "'10-2",
        "word",
        "1234",
    }


def test_resuming_from_any_byte(cli, searched):
    expected = cli(f"{RANK} --all --journal j").json
    whole = Path("j").read_bytes()
    for size in [*range(0, len(whole), 7), len(whole) - 1, len(whole)]:
        Path("j").write_bytes(whole[:size])
        searched.clear()
        assert cli(f"{RANK} --all --journal j --threads 1").json == expected
        assert len(searched) == 13 - max(whole[:size].count(b"\n") - 1, 0)
        assert sorted(Path("j").read_bytes().splitlines()) == sorted(whole.splitlines())


def test_a_bound_is_never_taken_for_a_total(cli, searched):
    best = cli(f"{RANK} --top 1 --journal j --threads 1").json
    assert b"false" in Path("j").read_bytes()
    searched.clear()
    assert cli(f"{RANK} --top 1 --journal j").json == best and not searched
    assert cli(f"{RANK} --all --journal j").json == cli(f"{RANK} --all").json


@pytest.mark.parametrize(
    "change", ["--mode hard", "--max-guesses 5", "--guesses nyt", "--top-k 2", "--after crane"]
)
def test_another_games_journal_is_refused(cli, change):
    cli(f"{RANK} --journal j")
    before = Path("j").read_bytes()
    assert cli(f"{RANK} --journal j {change}").failed(2, "journal of another")
    assert Path("j").read_bytes() == before


def test_foreign_and_damaged_journals(cli):
    Path("notes").write_text("my notes")
    assert cli(f"{RANK} --journal notes").failed(2, "not a treebuild journal")
    assert Path("notes").read_text() == "my notes"
    cli(f"{RANK} --journal j")
    Path("j").write_bytes(Path("j").read_bytes().replace(b"true", b"True", 1))
    assert cli(f"{RANK} --journal j").failed(2, "line 2 is damaged")


def test_version_1_still_opens(cli, searched):
    shutil.copy(SAMPLES / "journal-v1.txt", "j")
    resumed = cli(f"{RANK} --top 3 --journal j").json
    assert not searched and resumed == cli(f"{RANK} --top 3").json
    before, after = (
        path.read_text().splitlines() for path in (SAMPLES / "journal-v1.txt", Path("j"))
    )
    assert '"version": 2' in after[0]
    assert [line.split("]")[0] + ", 0" for line in before[1:]] == [
        line.split("]")[0] for line in after[1:]
    ]


def test_one_run_at_a_time_has_the_journal(cli):
    outcomes = []

    class Rival(treebuild.Reporter):
        def progress(self, *_):
            outcomes.append(cli(f"{RANK} --journal ./j"))

    treebuild.rank(answers="small.txt", journal="j", reporter=Rival())
    assert outcomes[0].failed(2, "another run is using")
    assert cli(f"{RANK} --journal j").code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and signals")
def test_resuming_after_a_full_disk_and_a_kill(cli):
    import resource

    Path("some.txt").write_text("\n".join(builtin.words("nyt")[::3]))
    line = "rank --answers some.txt --all --json"
    command = [*TREEBUILD, *line.split(), "--journal", "j"]
    full = spawn(command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400)))
    assert full.failed(2, "cannot write the journal", "resume")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while Path("j").stat().st_size < 1000 and process.poll() is None:
            pass
        process.kill()
    assert cli(f"{line} --journal j").json == cli(line).json
