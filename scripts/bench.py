#!/usr/bin/env python3
"""Time treebuild against its targets, and against alex1770/wordle if --peer is given.

The sides of each comparison take turns, so both meet the same noise, and medians are compared.
Run it with nothing else running. It needs a Unix system. Exits 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from treebuild.game import builtin

LISTS = Path(builtin.__file__).parent / "lists"
BIN = Path(sys.executable).parent
IN_PROCESS = """
import time, treebuild, treebuild.api, treebuild.search.compiler
start = time.perf_counter()
tree = treebuild.compile(opener="salet", answers="original", fallback=False, threads=2)
print('{"total": %d, "timed": %f}' % (tree.total, time.perf_counter() - start))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    total: float | None


class Bench:
    def __init__(self, peer: Path | None, wordlebot: Path | None, repeats: int) -> None:
        self.peer_path, self.wordlebot, self.repeats = peer, wordlebot, repeats
        self.missed = 0

    def ours(self, line: str, threads: int = 2) -> list[str]:
        words = [str(self.wordlebot) if word == "WORDLEBOT" else word for word in line.split()]
        return [str(BIN / "treebuild"), *words, "--threads", str(threads), "--json"]

    def compile(self, line: str, threads: int = 2) -> list[str]:
        return self.ours(f"compile --no-fallback {line}", threads)

    def peer(self, line: str, answers: Path | None = None) -> list[str]:
        """By default on the original lists; with other answers, on nyt-all. Empty if no peer."""
        guesses = LISTS / ("nyt-all.txt" if answers else "original-all.txt")
        lists = ["-a", str(guesses), "-h", str(answers or LISTS / "original.txt")]
        return [str(self.peer_path), *lists, *line.split()] if self.peer_path else []

    def race(self, *commands: list[str], slow: tuple[int, ...] = ()) -> list[Run]:
        """The median run of each command. Those at the `slow` places run once, in the middle."""
        runs: list[list[Run]] = [[] for _ in commands]
        for turn in range(self.repeats):
            for place, command in enumerate(commands):
                if command and (place not in slow or turn == self.repeats // 2):
                    runs[place].append(run(command))
        return [
            Run(
                statistics.median(r.seconds for r in done),
                max(r.megabytes for r in done),
                done[0].total,
            )
            if done
            else Run(float("nan"), 0, None)
            for done in runs
        ]

    def row(self, work: str, figures: str, value: float, target: str) -> None:
        """`target` is like ">= 8". A value that could not be measured is NaN."""
        relation, limit = target.split()
        met = value >= float(limit) if relation == ">=" else value <= float(limit)
        verdict = "no peer" if value != value else "met" if met else "MISSED"
        self.missed += verdict == "MISSED"
        print(f"| {work} | {figures} | {value:,.2f} | {target} | {verdict} |", flush=True)

    def ratio(self, work: str, top: float, bottom: float, target: str) -> None:
        self.row(work, f"{top:.3f} s / {bottom:.3f} s", top / bottom, target)


def run(command: list[str]) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if process.returncode:
        sys.exit(f"exit code {process.returncode} from: {' '.join(command)}")
    result = json.loads(text) if text.startswith(("{", "[")) else {}
    result = result[0] if isinstance(result, list) else result
    if found := re.search(r"Best first guess score = (\d+)", text):
        result = {"total": int(found[1])}
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(result.get("timed", seconds), megabytes, result.get("total"))


def agree(*runs: Run, expected: int | None = None) -> None:
    totals = {run.total for run in runs} | {expected}
    if len(totals - {None}) != 1:
        sys.exit(f"the totals disagree: {totals}")


SALET = "--opener salet --answers original"
PEER_SALET = "-w salet -p peer.tree"
BOT = "--answers WORDLEBOT --guesses nyt-all"


def salet(b: Bench) -> None:
    ours, peer, api, default, advice = b.race(
        b.compile(SALET),
        b.peer(PEER_SALET),
        [sys.executable, "-c", IN_PROCESS],
        b.ours("compile --opener salet"),
        b.ours("advise crane=BBYBB"),
    )
    agree(ours, peer, api)
    b.ratio("salet: peer / ours", peer.seconds, ours.seconds, ">= 8")
    b.ratio("salet: peer / `treebuild.compile`", peer.seconds, api.seconds, ">= 25")
    b.row("salet: peak memory", "MB", ours.megabytes, "<= 150")
    b.ratio(
        "salet: peer / our default compile, with fallback", peer.seconds, default.seconds, ">= 1"
    )
    b.ratio("`advise crane=BBYBB` / default compile", advice.seconds, default.seconds, "<= 1")
    ours, peer = b.race(b.compile(f"{SALET} --mode hard"), b.peer(f"-H {PEER_SALET}"))
    agree(ours, peer)
    b.ratio("salet, hard mode: peer / ours", peer.seconds, ours.seconds, ">= 8")


def player(b: Bench) -> None:
    runs = b.race(*[[str(BIN / "treeplay"), "BYBBB"], [sys.executable, "-c", "pass"]] * 5)
    ours, bare = (statistics.median(r.seconds for r in runs[side::2]) for side in (0, 1))
    b.ratio("`treeplay BYBBB` / `python -c pass`", ours, bare, "<= 4")


def threads(b: Bench) -> None:
    one, two = b.race(b.compile("--opener qajaq", 1), b.compile("--opener qajaq"))
    agree(one, two)
    b.ratio("qajaq: one thread / two", one.seconds, two.seconds, ">= 1.6")


def tarse(b: Bench) -> None:
    assert b.wordlebot
    listed = set(builtin.words("nyt"))
    weights = (f"{w} {10 if w in listed else 3}\n" for w in b.wordlebot.read_text().split())
    Path("weights.txt").write_text("".join(weights))
    ours, peer, weighted = b.race(
        b.compile(f"--opener tarse {BOT}"),
        b.peer("-w tarse -p peer.tree", b.wordlebot),
        b.compile(f"--opener tarse {BOT} --weights weights.txt"),
        slow=(1,),
    )
    agree(ours, peer)
    b.ratio("tarse, 3,158 answers: peer / ours", peer.seconds, ours.seconds, ">= 200")
    b.ratio("tarse, 3,158 answers: weighted / unweighted", weighted.seconds, ours.seconds, "<= 4")
    ours, peer = b.race(
        b.compile(f"--opener tarse {BOT} --mode hard"),
        b.peer("-H -w tarse -p peer.tree", b.wordlebot),
        slow=(1,),
    )
    agree(ours, peer)
    b.ratio("tarse, 3,158 answers, hard mode: peer / ours", peer.seconds, ours.seconds, ">= 120")


def lants(b: Bench) -> None:
    ours, peer = b.race(
        b.compile("--opener lants --answers original-all"), b.peer(PEER_SALET), slow=(0,)
    )
    agree(ours, expected=52896)
    b.ratio("lants, 12,972 answers / peer's salet", ours.seconds, peer.seconds, "<= 25")
    b.row("lants: peak memory", "MB", ours.megabytes, "<= 2048")


def openers(b: Bench) -> None:
    Path("sample.txt").write_text("\n".join(builtin.words("original-all")[99::100]) + "\n")
    ours, peer, hard, bot = b.race(
        b.compile("--answers original"),
        b.peer("-t sample.txt -b 7920"),
        b.compile("--answers original --mode hard"),
        b.compile(BOT) if b.wordlebot else [],
        slow=(1,),
    )
    agree(ours, expected=7920)
    agree(hard, expected=8122)
    b.ratio(
        "best opener: peer (100 x its sample) / ours", 100 * peer.seconds, ours.seconds, ">= 1000"
    )
    b.row("best opener: peak memory", "MB", ours.megabytes, "<= 1024")
    b.ratio("best opener: hard mode / normal", hard.seconds, ours.seconds, "<= 3")
    if b.wordlebot:
        agree(bot, expected=11219)
        b.ratio("best opener: 3,158 answers / `original`", bot.seconds, ours.seconds, "<= 6")
    ten, one = b.race(b.ours("rank --top 10"), b.compile(""))
    agree(ten, one)
    b.ratio("`rank --top 10` / best opener, on `nyt`", ten.seconds, one.seconds, "<= 2")


def certificates(b: Bench) -> None:
    check = b.ours("verify salet.msgpack --certificate proof.cert")
    plain, certified, checked, peer = b.race(
        b.compile(SALET), b.compile(f"{SALET} --certificate proof.cert"), check, b.peer(PEER_SALET)
    )
    b.ratio("salet: with certificate / without", certified.seconds, plain.seconds, "<= 5")
    b.row("salet: certificate size", "MB", os.path.getsize("proof.cert") / 1e6, "<= 1")
    b.ratio("salet: check / peer's salet", checked.seconds, peer.seconds, "<= 5")
    found, checked = b.race(
        b.compile("--answers original --certificate proof.cert"), check, slow=(1,)
    )
    size = os.path.getsize("proof.cert") / 1e6
    b.ratio(
        f"all openers ({size:.0f} MB): check / compile with certificate",
        checked.seconds,
        found.seconds,
        "<= 20",
    )


def top_k(b: Bench) -> None:
    widths = [1, 2, 3, 5, 10, 20, 50, 100]
    runs = b.race(
        *(b.compile(f"--opener salet --top-k {k}") for k in widths), b.compile("--opener salet")
    )
    for k, result in zip([*widths, "exact"], runs, strict=True):
        print(f"| top-k {k} | {result.seconds:.3f} s | total {result.total} | | |")


def growth(b: Bench) -> None:
    words = random.Random(0).sample(builtin.words("original-all"), 12972)
    for size in (1300, 2600, 5200, 7800, 10400, 12972):
        Path("answers.txt").write_text("\n".join(words[:size]))
        result = run(b.compile("--opener lants --answers answers.txt --guesses original-all"))
        figures = f"{result.seconds:.2f} s | {result.megabytes:.0f} MB | total {result.total}"
        print(f"| lants, {size:,} answers | {figures} | |")


GROUPS: dict[str, Callable[[Bench], None]] = {
    group.__name__.replace("_", "-"): group
    for group in (salet, player, threads, tarse, lants, openers, certificates, top_k, growth)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="the built alex1770/wordle program")
    parser.add_argument("--wordlebot", type=Path, help="the list of WordleBot's 3,158 answers")
    parser.add_argument("--only", default=",".join(GROUPS), help="some of: %(default)s")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    names = args.only.split(",")
    if set(names) - set(GROUPS) or args.repeats < 1:
        parser.error("--only takes names of groups, and --repeats a positive number")
    if args.peer and not shutil.which(os.path.abspath(args.peer)):
        parser.error(f"{args.peer} is not a program")
    bench = Bench(
        args.peer and Path(args.peer).resolve(),
        args.wordlebot and args.wordlebot.resolve(),
        args.repeats,
    )
    print("| Work | Measured | Result | Target | |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in names:
            if name == "tarse" and not args.wordlebot:
                print("| tarse, 3,158 answers | needs --wordlebot | | | |")
            else:
                GROUPS[name](bench)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
