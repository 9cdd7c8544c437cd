"""Runs commands side by side for bench.py, and prints how they compare."""

from __future__ import annotations

import json
import math
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import treebuild
from treebuild.game import builtin

LISTS = Path(builtin.__file__).parent / "lists"
BIN = Path(sys.executable).parent
# A child's peak memory starts at its parent's, so each command gets a parent smaller than itself.
LAUNCH = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, end="")
sys.exit(os.waitstatus_to_exitcode(status))
"""
PEER_SALET = "-w salet -p peer.tree"
NO_SLOWER = 0.95  # Baseline / ours, with 5% allowed for noise.
OURS, BASELINE = Path("ours"), Path("baseline")  # Each side reads and writes its own files.


class Command(NamedTuple):
    """One of an install's programs if it has a `name`; then the baseline's is timed as well."""

    words: list[str]
    name: str = ""
    tree: str = ""  # The file to take the results from, if they are not printed as JSON.
    faster: float = NO_SLOWER  # The least that baseline / ours may be.
    daily: bool = False  # The baseline has other weights for this, and so other totals.
    code: int = 0  # The exit code that is right.


class Run(NamedTuple):
    seconds: float = math.nan
    megabytes: float = math.nan
    total: float | None = None
    over_cap: float = math.nan
    expected: float = math.nan  # Of a move whose guarantee is kept.


@dataclass
class Bench:
    peer_path: Path | None
    mastermind: Path | None
    baseline: Path | None
    wordlebot: Path | None
    repeats: int
    skip_long_peer: bool
    history: Path | None
    doddle: Path | None
    missed: int = 0

    def typed(self, line: str, tree: str = "", threads: int = 2) -> Command:
        files = {"WORDLEBOT": self.wordlebot, "HISTORY": self.history}
        words = [str(files.get(word, word)) for word in line.split()]
        name = f"`{line}`" + (", one thread" if threads == 1 else "")
        daily = "daily" in line or "HISTORY" in line
        return Command(["treebuild", *words, "--threads", str(threads)], name, tree, daily=daily)

    def ours(self, line: str, threads: int = 2) -> Command:
        command = self.typed(line, threads=threads)
        return command._replace(words=[*command.words, "--json"])

    def compile(self, line: str, threads: int = 2) -> Command:
        return self.ours(f"compile --no-fallback {line}".strip(), threads)

    def peer(self, line: str, answers: Path | None = None, long: bool = False) -> Command | None:
        """By default on the original lists; with other answers, on nyt-all."""
        if not self.peer_path or (long and self.skip_long_peer):
            return None
        guesses = LISTS / ("nyt-all.txt" if answers else "original-all.txt")
        lists = ["-a", str(guesses), "-h", str(answers or LISTS / "original.txt")]
        return Command([str(self.peer_path), *lists, *line.split()])

    def race(
        self, *commands: Command | None, slow: tuple[int, ...] = (), more: int = 1
    ) -> list[Run]:
        """The median run of each command. Those at the `slow` places run once, in the middle."""
        runs: defaultdict[tuple[int, Path], list[Run]] = defaultdict(list)
        for turn in range(self.repeats * more):
            for place, command in enumerate(commands):
                if not command or (place in slow and turn != self.repeats // 2):
                    continue
                sides = [(BIN, OURS)]
                if self.baseline and command.name:
                    # Each side goes first every other turn.
                    sides.insert(turn % 2, (self.baseline, BASELINE))
                for programs, folder in sides:
                    runs[place, folder].append(run(command, programs, folder))
        for place, command in enumerate(commands):
            if command and runs[place, BASELINE]:
                before, now = median(runs[place, BASELINE]), median(runs[place, OURS])
                if before.total != now.total and not command.daily:
                    sys.exit(f"{command.name}: total {now.total}, but {before.total} before")
                work = f"{command.name}: baseline / ours"
                target = "" if command.daily and command.faster < 1 else f">= {command.faster}"
                self.ratio(work, before.seconds, now.seconds, target)
        return [median(runs[place, OURS]) for place in range(len(commands))]

    def row(self, work: str, figures: str, value: float, target: str = "") -> None:
        """`target` is like ">= 8", if there is one. A value that was not measured is NaN."""
        verdict = "skipped" if math.isnan(value) else ""
        if target and not verdict:
            relation, limit = target.split()
            met = value >= float(limit) if relation == ">=" else value <= float(limit)
            verdict = "met" if met else "MISSED"
            self.missed += not met
        print(f"| {work} | {figures} | {value:,.2f} | {target} | {verdict} |", flush=True)

    def ratio(self, work: str, top: float, bottom: float, target: str = "") -> None:
        self.row(work, f"{top:.3f} s / {bottom:.3f} s", top / bottom, target)


def run(command: Command, programs: Path, folder: Path) -> Run:
    program, *arguments = command.words
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", LAUNCH, str(programs / program), *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode != command.code:
        sys.exit(f"{done.stderr}exit code {done.returncode} from: {' '.join(command.words)}")
    text, seconds, peak = done.stdout.rsplit(" ", 2)
    result: Any = json.loads(text) if text.startswith(("{", "[")) else {}
    if command.tree:
        result = treebuild.load(folder / command.tree).summary()
        (folder / command.tree).unlink()
    elif found := re.search(r"(?:Best first guess score =|\noptimal) +(\d+)", text):
        result = {"total": int(found[1])}
    if command.words[1] == "advise":
        result = result["guesses"]
    result = result[0] if isinstance(result, list) else result
    return Run(
        result.get("timed", float(seconds)),
        int(peak) / (2**20 if sys.platform == "darwin" else 2**10),
        result.get("total"),
        (result.get("fallback") or {}).get("over_cap", math.nan),
        result["expected"] if result.get("guarantee") == "kept" else math.nan,
    )


def median(runs: list[Run]) -> Run:
    if not runs:
        return Run()
    seconds = statistics.median(run.seconds for run in runs)
    return runs[0]._replace(seconds=seconds, megabytes=max(run.megabytes for run in runs))


def write(name: str, words: Iterable[str]) -> None:
    text = "".join(f"{word}\n" for word in words)
    for folder in (OURS, BASELINE):
        (folder / name).write_text(text)


def agree(*runs: Run, expected: int | None = None) -> None:
    totals = {run.total for run in runs} | {expected}
    if len(totals - {None}) != 1:
        sys.exit(f"the totals disagree: {totals}")
