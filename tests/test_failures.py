"""Exit codes tell the truth, files survive, and limits hold."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SMALL, TREEBUILD, TREEPLAY, spawn

import treebuild
from treebuild import InputError
from treebuild.commands import compile as compiling
from treebuild.core import Core
from treebuild.game import builtin
from treebuild.report import Silent

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and signals")
COMPILE = "compile --answers small.txt --opener crane"


def shell(line, command=TREEBUILD):
    return spawn(["sh", "-c", f"{shlex.join(command)} {line}"])


def to_nobody(line):
    """The exit code, when both outputs go to a pipe that nobody reads."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        return subprocess.call([*TREEBUILD, *line.split()], stdout=pipe, stderr=pipe)


@posix
@pytest.mark.parametrize("lost", ["2>&-", "2>/dev/full", None])
def test_a_lost_standard_error_changes_nothing(cli, lost):
    if lost == "2>/dev/full" and not os.path.exists("/dev/full"):
        pytest.skip("no such device")
    code = (lambda line: shell(f"{line} {lost}").code) if lost else to_nobody
    Path("noted.txt").write_text("My word list\n" + "\n".join(SMALL))
    assert code("compile --answers noted.txt -o best") == 0
    assert treebuild.load("best").best_opener_proven
    cli(f"{COMPILE} --certificate other")
    assert code("verify best --certificate other") == 1
    assert code("info missing") == 2


@posix
def test_closed_streams():
    assert shell("info salet >&-").failed(2, "standard output")
    closed = shell("<&-", TREEPLAY)
    assert (closed.code, closed.out, closed.err) == (0, "salet\n", "")


@pytest.mark.parametrize(
    "error", [MemoryError(), ImportError("no room"), RuntimeError("no thread")]
)
def test_a_failure_is_never_the_answer_no(cli, monkeypatch, error):
    def fail(_):
        raise error

    monkeypatch.setattr("treebuild.tree.replay.verify", fail)
    assert cli("verify salet").failed(2, str(error) or "out of memory")


def test_verify_says_which_game_it_is_about(cli):
    assert "Answers: nyt; guesses: nyt-all." in cli("verify salet").out
    assert cli("verify daily --weights daily --json").json["lists"]["weights"] == "daily"
    assert cli("verify salet --answers original").failed(1, "another game", "answers")
    cli(f"{COMPILE} --max-guesses 2 --certificate c")
    digest = builtin.name_of(SMALL)
    assert digest.startswith("sha256:") and digest in cli("verify --certificate c").out
    assert cli("verify --certificate c --answers small.txt --max-guesses 2").code == 0
    assert cli("verify --certificate c --answers small.txt").failed(1, "max_guesses")


@posix
def test_a_descriptor_is_written_where_it_stands():
    Path("log").write_text("before\n")
    assert shell("export salet -o /dev/stdout >> log").code == 0
    assert Path("log").read_text() == "before\n" + treebuild.export("salet", "lines")


@pytest.mark.parametrize(
    "line",
    [
        f"{COMPILE} --certificate light.msgpack --opener LIGHT",
        "compile --answers small.txt --certificate light.msgpack",
        "compile --answers crane.msgpack --opener crane",
        "compile --answers crane.msgpack",
        "compile --answers crane.msgpack -o link",
        "import tree --answers crane.msgpack",
    ],
)
def test_an_output_never_lands_on_another_file_of_the_command(cli, monkeypatch, line):
    Path("tree").write_text(treebuild.export(treebuild.compile("crane", answers=SMALL), "lines"))
    Path("crane.msgpack").write_text(words := "\n".join(SMALL))
    os.link("crane.msgpack", "link")
    monkeypatch.delattr(Core, "run")
    assert cli(line).failed(2, "would overwrite")
    assert Path("crane.msgpack").read_text() == words and not Path("light.msgpack").exists()


def test_the_api_spares_its_inputs_too():
    with pytest.raises(InputError, match="would overwrite"):
        treebuild.compile(answers="small.txt", certificate="small.txt")


def test_the_default_name_keeps_what_was_there(cli):
    Path("crane.msgpack").write_text("notes")
    assert "other than a tree" in cli(COMPILE).err
    assert Path("crane.kept.msgpack").read_text() == "notes"
    assert cli(COMPILE).err == ""
    cli("export crane -o lines")
    assert "crane.kept-2.msgpack" in cli("import lines --answers small.txt").err
    assert treebuild.load("crane.kept-2").proven and not treebuild.load("crane").proven
    assert cli(COMPILE).err == ""
    assert "another game" in cli(f"{COMPILE} --mode hard").err


@pytest.mark.slow
@posix
@pytest.mark.parametrize("name", ["SIGTERM", pytest.param("SIGHUP", marks=pytest.mark.slow)])
def test_other_signals_save_what_ctrl_c_saves(name):
    line = "compile --opener qajaq --weights daily --threads 1 --no-fallback"
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    usual = lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*TREEBUILD, *line.split()], text=True, preexec_fn=usual, **pipes) as run:
        assert any("gap" in text for text in run.stderr)
        run.send_signal(number := getattr(signal, name))
        run.stderr.read()
    assert run.returncode == 128 + number and not treebuild.verify("qajaq")["finished"]


@pytest.mark.parametrize("error", [MemoryError(), InputError("cannot write c: disk full")])
def test_the_tree_outlives_its_certificate(cli, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(compiling, "save", fail)
    assert cli(f"{COMPILE} --certificate c").failed(2, "cannot write c", "saved as crane.msgpack")
    assert treebuild.load("crane").proven


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="counts threads through /proc")
def test_engines_end_with_their_calls():
    code = f"""
import gc, os, time, treebuild
gc.disable()
options, errors = dict(answers={SMALL}, threads=3), []
for _ in range(3):
    treebuild.compile(**options), treebuild.rank(**options), treebuild.advise(**options)
    treebuild.review(["crane", "baste"], **options), treebuild.compare(**options)
    try:
        treebuild.compile(max_guesses=2, **options)
    except treebuild.NoTreeError as error:
        errors.append(error)
print(len(os.listdir("/proc/self/task")))
"""
    assert int(spawn([sys.executable, "-c", code]).out) <= 2  # The last may still be leaving.


@pytest.mark.slow
def test_time_limits(cli):
    scored = cli("rank --by entropy --all --time-limit 1e-9 --json")
    assert "unfinished" in scored.err and 0 < len(scored.json) < 14855
    advice = cli("advise qajaq=BBBBB --time-limit 1e-9 --json")
    assert "unfinished" in advice.err and not advice.json["finished"]
    assert "words left" in cli("advise qajaq=BBBBB --time-limit 0.3").out
    review = cli("review qajaq joker --time-limit 1e-9 --json").json
    assert not review["finished"] and [m["loss"] for m in review["moves"]] == [None, None]
    assert "not graded" in cli("review qajaq joker --time-limit 1e-9").out


def test_a_strategy_a_thousand_guesses_deep(cli):
    Path("deep.txt").write_text("\n".join(f"{chr(0x4E00 + i)}a" for i in range(1200)), "utf-8")
    line = "compile --answers deep.txt --strategy random --max-guesses 0"
    assert cli(line).failed(2, "1,200 guesses", "at most 200")


def test_feedback_tile_by_tile():
    tree = treebuild.load("salet")
    assert tree.guess([[0, 1, 0, 0, 0]]) == tree.guess([list("BYBBB")]) == tree.guess(["BYBBB"])
    advice = treebuild.advise([("baste", (0, 2, 2, 2, 2))], answers=SMALL)
    assert len(advice.candidates) == 4


@pytest.mark.parametrize("odd", [5, None, [5], [None], {5: None}, b"crane", object()])
def test_wrong_types_raise_input_errors(odd):
    tree, game = treebuild.load("salet"), {"answers": SMALL, "reporter": Silent()}
    calls = [
        tree.guess,
        tree.play,
        tree.save,
        treebuild.load,
        treebuild.import_tree,
        lambda x: treebuild.feedback("crane", x),
        lambda x: treebuild.export(tree, x),
        lambda x: treebuild.advise(x, **game),
        lambda x: treebuild.review(x, **game),
        lambda x: treebuild.compile(answers=SMALL, reporter=x),
    ]
    if odd is not None:
        names = ["opener", "guesses", "weights", "exclude", "fold", "certificate", "strategy"]
        names += ["mode"]
        calls += [lambda x, name=name: treebuild.compile(**{name: x}, **game) for name in names]
        names = ["openers", "after", "journal", "scheduler"]
        calls += [lambda x, name=name: treebuild.rank(**{name: x}, **game) for name in names]
        calls += [treebuild.verify, lambda x: treebuild.compare(x, **game)]
    for call in calls:
        with pytest.raises(InputError):
            call(odd)
