"""Other machines than this one: their limits, compilers and versions of Unicode."""

import os
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import ROOT, spawn

import treebuild
from treebuild import machine
from treebuild.game.letters import printable
from treebuild.tree.envelope import Malformed, read_game

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")
V1 = "5:cpu,cpuacct:/slurm/job\n4:memory:/slurm/job\n3:cpuset:/other\n0::/\n"


@pytest.mark.parametrize(
    ("own", "files", "cores", "memory"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100", "a/b/memory.max": "max"}, 8, 9216),
        ("0::/a/b", {"a/b/cpu.max": "250 100", "a/b/memory.max": "500"}, 3, 500),
        ("0::/a/b", {"a/cpu.max": "200 100", "a/b/cpu.max": "400 100"}, 2, 9216),
        ("0::/a/b", {"a/memory.high": "300", "a/b/memory.max": "500"}, 8, 300),
        ("0::/a/b", {"a/c/cpu.max": "100 100", "a/c/memory.max": "1"}, 8, 9216),
        ("0::/", {"cpu.max": "5 100", "memory.max": "700"}, 1, 700),
        ("", {"cpu.max": "200 100", "memory.max": "700"}, 2, 700),
        (V1, {"cpu/slurm/cpu.cfs_quota_us": "400", "cpu/slurm/cpu.cfs_period_us": "100"}, 4, 9216),
        (V1, {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, 8, 9216),
        (V1, {"memory/slurm/job/memory.limit_in_bytes": "600"}, 8, 600),
        (V1, {"memory/memory.limit_in_bytes": "600"}, 8, 600),
    ],
)
def test_the_tightest_cgroup_holds(folder, monkeypatch, own, files, cores, memory):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    files |= {"proc/self/cgroup": own, "proc/meminfo": "MemAvailable: 9 kB"}
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    monkeypatch.setattr(machine, "ROOT", str(folder))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert (machine.usable_cores(), machine.available_bytes()) == (cores, memory)


def test_the_checker_keeps_to_its_affinity(cli, monkeypatch):
    from treebuild.proof import checker

    sizes, pool = [], checker.ThreadPoolExecutor
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)
    monkeypatch.setattr(checker, "ThreadPoolExecutor", lambda n: sizes.append(n) or pool(n))
    assert cli("compile --answers small.txt -o tree --certificate proof").code == 0
    assert cli("verify tree --certificate proof").code == 0
    assert sizes == [1]


@linux
@pytest.mark.parametrize("megabytes", [60, 80, 100, 120, 140])
def test_too_little_memory_for_numpy_is_not_a_verdict(megabytes, cli):
    assert cli("compile --answers small.txt -o tree --certificate proof").code == 0
    command = f'ulimit -v {megabytes << 10}; exec "$0" -m treebuild verify tree --certificate proof'
    outcome = spawn(
        ["sh", "-c", command, sys.executable],
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,
    )
    assert outcome.code == 0 or outcome.failed(2, "out of memory"), outcome


@linux
def test_the_pool_does_not_take_the_default_stack():
    code = """
import re, treebuild
from treebuild.game.model import Game
from treebuild.search.engine import Engine
from treebuild.search.resources import allot

game = Game(["crane", "slate"], [], "normal", 6, None, 0, {})
engine = Engine(game, allot(game, 3, 60))
spans = re.findall(r"---p.*\\n(\\w+)-(\\w+) rw-p", open("/proc/self/maps").read())
print(sum(int(end, 16) - int(start, 16) >= 16 << 20 for start, end in spans))
"""
    outcome = spawn(["sh", "-c", 'ulimit -s 512; exec "$0" -c "$1"', sys.executable, code])
    assert outcome.code == 0 and int(outcome.out) >= 2, outcome


@pytest.mark.parametrize(("compiler", "flag"), [("msvc", "/std:c++17"), ("mingw32", "-std=c++17")])
def test_flags_follow_the_compiler(monkeypatch, compiler, flag):
    class Base:
        def build_extensions(self):
            pass

    given = {}
    for name, module in {
        "Cython.Build": SimpleNamespace(cythonize=lambda modules, **_: modules),
        "setuptools": SimpleNamespace(
            setup=given.update,
            Extension=lambda *_, language="c", **__: SimpleNamespace(language=language),
        ),
        "setuptools.command.build_ext": SimpleNamespace(build_ext=Base),
    }.items():
        monkeypatch.setitem(sys.modules, name, module)
    runpy.run_path(str(ROOT / "setup.py"))
    build = given["cmdclass"]["build_ext"]()
    build.compiler = SimpleNamespace(compiler_type=compiler, compile=None)
    core, checker = build.extensions = given["ext_modules"]
    build.build_extensions()
    assert flag in core.extra_compile_args and flag not in checker.extra_compile_args
    assert {each[0] for each in core.extra_compile_args + checker.extra_compile_args} == {flag[0]}


def game_with(letter):
    game = {"answers": [f"abcd{letter}"], "others": [], "mode": "normal", "max_guesses": 6}
    return {"game": {**game, "exponent": 0, "fold": {}}}


def test_letters_newer_than_this_python_are_read():
    letter = "\U0003fff0"  # No version of Unicode has assigned it yet.
    assert not letter.isprintable()
    assert list(read_game(game_with(letter)).answers) == [f"abcd{letter}"]


@pytest.mark.parametrize("letter", "\n\x1b\x9b\u202e\u2028\u2065\ue000\ufdd0\uffff\U000e0002")
def test_controls_and_non_characters_are_refused(letter):
    assert not printable(f"\U0003fff0{letter}")
    with pytest.raises(Malformed, match="not printable"):
        read_game(game_with(letter))


def test_a_format_that_needs_a_missing_program_is_refused_before_the_work(cli, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("treebuild.analysis.plot.draw", None)
    assert cli("compare --answers small.txt --plot x.pgf").failed(2, "cannot draw a .pgf file")


def test_a_tree_with_newer_letters_plays(treeplay):
    words = ["a\U0003ff00", "\U0003ff00\U0003ff01", "ab"]
    treebuild.compile(answers=words).save("t")
    assert treeplay(f"--tree t --answer {words[1]}").out.endswith(f"{words[1]} GG\n")
