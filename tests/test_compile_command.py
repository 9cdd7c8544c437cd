"""`treebuild compile`, `info` and `verify` as users meet them."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from conftest import TREEBUILD, spawn

import treebuild

# Long enough to interrupt. Its optimum is 52,602.
LONG = "compile --opener tares --answers original-all --max-guesses 0 --threads 1"


def test_summary_and_json(cli):
    text = cli("compile --opener SALET --no-fallback").out
    for phrase in ("total 7894", "mean 3.4188", "###", "Proven", "treeplay --tree salet.msgpack"):
        assert phrase in text
    made = cli("compile --opener salet --no-fallback --json -o t").json
    assert (made["path"], made["answers"], made["guesses"], made["best_opener_proven"]) == (
        "t",
        2309,
        14855,
        False,
    )
    assert (
        sum(int(n) * count for n, count in made["histogram"].items()) == made["lower_bound"] == 7894
    )
    assert cli("info t --json").json.items() <= made.items()
    assert "not its optimality" in cli("verify t").out


def test_info_reports_fallback_words_apart(cli):
    assert cli("info salet --json").json["fallback"]["words"] == 14855 - 2309
    text = cli("info salet").out
    assert "over the cap" in text and "Hardest answers" in text and "Hardest fallback words" in text


def test_top_k_is_not_proven(cli):
    made = cli("compile --opener salet --top-k 2 --no-fallback --json").json
    assert not made["proven"] and made["lower_bound"] <= 7894 < made["total"]


def test_forced_second_guess(cli):
    assert (
        cli("compile --opener salet,crony --no-fallback --json").json["path"]
        == "salet-crony.msgpack"
    )
    for child in treebuild.load("salet-crony").root.children.values():
        assert child.guess == "crony" or not child.children


def test_no_tree(cli):
    outcome = cli("compile --opener raise --mode hard --answers original")
    assert outcome.failed(1, "no tree that starts with raise", "cannot be separated", "shore")
    outcome = cli("compile --opener salet --top-k 1 --max-guesses 4")
    assert outcome.failed(1, "found no tree") and "separated" not in outcome.err
    assert cli(f"{LONG} --time-limit 0.000001").failed(1, "no tree within the time limit")
    assert os.listdir() == ["small.txt"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--opener slaet", "Did you mean"),
        ("--opener sale", "not a word of 5 letters"),
        ("--answers nytt", "built-in lists are nyt"),
        ("--answers original-all -o missing/t", "cannot write missing/t"),
        ("--answers original-all -o .", "folder"),
        ("--answers small.txt -o small.txt", "would overwrite"),
        ("--answers original-all --memory 20", "tables need"),
        ("--top-k 0", "--top-k"),
        ("--threads 0", "--threads"),
        ("--max-guesses -1", "--max-guesses"),
        ("--time-limit nan", "--time-limit"),
        ("--length 6", "no words of 6 letters"),
        ("--strategy best", "no strategy"),
        ("--top-k 3 --certificate c", "exact search"),
    ],
)
def test_bad_usage(cli, arguments, message):
    assert cli(f"compile {arguments}").failed(2, message)


def test_unknown_kernel(cli, monkeypatch):
    monkeypatch.setenv("TREEBUILD_KERNEL", "abacus")
    assert cli("compile --answers small.txt").failed(2, "TREEBUILD_KERNEL", "portable")


def test_words_that_are_no_file_names(cli):
    Path("sums.txt").write_text("8/4=2\n6/3=2\n2*2=4\n")
    assert cli("compile --answers sums.txt --opener 8/4=2 --json").json["path"] == "8_4=2.msgpack"


def test_a_weightless_answer_keeps_to_the_cap():
    weights = {"baste": 1, "haste": 0, "paste": 0, "taste": 0, "waste": 0}
    options = {
        "answers": list(weights),
        "guesses": "nyt-all",
        "weights": weights,
        "fallback": False,
    }
    assert treebuild.compile(max_guesses=4, **options).total == 1
    assert treebuild.compile(max_guesses=3, **options).worst == 3


class InterruptOnceThereIsATree(treebuild.Reporter):
    def progress(self, task, done, total, status=""):
        if "gap" in status and not hasattr(self, "sent"):
            self.sent = True
            raise KeyboardInterrupt


def test_an_interrupted_search_holds_a_sound_tree():
    with pytest.raises(treebuild.Interrupted) as raised:
        treebuild.compile(
            "tares", answers="original-all", max_guesses=0, reporter=InterruptOnceThereIsATree()
        )
    tree = raised.value.result
    assert not tree.proven and not tree.finished
    assert tree.lower_bound <= 52602 <= treebuild.verify(tree)["total"]


def test_repeated_interrupts_leave_no_search_running():
    class Impatient(treebuild.Reporter):
        def progress(self, task, done, total, status=""):
            if "gap" in status:
                signal.raise_signal(signal.SIGINT)
                signal.raise_signal(signal.SIGINT)

    threads = threading.active_count()
    with pytest.raises(treebuild.Interrupted) as raised:
        treebuild.compile("qajaq", time_limit=4, threads=1, reporter=Impatient())
    assert threading.active_count() == threads
    assert raised.value.result.lower_bound <= 9468 <= treebuild.verify(raised.value.result)["total"]


def test_a_third_forced_guess_is_dropped_with_an_illegal_second():
    words = ["aacbb", "abcaa", "bbcaa", "cacbb", "dacbb", "eacbb", "eeead"]
    tree = treebuild.compile("eacbb,eeead,eacbb", answers=words, mode="hard")
    assert treebuild.verify(tree)["proven"]


@pytest.mark.slow
def test_a_price_trades_total_for_fallback_words():
    free, paid = (treebuild.compile("tarse", fallback_price=price) for price in (0, 0.5))
    assert free.summary()["fallback"]["over_cap"] > treebuild.verify(paid)["fallback"]["over_cap"]
    assert paid.lower_bound == free.total < paid.total and not paid.proven


@pytest.mark.slow
def test_a_timed_search_over_openers_has_a_true_bound(cli):
    # The limit leaves a busy machine time for a first tree. All openers take hours.
    made = cli("compile --answers original-all --max-guesses 0 --time-limit 12 --json").json
    assert not made["proven"] and not made["best_opener_proven"]
    assert 0 < made["lower_bound"] <= 52602 and cli("verify", made["path"]).code == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_saves_beside_an_existing_file():
    Path("tares.msgpack").write_bytes(b"old")
    with subprocess.Popen(
        [*TREEBUILD, *LONG.split(), "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert any("gap" in line and "\r" not in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        made = json.load(process.stdout)
    assert (process.returncode, made["path"], made["proven"]) == (
        130,
        "tares.partial.msgpack",
        False,
    )
    assert Path("tares.msgpack").read_bytes() == b"old"
    assert treebuild.load(made["path"]).total == made["total"]


@pytest.mark.parametrize(
    "call",
    ["play.main(['BYBBB'])", "main.main(['verify', 'salet'])", "main.main(['export', 'salet'])"],
)
def test_walking_a_tree_loads_no_native_code(call):
    code = (
        f"import sys; from treebuild.cli import main, play; assert {call} == 0; "
        "assert not [m for m in sys.modules if m.startswith(('numpy', 'treebuild._core'))]"
    )
    assert spawn([sys.executable, "-c", code]).code == 0
