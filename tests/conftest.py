import json
import os
import runpy
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from treebuild.choosing import options as reading
from treebuild.choosing.options import Options
from treebuild.cli import main as treebuild_cli, play as treeplay_cli

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "samples"
TREEBUILD = [sys.executable, "-m", "treebuild"]
TREEPLAY = [sys.executable, "-c", "import sys, treebuild.cli.play as p; sys.exit(p.main())"]

FAMILY = ["baste", "haste", "paste", "taste", "waste"]
SMALL = sorted([*FAMILY, "about", "crane", "crate", "light", "might", "night", "shore", "slate"])


def make_game(options, reporter):
    return reading.make_game(Options(**options), reporter)


def options_of(game):
    """The keyword arguments that make this game."""
    weights = game.odds.weights and dict(game.weight_of)
    return {
        "answers": game.answers,
        "guesses": game.words,
        "mode": game.rules.mode,
        "feedback": game.rules.feedback,
        "max_guesses": game.rules.max_guesses,
        "weights": weights,
        "objective": game.rules.objective,
        "within": game.rules.within or None,
        "never_lose": game.rules.never_lose,
        "give_up": game.rules.given_up or None,
    }


class Outcome:
    def __init__(self, code, out, err):
        self.code, self.out, self.err = code, out, err

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    def failed(self, code, *phrases):
        return self.code == code and not self.out and all(phrase in self.err for phrase in phrases)

    def __repr__(self):
        return f"exit {self.code}\n{self.out}\n{self.err}"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test that drives a browser is slow."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, which holds a small word list."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    Path("small.txt").write_text("\n".join(SMALL) + "\n")
    return tmp_path


def _in_process(main, capsys):
    def run(line, *more):
        try:
            code = main([*line.split(), *map(os.fspath, more)])
        except SystemExit as exit:
            code = exit.code
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def cli(capsys):
    return _in_process(treebuild_cli.main, capsys)


@pytest.fixture
def treeplay(capsys):
    return _in_process(treeplay_cli.main, capsys)


def spawn(command, stdin=b"", **options):
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=300, **options)
    return Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())


def at_a_terminal(keys, *arguments, **environment):
    """Types each of `keys` at a prompt of treeplay, or calls it there to get what to type."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with subprocess.Popen(
        [*TREEPLAY, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        screens = []
        for key in keys:
            screens.append(b"")
            while not screens[-1].endswith((b"> ", b"[y/N] ")):
                screens[-1] += os.read(ours, 4096)
            os.write(ours, (key() if callable(key) else key).encode())
        code = process.wait(60)
    os.close(ours)
    return code, [screen.decode() for screen in screens]


def once_at_a_terminal(*command):
    """What a command that asks nothing shows to a person."""
    ours, theirs = pytest.importorskip("pty").openpty()
    streams, shown = dict.fromkeys(["stdin", "stdout", "stderr"], theirs), b""
    with subprocess.Popen(command, **streams, env={**os.environ, "NO_COLOR": "1"}) as process:
        os.close(theirs)
        with suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return Outcome(process.returncode, shown.decode().replace("\r\n", "\n"), "")


@pytest.fixture
def script():
    """Loads one of scripts/ as a module."""
    return lambda name: SimpleNamespace(**runpy.run_path(str(ROOT / "scripts" / f"{name}.py")))
