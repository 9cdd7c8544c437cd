"""Runs commands side by side for bench.py, and prints how they compare."""

import math
import re
import shlex
import statistics
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# A child's peak memory starts at its parent's, so each command gets a parent smaller than itself.
LAUNCH = """import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, end="")
sys.exit(os.waitstatus_to_exitcode(status))"""


@dataclass(frozen=True)
class Work:
    """Its time may be at `most` so many times that of the work that it is `against`, or else so
    many seconds. In its `line`, the name of an option in braces stands for that option's path."""

    line: str
    total: int | None = None  # The right result.
    against: "Work | None" = None
    most: float = math.inf
    megabytes: float = math.inf
    once: bool = False  # It is too slow to repeat.
    code: int = 0  # The right exit code.
    times: int = 1  # It is a sample of work that takes so many times as long.

    def __str__(self) -> str:
        return re.sub(r" -[ahp] \S+|\{scripts\}/|\.\./|[{}]", "", self.line)


class Run(NamedTuple):
    seconds: float = math.nan
    megabytes: float = math.nan
    output: str = ""


SALET = Work("{peer} -a {lists}/original-all.txt -h {lists}/original.txt -w salet -p tree", 7920)


@dataclass
class Bench:
    paths: dict[str, Path]
    repeats: int
    missed: int = 0

    def run(self, work: Work, side: str = "ours") -> Run:
        """Work that lacks a path is skipped, as is work that the baseline cannot do."""
        try:
            program, *words = (word.format(**self.paths) for word in shlex.split(work.line))
        except KeyError:
            return Run()
        line = [sys.executable, "-I", "-S", "-c", LAUNCH, str(self.paths[side] / "bin" / program)]
        done = subprocess.run([*line, *words], cwd=side, input="", capture_output=True, text=True)
        for tree in Path(side).glob("*.msgpack"):  # It would stand in for a shipped one.
            tree.unlink()
        right = not work.total or re.search(rf"\b{work.total}\b", done.stdout)
        if done.returncode != work.code or not right:
            if side == "ours":
                sys.exit(f"{work} went wrong:\n{done.stdout}{done.stderr}")
            return Run()
        output, whole, peak = done.stdout.rsplit(" ", 2)
        seconds = float((re.findall(r"seconds=(\S+)", output) or [whole])[0]) * work.times
        return Run(seconds, int(peak) / (2**20 if sys.platform == "darwin" else 2**10), output)

    def race(self, *works: Work) -> None:
        """They take turns with what they are against, and with the baseline's runs of them."""
        rivals = (work.against for work in works if work.against)
        runs = defaultdict[tuple[Work, str], list[Run]](list)
        every = dict.fromkeys([*works, *rivals])
        for turn in range(self.repeats):
            for work in (work for work in every if not work.once or turn == self.repeats // 2):
                both = "baseline" in self.paths and work in works and work.line[0] != "{"
                for side in ["ours", "baseline"][: 1 + both][:: -1 if turn % 2 else 1]:
                    runs[work, side].append(self.run(work, side))
        for work in works:
            own = median(runs[work, "ours"])
            self.row(str(work), f"{own.seconds:.3f} s; peak MB", own.megabytes, work.megabytes)
            if work.against:
                unit = median(runs[work.against, "ours"]).seconds
                self.ratio(f"... over {work.against}", own.seconds, unit, work.most)
            elif work.most < math.inf:
                self.row("...", "seconds", own.seconds, work.most)
            if earlier := runs[work, "baseline"]:
                self.ratio("... over the baseline", own.seconds, median(earlier).seconds)

    def salet(self) -> float:
        """The peer's time for salet just now. It is the unit of many limits."""
        return median([self.run(SALET) for _ in range(3)]).seconds

    def row(self, work: str, figures: str, value: float, most: float = math.inf) -> None:
        verdict = "skipped" if math.isnan(value) else "met" if value <= most else "MISSED"
        self.missed += value > most
        limit = f"{most:.3g} | {verdict}" if most < math.inf else "|"
        print(f"| {work} | {figures} | {value:.4g} | {limit} |", flush=True)

    def ratio(self, work: str, top: float, bottom: float, most: float = math.inf) -> None:
        self.row(work, f"{top:.3f} s / {bottom:.3f} s", top / bottom, most)


def median(runs: list[Run]) -> Run:
    return Run(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))
