"""Other machines than this one: their limits and versions of Unicode."""

import errno
import os
import platform
import sys
from pathlib import Path

import pytest
from conftest import spawn

import treebuild
from treebuild import machine
from treebuild.core import kernels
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


@linux
def test_threads_keep_to_the_affinity():
    code = "from treebuild import machine; print(machine.usable_cores())"
    pinned = lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # noqa: E731
    assert spawn([sys.executable, "-c", code], preexec_fn=pinned).out == "1\n"


@linux
def test_without_proc_the_memory_size_is_still_real(folder, monkeypatch):
    status = dict(line.split()[:2] for line in Path("/proc/meminfo").read_text().splitlines())
    monkeypatch.setattr(machine, "ROOT", str(folder))
    assert machine.available_bytes() == pytest.approx(int(status["MemAvailable:"]) << 10, rel=0.2)


@linux
def test_too_little_memory_for_numpy_is_not_a_verdict(cli):
    assert cli("compile --answers small.txt -o tree --certificate proof").code == 0
    command = 'ulimit -v "$1"; exec "$0" -m treebuild verify tree --certificate proof'
    outcomes = [
        spawn(["sh", "-c", command, sys.executable, str(megabytes << 10)], start_new_session=True)
        for megabytes in (60, 100, 140, 180, 2000)
    ]
    assert outcomes[0].code == 2 and outcomes[-1].code == 0
    assert all(outcome.code == 0 or outcome.failed(2, "out of memory") for outcome in outcomes)


@linux
def test_the_pool_does_not_take_the_default_stack():
    code = """
import re, sys
from treebuild.game.model import Game
from treebuild.core import Core, allowance

core = Core(Game(["crane", "slate"]), allowance(int(sys.argv[1]), 60))
core.ask("test fits")
spans = re.findall(r"---p.*\\n(\\w+)-(\\w+) rw-p", open("/proc/self/maps").read())
print(sum(int(end, 16) - int(start, 16) >= 16 << 20 for start, end in spans))
"""
    command = ["sh", "-c", 'ulimit -s 512; exec "$0" -c "$1" "$2"', sys.executable, code]
    assert [spawn([*command, threads]).out for threads in "13"] == ["0\n", "2\n"]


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
    monkeypatch.setattr("treebuild.commands.compare._draw", None)
    assert cli("compare --answers small.txt --plot x.pgf").failed(2, "cannot draw a .pgf file")


def test_a_tree_with_newer_letters_plays(treeplay):
    words = ["a\U0003ff00", "\U0003ff00\U0003ff01", "ab"]
    treebuild.compile(answers=words).save("t")
    assert treeplay(f"--tree t --answer {words[1]}").out.endswith(f"{words[1]} GG\n")


@linux
@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 has a choice of kernels")
def test_the_kernels_are_those_that_the_processor_can_run():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    needs = {
        "vbmi": {"avx512bw", "avx512vl", "avx512vbmi", "avx512_bitalg", "bmi1"},
        "avx512": {"avx512bw"},
        "avx2": {"avx2"},
        "portable": {"sse4_1"},
        "plain": set(),
    }
    assert kernels() == [name for name, needed in needs.items() if needed <= flags]


@pytest.mark.parametrize(("system", "code"), [("win32", 0), ("linux", 2)])
@pytest.mark.parametrize(("program", "arguments"), [("main", ["info", "salet"]), ("play", [])])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(system, code, program, arguments):
    script = f"""
import errno, sys
from treebuild.cli import console, {program}
class Closed:
    fileno, isatty, flush = sys.stdout.fileno, sys.stdout.isatty, sys.stdout.flush
    def write(self, text):
        sys.platform, sys.stdout = {system!r}, sys.__stdout__
        raise OSError(errno.EINVAL, "Invalid argument")
sys.stdout = Closed()
sys.exit({program}.main({arguments}))
"""
    done = spawn([sys.executable, "-c", script])
    assert (done.code, "Invalid argument" in done.err) == (code, bool(code))


@linux
@pytest.mark.filterwarnings("ignore:flock not supported", "ignore:resuming")
def test_a_journal_is_locked_on_a_file_system_without_flock(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    class Intruder(treebuild.Reporter):
        def progress(self, *_):
            with pytest.raises(treebuild.InputError, match="another run"):
                treebuild.rank(1, answers="small.txt", journal="journal")
            intrusions.append(1)

    monkeypatch.setattr("fcntl.flock", refuse)
    intrusions = []
    first = treebuild.rank(1, answers="small.txt", journal="journal", reporter=Intruder())
    assert intrusions and treebuild.rank(1, answers="small.txt", journal="journal") == first


def test_a_progress_bar_makes_no_lock_between_processes():
    script = """
import sys
from treebuild.cli import progress
progress.BAR_AFTER, sys.stderr.isatty = 0, lambda: True
progress.ConsoleReporter().progress("openers", 1, 2)
print("multiprocessing.synchronize" in sys.modules)
"""
    done = spawn([sys.executable, "-c", script])
    assert done.out == "False\n" and "openers" in done.err
